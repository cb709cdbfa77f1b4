"""A long review as passages of the length that the networks learned from."""

PASSAGE = 60  # tokens: about the treebank's longest sentence


def passages(tokens: list[str]) -> list[slice]:
    """Stretches no longer than those that the networks learned from, ending at sentence ends."""
    found, start = [], 0
    while start < len(tokens):
        end = min(start + PASSAGE, len(tokens))
        if end < len(tokens):
            end = next((i for i in range(end, start, -1) if tokens[i - 1] in (".", "!", "?")), end)
        found.append(slice(start, end))
        start = end
    return found

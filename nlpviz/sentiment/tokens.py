"""Reviews as words, cut in the same way whether they are typed or come from the treebank."""

import unicodedata

import regex

PASSAGE = 60  # tokens: about the treebank's longest sentence

_TOKEN = regex.compile(
    r"\p{Han} | \w+?(?=n't\b) | n't\b | '(?:s|re|ve|ll|d|m)\b | [\w--\p{Han}]+ | \.\.\. | -- | (?!\s)\X",
    regex.VERBOSE | regex.VERSION1,
)
_SAME = {
    **dict.fromkeys(("\u200b", "\ufeff", "<br />"), " "),
    **dict.fromkeys(("\u2018", "\u2019", "`"), "'"),
    **dict.fromkeys(("\u201c", "\u201d", "''"), '"'),
    **{"\u2026": "...", "\u2014": "--", "-lrb-": "(", "-rrb-": ")", "\\/": "/", "\\*": "*"},
}


def tokenise(text: str) -> list[str]:
    text = unicodedata.normalize("NFC", text).lower()
    for written, plain in _SAME.items():
        text = text.replace(written, plain)
    return _TOKEN.findall(text)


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

"""Decoding: greedy, sampled, beam and exhaustive search over any next-token function."""

KINDS: dict[str, str] = {}
RECIPES: dict[str, str] = {}
PLOTS = {
    "Decoding": "figures.tree:search_tree",
    "Decodings": "figures.results:side_by_side",
    "Samples": "figures.results:sampling_steps",
}

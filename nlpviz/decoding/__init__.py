"""Decoding: greedy, sampled, beam and exhaustive search over any next-token function."""

KINDS: dict[str, str] = {}
RECIPES: dict[str, str] = {}

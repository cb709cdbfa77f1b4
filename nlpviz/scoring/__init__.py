"""Scoring translations: BLEU with its working, chrF, and comparisons of whole systems."""

KINDS: dict[str, str] = {}
RECIPES: dict[str, str] = {}

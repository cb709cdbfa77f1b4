"""Dependency parsing by transitions, and one text seen at every level of language.

After the textbook's `arc_standard` and `oracle`, read `actions` and `parser`; then the three parsers,
`linear`, `feedforward` and `bilstm`.
"""

KINDS = {
    "bilstm-parser": "bilstm:BiLSTMParser",
    "linear-parser": "linear:LinearParser",
    "feedforward-parser": "feedforward:FeedForwardParser",
    "treebank-counts": "census:Census",
}
RECIPES = {
    "parser": "recipes:bilstm",
    "parser-linear": "recipes:linear",
    "parser-feedforward": "recipes:feedforward",
    "treebank-counts": "recipes:counts",
}

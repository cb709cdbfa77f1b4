"""Words as vectors: counting, word2vec and GloVe, and maps and tests of the result."""

KINDS = {"word-vectors": "vectors:Vectors"}
RECIPES = {"vectors": "recipes:vectors"}

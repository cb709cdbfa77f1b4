"""The `word2vec` page: its words in `guide`, and its tabs."""

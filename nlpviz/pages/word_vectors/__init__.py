"""The `word_vectors` page: its words in `guide`, and its tabs."""

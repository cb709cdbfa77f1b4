"""The `word_counts` page: its words in `guide`, and its tabs."""

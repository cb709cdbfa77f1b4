"""The `bleu` page: its words in `guide`, and its tabs."""

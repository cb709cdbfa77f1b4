"""The `trigger_word` page: its words in `guide`, and its tabs."""

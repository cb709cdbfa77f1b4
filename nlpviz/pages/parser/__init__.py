"""The `parser` page: its words in `guide`, and its tabs."""

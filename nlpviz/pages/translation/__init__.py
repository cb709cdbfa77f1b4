"""The `translation` page: its words in `guide`, and its tabs."""

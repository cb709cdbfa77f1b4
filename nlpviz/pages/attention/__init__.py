"""The `attention` page: its words in `guide`, and its tabs."""

"""The `contextual` page: its words in `guide`, and its tabs."""

"""The `levels` page: its words in `guide`, and its tabs."""

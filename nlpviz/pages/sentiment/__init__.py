"""The `sentiment` page: its words in `guide`, and its tabs."""

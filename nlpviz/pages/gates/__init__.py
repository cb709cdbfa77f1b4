"""The `gates` page: its words in `guide`, and its tabs."""

"""The `window_classifier` page: its words in `guide`, and its tabs."""

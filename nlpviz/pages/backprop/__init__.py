"""The `backprop` page: its words in `guide`, and its tabs."""

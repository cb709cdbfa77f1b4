"""The `gradients` page: its words in `guide`, and its tabs."""

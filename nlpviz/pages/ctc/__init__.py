"""The `ctc` page: its words in `guide`, and its tabs."""

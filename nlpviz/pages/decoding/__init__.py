"""The `decoding` page: its words in `guide`, and its tabs."""

"""The `language_models` page: its words in `guide`, and its tabs."""

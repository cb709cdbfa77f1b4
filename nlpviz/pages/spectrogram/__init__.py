"""The `spectrogram` page: its words in `guide`, and its tabs."""

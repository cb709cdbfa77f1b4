"""The tabs of the page `word_vectors`."""

"""The tabs of the language models page."""

"""The tabs of the translation page."""

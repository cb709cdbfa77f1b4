"""The tabs of the sentiment page."""

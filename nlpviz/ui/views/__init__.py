"""The tabs of each page."""

"""The tabs of the parser page."""

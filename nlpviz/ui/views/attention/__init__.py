"""The tabs of the attention page."""

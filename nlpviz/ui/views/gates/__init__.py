"""The tabs of the gates page."""

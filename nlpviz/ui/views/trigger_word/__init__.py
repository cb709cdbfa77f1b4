"""The tabs of the trigger word page."""

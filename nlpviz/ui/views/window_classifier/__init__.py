"""The tabs of the window classifier's page."""

"""Text as tokens and numbers."""

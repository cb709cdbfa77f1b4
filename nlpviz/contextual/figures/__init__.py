"""Pictures of words in context."""

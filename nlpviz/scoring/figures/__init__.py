"""Pictures of one sentence's score, and of whole systems side by side."""

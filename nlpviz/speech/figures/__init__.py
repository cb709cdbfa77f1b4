"""Pictures of sound, and of what the speech models make of it."""

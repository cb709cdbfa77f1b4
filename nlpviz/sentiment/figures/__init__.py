"""Pictures of the sentiment models' traces. Blue is positive and orange is negative throughout."""

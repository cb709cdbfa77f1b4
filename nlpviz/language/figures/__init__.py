"""Pictures of language models' traces."""

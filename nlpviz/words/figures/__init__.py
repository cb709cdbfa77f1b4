"""Pictures of word vectors, their training and their tests."""

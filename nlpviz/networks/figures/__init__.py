"""Pictures of flow graphs, of one window passing through the classifier, and of entities."""

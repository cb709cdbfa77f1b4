"""What the topics' networks share: layers, batches and the training loop."""

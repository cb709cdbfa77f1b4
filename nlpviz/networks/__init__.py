"""Feed-forward networks: backpropagation on a flow graph, and named entities by a sliding window."""

KINDS = {"window-classifier": "window:WindowClassifier"}
RECIPES = {"ner": "recipes:ner"}

"""Feed-forward networks: backpropagation on a flow graph, and named entities by a sliding window."""

KINDS = {"window-classifier": "window:WindowClassifier"}
RECIPES = {"ner": "recipes:ner"}
PLOTS = {
    "Graph": "figures.flow:empty_graph",
    "Backprop": "figures.flow:backprop_stepper",
    "GradientCheck": "figures.descent:check_errors",
    "Descent": "figures.descent:descent_curves",
    "Tagged": "figures.entities:marked_entities",
    "WindowPass": "figures.window:window_network",
    "WindowGradients": "figures.matrices:backward_stepper",
    "EntityScores": "figures.entities:score_bars",
    "Drift": "figures.entities:drift_map",
}

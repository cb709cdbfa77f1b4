"""Pictures of flow graphs, of one window passing through the classifier, and of entities."""

from nlpviz.networks.figures import descent, entities, flow, matrices, softmax, window

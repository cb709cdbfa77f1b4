"""Pictures of the sentiment models' traces. Blue is positive and orange is negative throughout."""

from nlpviz.sentiment.figures import drift, opinions, scores, verdict

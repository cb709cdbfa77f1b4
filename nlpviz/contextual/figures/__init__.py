"""Pictures of words in context."""

from nlpviz.contextual.figures import rankings, senses, sentence

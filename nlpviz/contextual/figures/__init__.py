"""Pictures of words in context."""

from nlpviz.contextual.figures import mix, rankings, senses, sentence

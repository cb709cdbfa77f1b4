"""Pictures of language models' traces."""

from nlpviz.language.figures import choices, counts, models, surprise

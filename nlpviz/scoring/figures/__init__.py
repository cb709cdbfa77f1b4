"""Pictures of one sentence's score, and of whole systems side by side."""

from nlpviz.scoring.figures import formula, sentence, systems

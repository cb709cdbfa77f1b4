"""Pictures of word vectors, their training and their tests."""

from nlpviz.words.figures import analogy, counts, glove, maps, microscope, scores, training

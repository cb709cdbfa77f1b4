"""Pictures of word vectors, their training and their tests."""

from nlpviz.words.figures import counts, documents, glove, groups, maps, scores, training, update, window

"""Pictures of word vectors, their training and their tests."""

from nlpviz.words.figures import (
    angle,
    counts,
    documents,
    glove,
    groups,
    maps,
    ppmi,
    scores,
    training,
    update,
    window,
)

"""Figures of searches."""

from nlpviz.decoding.figures import results, tree

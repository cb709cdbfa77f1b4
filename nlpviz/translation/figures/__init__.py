"""Figures of translations, neural and statistical."""

from nlpviz.translation.figures import charts, statistical, steps

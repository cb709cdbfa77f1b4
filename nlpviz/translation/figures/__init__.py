"""Figures of translations, neural and statistical."""

from nlpviz.translation.figures import by_hand, charts, statistical, steps

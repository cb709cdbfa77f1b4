"""Trees, derivations and counts as figures."""

from nlpviz.syntax.figures import arcs, census, levels, readings, steps

"""Trees, derivations and counts as figures."""

from nlpviz.syntax.figures import ambiguity, arcs, census, levels, steps

"""Figures of a Transformer's traces, one view a file."""

from nlpviz.transformer.figures import block, findings, heads, race, working

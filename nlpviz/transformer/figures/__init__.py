"""Figures of a Transformer's traces, one view a file."""

from nlpviz.transformer.figures import block, head_grid, heads, one_query, one_weight, positions, waves

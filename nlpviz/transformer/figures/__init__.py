"""Figures of a Transformer's traces, one view a file."""

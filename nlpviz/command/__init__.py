"""The `nlpviz` command."""

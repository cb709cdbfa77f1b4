"""`python -m nlpviz` is the `nlpviz` command."""

from nlpviz.cli import main

main()

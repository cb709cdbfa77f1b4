"""`python -m nlpviz` is the `nlpviz` command."""

from nlpviz.command.cli import main

main()

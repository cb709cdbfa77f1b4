"""What all of nlpviz uses: its error, its limits, progress reports and paths."""

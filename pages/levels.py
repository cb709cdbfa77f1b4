"""One text at each level of language."""

from nlpviz import ui
from nlpviz.pages.levels import tabs as views
from nlpviz.pages.levels.guide import EXAMPLES
from nlpviz.syntax.levels import read_levels

text = ui.text_source(EXAMPLES)
view = ui.tabs(["Levels", "Discourse"])
for name in ("parser", "ner", "vectors"):
    ui.card(name)
levels = ui.cached(read_levels, text)

if view == "Levels":
    views.all_levels(text, levels)
else:
    views.discourse(text, levels)

"""One text at each level of language."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.levels import all_levels, discourse
from nlpviz.pages.levels.guide import EXAMPLES
from nlpviz.syntax.english import looks_english

text = ui.text_source(EXAMPLES)
ui.tie("sentence", to=text)
view = ui.tabs()
for name in ("parser", "ner", "vectors"):
    ui.card(name)
levels = ui.call(nlpviz.read_levels, text)
if not looks_english(text):
    ui.note("These models know only English, and most of these words are new to them.")

if view == "Levels":
    all_levels.show(text, levels)
else:
    discourse.show(levels)

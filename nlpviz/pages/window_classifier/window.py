"""Window: one word's vectors, hidden layer and scores."""

from functools import partial

from nlpviz import ui
from nlpviz.networks.figures.window import tag_working, unit_working
from nlpviz.pages.window_classifier.inputs import chosen_tagger, chosen_word


def window() -> None:
    tagger = chosen_tagger()
    text, s, i = chosen_word(tagger)
    trace = ui.call(tagger.look, text.sentences[s], i)
    ui.show(trace, on_pick=lambda pick: ui.remember(part=pick.value[0], index=pick.value[1]))
    part, index = ui.pick("part", "", of=tagger), ui.pick("index", -1, of=tagger)
    if part == "unit" and 0 <= index < len(trace.b):
        ui.note(unit_working(trace, index))
    elif part == "tag" and 0 <= index < len(trace.s):
        ui.note(tag_working(trace, index))
    else:
        ui.note("Click a word to move the window, or a hidden unit or a tag for its sum.")
    if (alone := trace.tags[trace.s.argmax()]) != text.tags[s][i]:
        ui.note(f"Alone, this word would be {alone}. The best legal run of tags makes it {text.tags[s][i]}.")
    with ui.settings():
        ui.download("Save the tags", partial(text.to_conll), "entities.iob2")

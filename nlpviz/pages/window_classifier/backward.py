"""Backward: one window's error, δ and gradients, as matrices."""

from nlpviz import ui
from nlpviz.pages.window_classifier.inputs import chosen_tagger, chosen_word

WHY = "It starts as the runner-up, since a tag that is already certain has almost no gradient."


def backward() -> None:
    tagger = chosen_tagger()
    text, s, i = chosen_word(tagger)
    window = ui.call(tagger.look, text.sentences[s], i)
    ui.tie("target", to=window)
    runner_up = window.tags[window.s.argsort()[-2]]
    with ui.settings():
        target = ui.select(
            "Suppose that the right tag is", window.tags, key="target", default=runner_up, help=WHY
        )
    gradients = ui.call(tagger.gradients, text.sentences[s], i, target)
    ui.show(gradients, key="backward", picks_of={"step": tagger})

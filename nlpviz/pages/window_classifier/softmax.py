"""Softmax: drag the scores and the temperature, and see the probabilities, the loss and its gradient."""

import nlpviz
from nlpviz import ui
from nlpviz.networks.softmax import COLDEST, HOTTEST, numbered, read_names, read_scores, write_scores

CLASSES, SCORES = "person, place, firm, no name", "2, 1, 0, -1"


def softmax() -> None:
    with ui.row():
        typed_names = ui.text("Classes", CLASSES, key="classes", help="Names, with commas between them.")
        scores = read_scores(ui.text("Scores", SCORES, key="scores", help="One number for each class."))
        names = read_names(typed_names)
        if not names or (typed_names == CLASSES and len(names) != len(scores)):
            names = list(numbered(len(scores)))
        elif len(names) != len(scores) and ui.setting("scores", SCORES) == SCORES:
            scores = (scores + [0.0] * len(names))[: len(names)]
        true = ui.select("True class", names, key="true", width=170)
        temperature = ui.number(
            "Temperature T", COLDEST, HOTTEST, 1.0, key="temperature", step=0.1, format="%g", width=130
        )

    def change(pick: ui.Pick) -> None:
        slider, value = pick.value
        if slider == "true":
            ui.remember(true=names[value])
        elif slider == "T":
            ui.remember(temperature=value)
        else:
            moved = [value if k == int(slider) else score for k, score in enumerate(scores)]
            ui.remember(scores=write_scores(moved))

    trace = ui.call(nlpviz.softmax_loss, scores, true, temperature=temperature, classes=names)
    ui.show(trace, key="softmax", on_pick=change)

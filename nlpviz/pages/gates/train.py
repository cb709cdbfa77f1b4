"""The Train tab: a small network of any cell, to open up in the other tabs."""

from functools import partial
from typing import Any

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.pages.gates.inputs import OWN
from nlpviz.recurrent.figures.training import answer_text
from nlpviz.recurrent.live import LONGEST_TEXT
from nlpviz.recurrent.tasks import TASKS
from nlpviz.recurrent.traces import CELL_NAMES, Learnt

TASK_NAMES = {name: name.capitalize() for name in TASKS} | {"text": "The text above"}
RATES = (0.001, 0.003, 0.01, 0.03, 0.1, 1.0, 10.0)
LITTLE = 0.15  # a network that mends less than this share of a guesser's mistakes has learnt little


def train(text: str) -> None:
    with ui.row():
        task = ui.choice("Task", TASK_NAMES, key="task", label_visibility="collapsed")
        cell = ui.select(
            "Cell", CELL_NAMES, key="cell", default="lstm", width=170, label_visibility="collapsed"
        )
    prose, labelled = task == "text", task != "text" and bool(TASKS[task].labels)
    with ui.settings():
        options: dict[str, Any] = {
            "cell": cell,
            "units": ui.scale("Units", (2, 4, 8, 16, 32, 64, 128), 64 if prose else 8, key="size"),
            "layers": ui.slider("Layers", 1, 3, 1, key="layers"),
            "bidirectional": labelled and ui.toggle("Read both ways", key="both"),
            "steps": ui.scale("Steps", (100, 250, 500, 1000, 2000), 1000 if prose else 500, key="steps"),
            "learning_rate": ui.scale("Learning rate", RATES, 0.01 if prose else 0.03, key="rate"),
        }
    if prose:
        part = f"the first {LONGEST_TEXT:,} characters of " if len(text) > LONGEST_TEXT else ""
        ui.note(
            f"Predict the next character of {part}the text above. Its end is held out; more text is better."
        )
        work = partial(nlpviz.train_recurrent, text=text, **options)
    else:
        ui.note(f"A made-up task. {TASKS[task].question}")
        work = partial(nlpviz.train_recurrent, task, **options)
    with st.container():
        learnt = ui.job("Train", work, key="train", makes=OWN, picture=answer_text)
    if learnt:
        _result(learnt)
    if not prose and not (learnt and learnt.network.task == task):
        ui.note("An example, with the right answer under each character that is scored:")
        ui.show(ui.call(nlpviz.sequence_task, task), key="task")


def _result(learnt: Learnt) -> None:
    network, curves, diverged = learnt.network, learnt.history.curves, learnt.history.diverged
    if diverged:
        ui.error(f"Training diverged. {diverged}")
    ui.show(learnt, key="learnt")
    if "held-out accuracy" in curves:
        right = curves["held-out accuracy"][-1][1]
        is_weak = right - learnt.guessing < LITTLE * (1 - learnt.guessing)
        said = (
            f"{CELL_NAMES[network.cell]} on “{TASK_NAMES[network.task]}”: right at {right:.1%} of the scored "
            f"characters that it never trained on. {'That is weak: always' if is_weak else 'Always'} giving the "
            f"commonest answer gets {learnt.guessing:.0%}. Its answer stands under each character, and bluer is surer."
        )
        held_out = [J for _, J in curves["held-out loss"]]
        if network.task == "text" and not diverged and held_out[-1] > 1.1 * min(held_out):
            said += " Its held-out loss has risen again: it is learning the text by heart, and needs more."
        ui.note(said)
    with ui.row():
        view = {"model": "own", "text": learnt.sample, "value": learnt.trace.memory}
        st.button("Open it up", on_click=ui.go, args=("gates", view), icon=":material/search:")
        ui.save_model(network, kind=network.kind)

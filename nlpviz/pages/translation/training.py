"""Training an encoder-decoder live, and what each of its switches is worth."""

from functools import partial
from typing import Any

import streamlit as st

from nlpviz import ui
from nlpviz.io.tatoeba import Pair, read_tatoeba
from nlpviz.pages.translation.inputs import TATOEBA, own_translator, uploaded_pairs
from nlpviz.translation.figures import charts
from nlpviz.translation.live import before_training, train_translator
from nlpviz.translation.tasks import task_pairs

TASKS = {"dates": "Dates to ISO form", "reverse": "Reverse a string", "tatoeba": "French to English"}
ATTENTIONS = {"additive": "Additive", "dot": "Dot product", "none": "None"}


def _switches() -> dict[str, Any]:
    with ui.settings():
        return {
            "attention": ui.select("Attention", ATTENTIONS, key="attention"),
            "shared": ui.toggle("Shared weights", key="shared", help="One LSTM both encodes and decodes."),
            "summary": ui.toggle("Summary at every step", key="summary"),
            "reverse": ui.toggle("Reversed source", key="reverse"),
            "bidirectional": ui.toggle("Bidirectional encoder", True, key="bidirectional"),
            "depth": ui.slider("Layers", 1, 3, 1, key="depth"),
            "units": ui.scale("Units", [16, 32, 64, 128], 64, key="units"),
            "steps": ui.scale("Training steps", [100, 200, 400, 800, 1600, 3200], 800, key="steps"),
        }


def train() -> None:
    switches = _switches()
    with ui.row():
        task = ui.choice("Task", TASKS, key="task", label_visibility="collapsed")
        pairs: str | list[Pair] = uploaded_pairs() or task
    if pairs == "tatoeba":
        if not ui.need_data([TATOEBA]):
            return
        pairs = ui.cached(read_tatoeba).train
    given = repr(pairs) if isinstance(pairs, str) else "nlpviz.read_pairs('pairs.tsv')"
    ui.python(f"""
        import nlpviz

        practice = nlpviz.train_translator({given}, {", ".join(f"{k}={v!r}" for k, v in switches.items())})
        nlpviz.plot(practice)
    """)

    def work(report: Any) -> Any:
        return train_translator(pairs, report=report, **switches)

    practice = ui.job("Train", work, key="train", picture=partial(charts.alignment, height=360))
    if practice is None:
        shown = task_pairs(pairs, 8) if isinstance(pairs, str) else pairs[:: max(len(pairs) // 8, 1)][:8]
        design = {name: value for name, value in switches.items() if name != "steps"}
        left, right = st.columns(2)
        with left:
            ui.table({"Source": [x for x, _ in shown], "Target": [y for _, y in shown]}, key="pairs")
        with right:
            trace = ui.cached(before_training, pairs, **design)
            ui.show(charts.alignment(trace, title="Before training", height=350), key="untrained")
        return
    ui.show(charts.practice_results(practice), key="practice")
    ui.note(
        f"{practice.accuracy:.0%} of {len(practice.outputs)} held-out outputs are exactly right. {practice.note}"
    )
    with ui.row():
        view = {"view": None, "model": "own", "text": practice.held_out[0][0], "edits": None}
        st.button("Step through it", key="step-through", on_click=ui.remember, kwargs=view)
        own_translator()
    sources, targets = zip(*practice.held_out, strict=True)
    ui.table({"Held-out source": sources, "Output": practice.outputs, "Target": targets}, key="held-out")


def improvements() -> None:
    ablations = ui.model("translator-ablations")
    ui.show(charts.improvements(ablations), key="improvements")
    seconds = [variant.seconds for variant in ablations.variants]
    ui.note(
        f"Small models, each trained once on the same batches of Tatoeba ({min(seconds):.0f} to "
        f"{max(seconds):.0f} seconds) and scored on {sum(ablations.sentences):,} held-out sentences. "
        "Each bar keeps the changes above it, except that additive attention replaces dot-product."
    )
    ui.python('import nlpviz\n\nnlpviz.plot(nlpviz.load("translator-ablations"))')

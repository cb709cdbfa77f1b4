"""One sentence through a translator: step by step, and as a grid of weights."""

import re
from typing import Any

import numpy as np
import streamlit as st

from nlpviz import ui
from nlpviz.core.limits import check_text
from nlpviz.pages.bleu.handover import send_to_bleu
from nlpviz.pages.translation.inputs import BUNDLED, translator_named
from nlpviz.translation.figures.charts import alignment
from nlpviz.translation.figures.steps import translation_steps
from nlpviz.translation.stepping import trace_translation
from nlpviz.translation.traces import Translation

EXAMPLES = {
    "The adjective moves": "Mon frère a acheté une voiture rouge.",
    "The pronoun moves": "Je ne te le dirai jamais.",
    "A question": "Peux-tu fermer la fenêtre de la cuisine ?",
    "A long sentence": "Mon père a oublié ses clés et son parapluie dans la voiture de mon oncle.",
    "News, which it never saw": "Le comité a reporté le vote sur la réforme des retraites.",
}
# In the address, "2a5" moves the attention of step 2 to source piece 5, and "3c1" forces candidate 1.
EDIT = re.compile(r"(\d{1,3})([ac])(\d{1,2})")


def _inputs() -> tuple[str, str, Any]:
    with ui.settings():
        name = ui.select("Model", {**BUNDLED, "own": "Your own"}, key="model")
    text = ui.text_source(EXAMPLES, label="French")
    return text, name, translator_named(name)


def _argument(name: str) -> str:
    return repr("translator.safetensors" if name == "own" else name)


def _edits(text: str) -> list[tuple[int, str, int]]:
    """The clicks made on this text. Those made on another text lapse."""
    made = ui.setting("edits", "") if ui.setting("edited", text) == text else ""
    return [(int(step), kind, int(value)) for step, kind, value in EDIT.findall(made)]


def steps() -> None:
    text, name, model = _inputs()
    edits = _edits(text)
    with ui.settings():
        words = ui.text("Force these words", key="force", placeholder="such as sister")
        at = ui.number("at output step", 1, 200, 1, key="at") - 1
        undo = {"edits": None, "edited": None, "force": None}
        st.button(
            "Undo my changes", key="undo", on_click=ui.remember, kwargs=undo, disabled=not (edits or words)
        )
    attends = model.architecture.attention != "none"
    look_at = {step: piece for step, kind, piece in edits if kind == "a" and attends}
    force: dict[int, str | int] = {step: rank for step, kind, rank in edits if kind == "c"}
    force |= {at: check_text(words)} if words.strip() else {}

    def edit(pick: ui.Pick) -> None:
        kind = "a" if pick.value[0] == "look_at" else "c"
        kept = [each for each in edits if each[:2] < (pick.step, kind)]  # later steps no longer exist
        made = "-".join(f"{t}{k}{v}" for t, k, v in [*kept, (pick.step, kind, pick.value[1])])
        ui.remember(edits=made, edited=text)

    original = trace = ui.cached(trace_translation, text, model)
    if force or look_at:
        trace = ui.cached(trace_translation, text, model, force=force, look_at=look_at)
    ui.show(ui.cached(translation_steps, trace, None if trace is original else original), on_pick=edit)
    hint = "Click a source piece to move the attention there, or a bar" if attends else "Click a bar"
    late = (
        f"The output ends before step {at + 1}, so nothing is forced."
        if words.strip() and at not in trace.forced
        else ""
    )
    ui.note(late or trace.note or f"{hint} to force that piece.")
    _to_bleu(text, trace)
    changes = "".join(
        f", {key}={value!r}" for key, value in {"force": force, "look_at": look_at}.items() if value
    )
    ui.python(f"import nlpviz\n\nnlpviz.plot(nlpviz.trace_translation({text!r}, {_argument(name)}{changes}))")


def _to_bleu(text: str, trace: Translation) -> None:
    with ui.settings():
        if st.button("Score with BLEU", key="to-bleu"):
            send_to_bleu({"translator": [trace.text]}, sources=[text])


def alignments() -> None:
    text, name, model = _inputs()
    trace = ui.cached(trace_translation, text, model)
    if name != "own":
        ui.metrics(
            {title: ui.cached(trace_translation, text, ui.model(n)).text for n, title in BUNDLED.items()}
        )
    if trace.scores is None or trace.weights is None:
        ui.show(alignment(trace), key="alignment")
        ui.note("This model has no attention, so these are the probabilities of its pieces.")
    else:
        T_y, T_x = trace.weights.shape
        t = ui.setting("row", max(T_y - 3, 0)) % T_y
        i = ui.setting("column", int(trace.weights[t].argmax())) % T_x
        figure = alignment(trace, mark=(t, i), numbers=".2f", height=350)
        ui.show(figure, key="alignment", on_pick=lambda p: ui.remember(row=p.row, column=p.column))
        ui.equation(_weight_equation(trace.scoring, trace.scores[t], t, i))
    if trace.note:
        ui.note(trace.note)
    _to_bleu(text, trace)
    ui.python(f"""
        import nlpviz
        from nlpviz.translation.figures.charts import alignment

        alignment(nlpviz.trace_translation({text!r}, {_argument(name)}))
    """)


def _weight_equation(scoring: str, e: np.ndarray, t: int, i: int) -> str:
    both, s, a = (rf"^{{\langle {index} \rangle}}" for index in (f"{t + 1},{i + 1}", t + 1, i + 1))
    score = rf"W s{s} \cdot a{a} / \sqrt{{d}}" if scoring == "dot" else rf"v \cdot \tanh(W s{s} + U a{a})"
    powers = np.exp(e.astype(float))
    return (
        rf"e{both} = {score} = {e[i]:.2f} \qquad \alpha{both} = \frac{{\exp e{both}}}"
        rf"{{\sum_{{t'}} \exp e^{{\langle {t + 1},t' \rangle}}}}"
        rf" = \frac{{{powers[i]:.3f}}}{{{powers.sum():.3f}}} = {powers[i] / powers.sum():.3f}"
    )

"""Tabs about the model's prediction: layer by layer, and with heads silenced."""

import streamlit as st

from nlpviz import ui
from nlpviz.draw.text import facing, right_to_left
from nlpviz.pages.attention.asking import Question, choose_map, show_notes
from nlpviz.transformer.figures.findings import prediction_by_layer, silencing
from nlpviz.transformer.predicting import BLANK, MASKS, predict_by_layer, silence, weigh_heads
from nlpviz.transformer.traces import Attention, Head

POSITION_LABELS = {
    "masked": "Token to mask and fill",
    "next": "Predict the token after",
    "translate": "Token to write",
}
CONTEXT = 14  # tokens shown on each side of the blank


def predict(question: Question) -> None:
    result = question.read()
    position = _position(result)
    prediction = ui.cached(
        predict_by_layer, question.text, question.model, pair=question.pair, position=position
    )
    ui.metrics({"The model fills the blank in": _around_blank(prediction.context)})
    ui.show(prediction_by_layer(prediction), key="layers")
    ui.note("Each layer's state goes through the output layer, which was trained on the last layer's alone.")
    show_notes(result)
    ui.python(f"import nlpviz\n\nnlpviz.plot(nlpviz.predict_by_layer({question.arguments()}, {position=}))")


def silence_heads(question: Question) -> None:
    result = question.read()
    kind, position = choose_map(result).kind, _position(result)
    names: dict[str, Head] = {
        f"{each.kind} {layer + 1}-{head + 1}": (each.kind, layer, head)
        for each in result.maps.values()
        for layer in range(each.weights.shape[0])
        for head in range(each.weights.shape[1])
    }
    chosen = {name for name in ui.setting("silenced", "").split(",") if name in names}

    def keep(silenced: set[str]) -> None:
        ui.remember(silenced=",".join(name for name in names if name in silenced) or None)

    def picked(pick: ui.Pick) -> None:
        if pick.panel != 0:
            return
        layer, head = pick.value  # a layer's number stands for all its heads
        clicked = {
            name for name, each in names.items() if each[:2] == (kind, layer) and head in (None, each[2])
        }
        keep(chosen - clicked if clicked <= chosen else chosen | clicked)

    with ui.settings():
        st.button("Restore all heads", on_click=keep, args=[set()], disabled=not chosen)
    heads = sorted(names[name] for name in chosen)
    text, model, pair = question
    intact = ui.cached(weigh_heads, text, model, pair=pair, position=position)
    outcome = ui.cached(silence, text, heads, model, pair=pair, position=position, intact=intact)
    facts = {"The model fills the blank in": _around_blank(outcome.context)}
    if result.task == "translate":
        facts["Whole output, all heads"] = outcome.output_before
        facts |= {f"With {len(heads)} silenced": outcome.output_after or "(nothing)"} if heads else {}
    ui.metrics(facts)
    ui.show(silencing(outcome, kind), key="silence", on_pick=picked)
    ui.note(
        "Click a head, or a layer's number, to silence or restore it. Orange heads support the likeliest token."
    )
    show_notes(result)
    ui.python(
        f"import nlpviz\n\nresult = nlpviz.silence({question.arguments()}, {heads=}, {position=})\n"
        f"nlpviz.plot(result, {kind=})"
    )


def _position(result: Attention) -> int | None:
    if result.task is None:
        return None
    tokens = list(result.maps.values())[-1].queries
    words = [t for t, token in enumerate(tokens) if token.word.isalnum() and not token.special] or [0]
    masks = [t for t, token in enumerate(tokens) if token.label in MASKS]
    usual = {
        "masked": [*masks, words[-1]][0],
        "next": len(tokens) - 1,
        "translate": words[len(words) * 3 // 5],
    }
    options = {str(t + 1): f"{t + 1}  {token.label}" for t, token in enumerate(tokens)}
    with ui.settings():
        chosen = ui.select(
            POSITION_LABELS[result.task], options, key="position", default=str(usual[result.task] + 1)
        )
    return int(chosen) - 1


def _around_blank(context: tuple[str, ...]) -> str:
    at = context.index(BLANK)
    before, after = context[max(at - CONTEXT, 0) : at], context[at : at + CONTEXT]
    text = " ".join(["…"] * (at > CONTEXT) + [*before, *after] + ["…"] * (len(context) > at + CONTEXT))
    text = text.replace(" ##", "").replace(" ·", "")  # the pieces of a word, joined again
    return facing(text, right_to_left("".join(before[1:] + after)))

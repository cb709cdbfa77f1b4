"""The Prediction by layer tab: one token's prediction, read out after each layer."""

import nlpviz
from nlpviz import ui
from nlpviz.draw.text import facing, right_to_left
from nlpviz.pages.attention.inputs import Inputs, show_notes
from nlpviz.transformer.predictions import BLANK, MASKS
from nlpviz.transformer.traces import Attention

POSITION_LABELS = {
    "masked": "Token to mask and fill",
    "next": "Predict the token after",
    "translate": "Token to write",
}
CONTEXT = 14  # tokens shown on each side of the blank


def predict(inputs: Inputs) -> None:
    result = inputs.call(nlpviz.attention)
    prediction = inputs.call(nlpviz.predict_by_layer, position=choose_position(result))
    ui.metrics({"The model fills the blank in": around_blank(prediction.context)})
    ui.show(prediction, key="layers")
    ui.note("Each layer's state goes through the output layer, which was trained on the last layer's alone.")
    show_notes(result.notes)


def choose_position(result: Attention) -> int | None:
    if result.task is None:
        return None
    tokens = list(result.maps.values())[-1].queries
    words = [t for t, token in enumerate(tokens) if token.word.isalnum() and not token.special] or [0]
    masks = [t for t, token in enumerate(tokens) if token.label in MASKS]
    usual = words[len(words) * 3 // 5]  # a word from the middle of a translation
    if result.task == "masked":
        usual = masks[0] if masks else words[-1]
    elif result.task == "next":
        usual = len(tokens) - 1
    options = {str(t + 1): f"{t + 1}  {token.label}" for t, token in enumerate(tokens)}
    ui.tie("position", to=result)
    with ui.settings():
        chosen = ui.select(POSITION_LABELS[result.task], options, key="position", default=str(usual + 1))
    return int(chosen) - 1


def around_blank(context: tuple[str, ...]) -> str:
    at = context.index(BLANK)
    before, after = context[max(at - CONTEXT, 0) : at], context[at : at + CONTEXT]
    start, end = "… " if at > CONTEXT else "", " …" if len(context) > at + CONTEXT else ""
    text = start + " ".join(before + after) + end
    text = text.replace(" ##", "").replace(" ·", "")  # the pieces of a word, joined again
    return facing(text, right_to_left("".join(before[1:] + after)))

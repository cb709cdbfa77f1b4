"""The Compare tab: which of several wordings the model finds likeliest."""

from streamlit.delta_generator import DeltaGenerator

from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.pages.language_models.inputs import any_model

WORDINGS = {
    "Word order": "The house is small. | Small the is house. | The is small house.",
    "Word choice": "He walked home after school. | He walked house after school.",
    "Agreement": "The songs were written in London. | The songs was written in London.",
    "Words that sound alike": "They lost their first two games. | They lost there first too games.",
}
MOST_WORDINGS = 100


def compare(above: DeltaGenerator) -> None:
    with above:
        text = ui.text_source(WORDINGS, key="wordings", label="Wordings, with | between them")
    if not (model := any_model()):
        return
    wordings = [wording.strip() for wording in text.split("|") if wording.strip()]
    if not 2 <= len(wordings) <= MOST_WORDINGS:
        raise InputError(f"Give from 2 to {MOST_WORDINGS} wordings, with | between them.")
    result = ui.call(model.rank, wordings)
    ui.show(result, key="compare")
    cautions = [
        "Put | between wordings. Each token's surprise is in bits, and one bit more is half as likely."
    ]
    if len({len(trace.tokens) for trace in result.ranked}) > 1:
        cautions.append("These differ in length, and every further token costs bits.")
    if any(trace.unknown.any() for trace in result.ranked):
        cautions.append("A word marked “unk” is outside the vocabulary, so it also pays for its spelling.")
    ui.note(" ".join(cautions))

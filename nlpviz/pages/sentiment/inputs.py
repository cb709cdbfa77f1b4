"""The classifier and the review that several tabs work on."""

from streamlit.delta_generator import DeltaGenerator

import nlpviz
from nlpviz import ui
from nlpviz.sentiment.classifier import Classifier
from nlpviz.sentiment.traces import Verdict

OWN = ui.Own(Classifier.kind, chosen_by="classifier")
REVIEWS = {
    "A change of mind": "The plot is dull and predictable, but the acting is so wonderful that I loved it.",
    "Negation": "This is not a good film.",
    "Faint praise": "It looks beautiful and means well, yet it never comes to life.",
    "Sarcasm": "A perfect film, if you enjoy watching paint dry.",
}


def chosen_classifier() -> Classifier:
    with ui.settings():
        if (
            ui.model_choice("Classifier", {"bundled": "Bundled", "own": "Yours"}, key="classifier")
            == "bundled"
        ):
            return ui.model("sentiment")
        ui.model_files(OWN)
    if not OWN.exists:
        ui.ask(
            "You have no classifier yet, so this is the bundled one. Train one under “Your file”, or open one."
        )
    return ui.own_model(OWN) or ui.model("sentiment")


def typed_verdict(above: DeltaGenerator) -> tuple[Verdict, str]:
    """The verdict on the typed review, and a remark if that is read in passages."""
    with above:
        text = ui.text_source(REVIEWS)
    ui.tie("word", to=text)
    trace = ui.call(nlpviz.verdict, text, chosen_classifier())
    remark = f" The text is read in {trace.passages} passages, and z is their mean."
    return trace, remark if trace.passages > 1 else ""

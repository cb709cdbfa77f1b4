"""The classifier that several tabs work with."""

from nlpviz import ui
from nlpviz.sentiment.classifier import Classifier
from nlpviz.sentiment.foreign import MOSTLY_UNKNOWN

OWN = ui.Own(Classifier.kind, chosen_by="classifier")


def chosen_classifier() -> Classifier:
    with ui.settings():
        name = ui.model_choice("Classifier", {"bundled": "Bundled", "own": "Yours"}, key="classifier")
        if name == "bundled":
            return ui.model("sentiment")
        ui.model_files(OWN)
    if not OWN.exists:
        ui.ask(
            "You have no classifier yet, so this is the bundled one. Train one under “Testing and training”, "
            "or open one."
        )
    return ui.own_model(OWN) or ui.model("sentiment")


def warn_of_unknown_words(share: float) -> None:
    if share > MOSTLY_UNKNOWN:
        ui.ask(
            f"{share:.0%} of the words are not in the English that the model knows, so this result is weak. "
            "The bundled models learnt only English."
        )

"""What the tabs choose between: the tagger, a word of a typed text, and the tagged text to learn from."""

import nlpviz
from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.io import catalogue
from nlpviz.networks.corpora import UNER, Split
from nlpviz.networks.traces import Tagged
from nlpviz.networks.window import WindowClassifier
from nlpviz.pages.window_classifier.guide import EXAMPLES

OWN = ui.Own(WindowClassifier.kind, part="", chosen_by="tagger")
CORPORA = {"synthetic": "Synthetic", "uner": "Universal NER", "upload": "Your file"}
FORMATS = "CoNLL or IOB2: a word and its tag on each line."


def chosen_tagger() -> WindowClassifier:
    with ui.settings():
        if ui.model_choice("Tagger", {"bundled": "Bundled", "own": "Yours"}, key="tagger") == "bundled":
            return ui.model("ner")
        ui.model_files(OWN)
    if not OWN.exists:
        ui.ask("You have no tagger yet, so this is the bundled one. Make one under “Train”, or open one.")
    return ui.own_model(OWN) or ui.model("ner")


def chosen_word(tagger: WindowClassifier) -> tuple[Tagged, int, int]:
    """Shows a typed text, tagged. Returns it, and the sentence and place of the clicked word or first entity."""
    typed = ui.text_source(EXAMPLES)
    text = ui.call(tagger.tagged, ui.call(nlpviz.spacy_sentences, typed))
    places = [(s, i) for s, words in enumerate(text.sentences) for i in range(len(words))]
    if not places:
        raise InputError("There are no words yet: type some, or choose an example.")
    if not 0 <= (chosen := ui.pick("word", -1, of=typed)) < len(places):
        chosen = next((k for k, (s, i) in enumerate(places) if text.tags[s][i] != "O"), 0)
    ui.show(
        text, key="text", chosen=chosen, radius=tagger.radius, on_pick=lambda at: ui.remember(word=at.value)
    )
    return text, *places[chosen]


def chosen_split() -> Split | None:
    """None while a download or an upload is wanted."""
    paths = [UNER["train"], UNER["test"]]
    with ui.row(vertical_alignment="center"):
        default = "synthetic" if catalogue.missing_megabytes(paths) else "uner"
        # The default depends on this machine, so links must record it, as they do a model.
        name = ui.model_choice("Data", CORPORA, key="data", default=default, label_visibility="collapsed")
        if name == "upload":
            file = ui.upload("Tagged text", key="tagged", help=FORMATS)
            ui.note("The last fifth of its sentences is held out.")
            return ui.call(nlpviz.hold_out, ui.call(nlpviz.read_entities, file)) if file else None
        if name == "synthetic":
            ui.note("Names dropped into templates. Every held-out name is new.")
            return ui.call(nlpviz.synthetic)
        ui.note("English web text: the draft training part, and the test part held out.")
    return ui.call(nlpviz.universal_ner) if ui.need_data(paths) else None

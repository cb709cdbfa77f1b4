"""What the tabs choose between: the tagger, a word of a typed text, and the tagged text to learn from."""

from collections.abc import Sequence
from typing import Any

import nlpviz
from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.io import catalogue
from nlpviz.io.files import Upload
from nlpviz.networks.corpora import UNER, Split
from nlpviz.networks.learning import learning_stride
from nlpviz.networks.traces import EntityScores, Tagged
from nlpviz.networks.window import WindowClassifier
from nlpviz.pages.window_classifier.guide import EXAMPLES

OWN = ui.Own(WindowClassifier.kind, part="", chosen_by="tagger")
CORPORA = {"synthetic": "Synthetic", "uner": "Universal NER", "upload": "Your file"}
ABOUT = {
    "synthetic": "Names dropped into templates. Every held-out name is new.",
    "uner": "English web text: the draft training part, and the test part held out.",
    "upload": "The last fifth of its different sentences is held out.",
}
FORMATS = (
    "CoNLL, with a word and its tag on each line; or a table (CSV, xlsx, JSON, Parquet) with a word "
    "or a sentence in each row."
)
FEW_ENTITIES = 30


def chosen_tagger() -> WindowClassifier:
    with ui.settings():
        if ui.model_choice("Tagger", {"bundled": "Bundled", "own": "Yours"}, key="tagger") == "bundled":
            return ui.model("ner")
        ui.model_files(OWN)
    if not OWN.exists:
        ui.ask(
            "You have no tagger yet, so this is the bundled one. Make one under “Train a tagger”, or open one."
        )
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
    say_if_foreign(tagger, text.sentences)
    return text, *places[chosen]


def say_if_foreign(tagger: WindowClassifier, sentences: Sequence[Sequence[str]]) -> None:
    small = [word for words in sentences for word in words if word.isalpha() and word == word.lower()]
    if 3 * (unknown := sum(word not in tagger.vocabulary for word in small)) > len(small):
        ui.note(
            f"Words with no capital and no vector: {unknown} of {len(small)}. Is the text in the tagger's language?"
        )


def chosen_split() -> Split | None:
    """None while a download or an upload is wanted."""
    paths = [UNER["train"], UNER["test"]]
    with ui.row(vertical_alignment="center"):
        default = "synthetic" if catalogue.missing_megabytes(paths) else "uner"
        # The default depends on this machine, so links must record it, as they do a model.
        name = ui.model_choice("Data", CORPORA, key="data", default=default, label_visibility="collapsed")
        file = ui.upload("Tagged text", key="tagged", help=FORMATS) if name == "upload" else None
        ui.note(ABOUT[name])
    if name == "upload":
        return _uploaded(file) if file else None
    if name == "synthetic":
        return ui.call(nlpviz.synthetic)
    return ui.call(nlpviz.universal_ner) if ui.need_data(paths) else None


def _uploaded(file: Upload) -> Split:
    with ui.settings():
        ui.tie("tag-names", to=file)
        hint = "For a file that writes its tags as 0, 1, 2, ...: their names in order."
        names = ui.text("Names of numbered tags", key="tag-names", placeholder="O B-PER I-PER", help=hint)
    named: dict[str, Any] = {"tag_names": names} if names.strip() else {}
    split = ui.call(nlpviz.hold_out, ui.read(nlpviz.read_entities, file, key="tagged", **named))
    if (stride := ui.cached(learning_stride, split.train)) > 1:
        ui.note(
            f"The text is long, so training reads one sentence in {stride}. All held-out ones are scored."
        )
    return split


def say_if_unsure(scores: EntityScores) -> None:
    if scores.seen:
        fair = "" if scores.unseen_f1 is None else f" On the others, its F1 is {scores.unseen_f1:.1f}."
        ui.note(
            f"This tagger learnt from {scores.seen:,} of these {len(scores.gold.tags):,} sentences, "
            f"so those do not test it.{fair}"
        )
    if not (count := scores.support[-1]):
        ui.note(
            "The held-out text has no entities, so only FP means anything here: add sentences with names."
        )
    elif count < FEW_ENTITIES:
        ui.note(f"Entities in the held-out text: only {count}, so these scores are weak evidence.")

"""What the tabs choose between: the model, the tagged text and the network's design."""

from dataclasses import dataclass
from functools import cache

from nlpviz import ui
from nlpviz.io import catalogue
from nlpviz.io.files import Upload
from nlpviz.networks import corpora
from nlpviz.networks.conll import read_entities
from nlpviz.networks.corpora import Split
from nlpviz.networks.learning import Design
from nlpviz.networks.window import WindowClassifier

OWN = "own entity tagger"  # where the Train tab leaves the model that it made or opened
LOAD_VECTORS = 'vectors = nlpviz.load("vectors")'
CORPORA = {"synthetic": "Synthetic", "uner": "Universal NER", "upload": "Your file"}


@dataclass(frozen=True, eq=False)
class Corpus:
    split: Split
    code: str  # the Python that makes the split


def chosen_model() -> tuple[WindowClassifier, str]:
    """The tagger, and the Python that loads it."""
    if OWN in ui.held():
        with ui.settings():
            if ui.choice("Tagger", {"bundled": "Bundled", "own": "Yours"}, key="tagger") == "own":
                return ui.held()[OWN], 'nlpviz.load("window-classifier.safetensors")'
    elif ui.setting("tagger", "") == "own":
        ui.note("This view was made with a tagger from the Train tab. It now shows the bundled one.")
    return ui.model("ner"), 'nlpviz.load("ner")'


def chosen_corpus() -> Corpus | None:
    """None while a download or an upload is wanted."""
    paths = [corpora.UNER["train"], corpora.UNER["test"]]
    with ui.row(vertical_alignment="center"):
        default = "synthetic" if catalogue.missing_megabytes(paths) else "uner"
        name = ui.choice("Data", CORPORA, key="data", default=default, label_visibility="collapsed")
        if name == "upload":
            file = ui.upload(
                "Tagged text", key="tagged", help="CoNLL or IOB2: a word and its tag on each line."
            )
            ui.note("The last fifth of its sentences is held out.")
            return ui.cached(uploaded, file) if file else None
        if name == "synthetic":
            ui.note("Names dropped into templates. Every held-out name is new.")
            return synthetic()
        ui.note("English web text: the draft training part, and the test part held out.")
    return ui.cached(universal) if ui.need_data(paths) else None


@cache
def synthetic() -> Corpus:
    return Corpus(corpora.synthetic(), "corpora.synthetic()")


@cache
def universal() -> Corpus:
    split = Split(corpora.universal_ner("train"), corpora.universal_ner("test"))
    return Corpus(split, 'corpora.Split(corpora.universal_ner("train"), corpora.universal_ner("test"))')


def uploaded(file: Upload) -> Corpus:
    return Corpus(
        corpora.hold_out(read_entities(file)), f"corpora.hold_out(nlpviz.read_entities({file.name!r}))"
    )


def chosen_design() -> Design:
    with ui.settings():
        return Design(
            hidden=ui.scale("Hidden units (0: softmax alone)", [0, 16, 32, 64, 128, 256], 64, key="hidden"),
            window=ui.scale("Words in the window", [1, 3, 5, 7, 9], 5, key="window"),
            loss=ui.select("Loss", ["cross-entropy", "max-margin"], key="loss"),
            l2=ui.scale("L2 penalty λ", [0.0, 0.0001, 0.001, 0.01, 0.1], 0.0, key="l2"),
            retrain=ui.toggle("Retrain the vectors", key="retrain"),
            spelling=ui.select("Spelling features", ["capitals", "affixes", "none"], key="spelling"),
            steps=ui.scale("Steps", [100, 300, 1000, 3000, 10_000], 1000, key="steps"),
        )


def program(corpus: Corpus, *lines: str) -> None:
    imports = "import nlpviz\nfrom nlpviz.networks import corpora, learning, transfer\n"
    ui.python("\n".join([imports, f"split = {corpus.code}", *lines]))

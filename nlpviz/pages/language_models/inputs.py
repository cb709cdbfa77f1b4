"""What the tabs share: the text, the chosen token, and the choice of model."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nlpviz import ui
from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.files import Source, Upload, name_of
from nlpviz.language.figures.surprise import MOST_ROWS
from nlpviz.language.ngrams import MAX_ORDER, train_ngrams
from nlpviz.text.tokenisers import wikitext_words
from nlpviz.words.questions import gensim_file

TEXTS = {
    "A name comes back": "Captain Walker left the island in 1941. When a storm hit, the crew turned to Captain Walker.",
    "Set phrases": "The President of the United States spoke in New York City after the Second World War.",
    "A garden path": "The old man the boats.",
    "Nonsense in good order": "Green ideas sleep under the angry music of a square river.",
}
NETWORKS = {"lm": "LSTM", "lm-rnn": "Vanilla RNN", "lm-pointer": "LSTM with a pointer"}
SMOOTHINGS = {"kneser-ney": "Kneser-Ney", "add-k": "Add-k", "mle": "Maximum likelihood"}
CORPORA = {
    "news": "News, 60,000 words",
    "shakespeare": "Shakespeare, 200,000",
    "wikitext": "WikiText-2, 2 million",
    "typed": "Typed here",
    "file": "Your file",
}
DOWNLOADS = {"shakespeare": "tinyshakespeare/input.txt.gz", "wikitext": "wikitext-2/train.txt.gz"}
TYPED = "the red fox runs\nthe red hen sits\nthe old fox sits\na fox runs home"


@dataclass(frozen=True)
class Chosen:
    model: Any
    code: str  # Python that makes `model`


@dataclass(frozen=True)
class Counting:
    corpus: str
    source: Source
    smoothing: str
    k: float

    @property
    def code(self) -> str:
        """Python that sets `corpus`."""
        if self.corpus in DOWNLOADS:
            return f"from nlpviz.catalogue import fetch\n\ncorpus = fetch({DOWNLOADS[self.corpus]!r})"
        if self.corpus == "news":
            return 'from gensim.test.utils import datapath\n\ncorpus = datapath("lee_background.cor")'
        if self.corpus == "typed" and isinstance(self.source, Upload):
            return f'from nlpviz.files import Upload\n\ncorpus = Upload("typed.txt", {self.source.data!r})'
        return f"\ncorpus = {name_of(self.source)!r}"


def tokens_of(text: str) -> list[str]:
    if not (tokens := ui.cached(wikitext_words, text)):
        raise InputError("The text has no words to score.")
    return tokens


def position(tokens: Sequence[str], key: str = "at", default: int | None = None) -> int:
    """The token that was clicked. At first it is the last word, or in a long file one near the start."""
    if default is None:
        end = len(tokens) if len(tokens) <= MOST_ROWS else 20
        default = next((t for t in reversed(range(end)) if tokens[t].isalnum()), 0)
    t = ui.setting(key, default)
    return t if 0 <= t < len(tokens) else default


def move(pick: ui.Pick) -> None:
    if isinstance(pick.value, int):
        ui.remember(at=pick.value, opened=None)


def counting() -> Counting | None:
    """The corpus and the smoothing, or None while the corpus is awaited."""
    source: Source | None = None
    with ui.settings():
        corpus = ui.select("Corpus", CORPORA, key="corpus")
        if corpus == "typed":
            typed = ui.text("A sentence to a line", TYPED, key="typed", lines=4)
        if corpus == "file":
            source = ui.upload(
                "Upload", key="corpus-file", help="Plain text, a sentence or paragraph to a line."
            )
        smoothing = ui.select("Smoothing", SMOOTHINGS, key="smoothing")
        k = ui.scale("k", [0.001, 0.01, 0.1, 0.5, 1.0], 1.0, key="k") if smoothing == "add-k" else 1.0
    if corpus == "news":
        source = gensim_file("lee_background.cor")
    elif corpus == "typed":
        source = Upload("typed.txt", limits.check_text(typed).encode(errors="replace"))
    elif corpus in DOWNLOADS:
        source = next(iter(ui.need_data([DOWNLOADS[corpus]]) or ()), None)
    elif source is None:
        ui.note("Upload a text file in the settings, with a sentence or a paragraph to a line.")
    return None if source is None else Counting(corpus, source, smoothing, k)


def counted_model() -> Chosen | None:
    """The n-gram model of the settings, or a saved one; None while it is counted."""
    with ui.settings():
        order = ui.slider("Order n", 1, MAX_ORDER, 3, key="order")
    how, model, code = counting(), None, ""
    if how:
        shared = how.corpus == "wikitext"  # with the networks' words, perplexities can be compared
        vocabulary = ui.model("lm").vocabulary if shared else None
        model = ui.background(
            "Counting", train_ngrams, how.source, order, how.smoothing, k=how.k, vocabulary=vocabulary
        )
        options = (
            f", k={how.k}" * (how.smoothing == "add-k") + ', vocabulary=nlpviz.load("lm").vocabulary' * shared
        )
        code = f"{how.code}\nmodel = nlpviz.train_ngrams(corpus, {order}, {how.smoothing!r}{options})"
    with ui.settings():
        shown = ui.model_files(model, kind="ngrams")
    if shown is not model:
        code = f"\nmodel = nlpviz.load({ui.setting('model-file', '')!r})"
    return shown and Chosen(shown, f"import nlpviz\n{code}")


def any_model() -> Chosen | None:
    with ui.settings():
        name = ui.select("Model", NETWORKS | {"ngrams": "N-grams"}, key="model")
    if name == "ngrams":
        return counted_model()
    return Chosen(ui.model(name), f"import nlpviz\n\nmodel = nlpviz.load({name!r})")

"""What the tabs share: the text, the chosen token, and the choice of model."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

import nlpviz
from nlpviz import ui
from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.language.figures.surprise import MOST_ROWS
from nlpviz.language.ngrams import MAX_ORDER
from nlpviz.language.traces import ModelScores, Surprise
from nlpviz.text.tokenisers import wikitext_words

T = TypeVar("T")
TEXTS = {
    "A name comes back": "Captain Walker left the island in 1941. When a storm hit, the crew turned to Captain Walker.",
    "Set phrases": "The President of the United States spoke in New York City after the Second World War.",
    "A garden path": "The old man the boats.",
    "Nonsense in good order": "Green ideas sleep under the angry music of a square river.",
}
NETWORKS = {"lm": "LSTM", "lm-rnn": "Vanilla RNN", "lm-pointer": "LSTM with a pointer"}
SMOOTHINGS = {"kneser-ney": "Kneser-Ney", "add-k": "Add-k", "mle": "Maximum likelihood"}
CORPORA = {
    "written": "Synthetic (by the LSTM), 60,000 words",
    "lee-news": "News, 60,000",
    "shakespeare": "Shakespeare, 200,000",
    "wikitext": "WikiText-2, 2 million",
    "typed": "Typed here",
    "file": "Your file",
}
DOWNLOADS = {
    "lee-news": "lee-news/lee_background.txt",
    "shakespeare": "tinyshakespeare/input.txt.gz",
    "wikitext": "wikitext-2/train.txt.gz",
}
TYPED = "the red fox runs\nthe red hen sits\nthe old fox sits\na fox runs home"
OWN = ui.Own("ngrams")
MANY_UNKNOWN = 0.15  # as a share of the tokens
LONGEST_SCORED = 4_000_000  # characters of a file; the longest novels have fewer
CORPUS_HELP = "Plain text with a sentence or paragraph to a line, or a table with a column of texts."


class Counting(NamedTuple):
    corpus: str  # a key of CORPORA
    title: str
    text: str | list[str]  # or its tokens
    smoothing: str
    k: float


def tokens_of(text: str) -> list[str]:
    if not (tokens := ui.cached(wikitext_words, text)):
        raise InputError("The text has no words to score.")
    return tokens


def position(text: str, tokens: Sequence[str], key: str = "at", default: int | None = None) -> int:
    """The token that was clicked. At first it is the last word, or in a long file one near the start."""
    if default is None:
        end = len(tokens) if len(tokens) <= MOST_ROWS else 20
        default = next((t for t in reversed(range(end)) if tokens[t].isalnum()), 0)
    t = ui.pick(key, default, of=text)
    return t if 0 <= t < len(tokens) else default


def move(pick: ui.Pick) -> None:
    if isinstance(pick.value, int):
        ui.remember(at=pick.value)


def counting() -> Counting | None:
    """The corpus and the smoothing, or None while the corpus is awaited."""
    text: str | list[str] | None = None
    with ui.settings():
        corpus = ui.model_choice("Corpus", CORPORA, key="corpus", many=True)
        if corpus == "typed":
            text = limits.check_text(ui.text("A sentence to a line", TYPED, key="typed", lines=4))
        file = ui.upload("Upload", key="corpus-file", help=CORPUS_HELP) if corpus == "file" else None
        smoothing = ui.model_choice("Smoothing", SMOOTHINGS, key="smoothing", many=True)
        k = ui.scale("k", [0.001, 0.01, 0.1, 0.5, 1.0], 1.0, key="k") if smoothing == "add-k" else 1.0
    if corpus == "written":
        text = ui.call(nlpviz.lstm_text)
    elif corpus in DOWNLOADS and (paths := ui.need_data([DOWNLOADS[corpus]])):
        text = ui.background("Reading the corpus", nlpviz.read_tokens, paths[0])
    elif file:
        text = ui.read(nlpviz.read_tokens, file, key="corpus-file")
    elif corpus == "file":
        ui.note(f"Upload a corpus in the settings. {CORPUS_HELP}")
    title = file.name if file else CORPORA[corpus].partition(",")[0]
    return None if text is None else Counting(corpus, title, text, smoothing, k)


def name_counts(how: Counting, orders: object) -> None:
    ui.name_model(f"{orders}-grams ({how.title}; {SMOOTHINGS[how.smoothing]})")


def counted_model() -> Any:
    """A saved n-gram model, or else that of the settings; None while it is counted."""
    with ui.settings():
        ui.model_files(OWN)
    if model := ui.own_model(OWN):
        return model
    with ui.settings():
        order = ui.slider("Order n", 1, MAX_ORDER, 3, key="order")
    if not (how := counting()):
        return None
    # With the networks' words, perplexities can be compared.
    vocabulary = ui.call(nlpviz.load, "lm").vocabulary if how.corpus == "wikitext" else None
    if model := ui.background(
        "Counting", nlpviz.count_ngrams, how.text, order, how.smoothing, k=how.k, vocabulary=vocabulary
    ):
        name_counts(how, order)
        with ui.settings():
            ui.save_model(model, kind=OWN.kind)
    return model


def any_model() -> Any:
    with ui.settings():
        name = ui.model_choice("Model", NETWORKS | {"ngrams": "N-grams"}, many=True)
    return counted_model() if name == "ngrams" else ui.model(name)


def score(function: Callable[..., T], text: str, *more: Any) -> T | None:
    """A call that scores a text. A long file gives None until it has been read."""
    if len(text) <= limits.TEXT_CHARACTERS:
        return ui.call(function, text, *more)
    if len(text) <= LONGEST_SCORED:
        return ui.background("Scoring", function, text, *more)
    ui.note(f"Only the first {LONGEST_SCORED:,} of {len(text):,} characters are scored.")
    return ui.background("Scoring", function, text, *more, characters=LONGEST_SCORED)


def scored(model: Any, text: str) -> Surprise | None:
    """A text's surprise, with the working of its perplexity."""
    if not (trace := score(model.surprise, text)):
        return None
    N, J = len(trace.tokens), trace.cross_entropy
    shown = {
        "Cross-entropy J = Σ bits / N": f"{trace.total_bits:,.1f} / {N:,} = {J:.2f} bits",
        "Perplexity = 2^J": f"2^{J:.3f} = {trace.perplexity:,.{2 if trace.perplexity < 10 else 1}f}",
    }
    if trace.unknown.any():
        shown["Scored as <unk>"] = f"{trace.unknown.sum():,} of {N:,} tokens"
    spelt = ", unknown words spelt" if trace.unknown.any() else ""
    shown[f"Bits a character{spelt}"] = f"{trace.bits_per_character:.2f}"
    ui.metrics({label: value.replace("inf", "∞") for label, value in shown.items()})
    if trace.unknown.mean() > MANY_UNKNOWN and trace.perplexity < math.inf:
        ui.note(
            f"{trace.unknown.mean():.0%} of the tokens are unknown and count as one word, so this perplexity "
            "flatters the model. Go by the bits a character."
        )
    return trace


def offer_table(trace: Surprise | ModelScores) -> None:
    if len(trace.tokens) > MOST_ROWS:
        ui.download("Save every token's surprise", partial(trace.table), "surprise.csv")

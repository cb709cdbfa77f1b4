"""What the tabs share: where the vectors come from, and how a map is made."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.io.files import suffix_of
from nlpviz.pages.corpus_input import TRAINED
from nlpviz.words.projection import FEWEST
from nlpviz.words.vectors import Vectors

T = TypeVar("T")
SOURCES = {
    "bundled": "Bundled",
    "news": "Synthetic news",
    "trained": "Trained here",
    "typed": "Typed",
    "file": "Your file",
    "hub": "Hub model",
}
FORMATS = (
    "word2vec (text or binary), GloVe, fastText .vec, NumPy .npy, the projector's vectors, "
    "or a table (CSV, Excel, JSON, Parquet). It may be compressed."
)
TYPED = "cat 4 3\ndog 3 4\nman 4 -3\nwoman 4 1\nking 1 -3\nqueen 1 2"
LABELS = "One line a vector, as in the projector's metadata; or a table of words and their labels."


class Chosen(NamedTuple):
    vectors: Vectors
    name: str
    is_file: bool = False

    def known(self, *words: str) -> list[str]:
        """These words to start from, if the vectors have them all; or else as many of their own."""
        first = dict.fromkeys(self.vectors.words[:1000])
        own = [word for word in first if word.isalnum()] or list(first)  # a comma cannot stand in a list
        own = own[len(own) // 10 :] * len(words)
        return list(words) if all(word in self.vectors for word in words) else own[: len(words)]


def choose_vectors(bar: Any, key: str, label: str, default: str) -> Chosen | None:
    """None while they are not yet to be had."""
    with bar:
        source = ui.model_choice(label, SOURCES, key=key, many=True, default=default, width=160)
    if source == "file":
        return _read(bar, key)
    name = SOURCES[source]
    if source == "bundled":
        vectors = ui.model("vectors")
    elif source == "news":
        ui.name_model("skip-gram on 960 synthetic news stories")
        corpus = ui.call(nlpviz.named_corpus, "Synthetic news")
        vectors = ui.call(nlpviz.train_vectors, corpus, dim=48, epochs=20)
    elif source == "typed":
        with bar, st.popover("Edit", icon=":material/edit:"), st.container(width=360):
            text = ui.text("A word and its numbers on each line", TYPED, key=f"{key}-text", lines=7)
        ui.name_model("typed vectors")
        vectors = ui.call(nlpviz.typed_vectors, text)
    elif source == "trained":
        if not (vectors := ui.kept(TRAINED)):
            raise InputError("Nothing is trained yet: on the word2vec page, press “Explore these vectors”.")
        ui.name_model(f"yours, from the word2vec page ({len(vectors):,} words, {vectors.dim} dimensions)")
    else:
        with ui.settings():
            name = ui.text(f"{label}: hub model", "openai-community/gpt2", key=f"{key}-model").strip()
        vectors = ui.need_hub(name) and ui.background(f"Opening {label}", nlpviz.input_embeddings, name)
    return Chosen(vectors, name) if vectors else None


def _read(bar: Any, key: str) -> Chosen | None:
    """The vectors and their labels, each from a slot of its own."""
    labels_key = "labels" if key == "vectors" else f"{key}-labels"
    ui.tie(labels_key, to="file")
    with bar:
        file = ui.upload("Upload", key=f"{key}-files", help=FORMATS)
        labels = ui.upload("Labels", key=labels_key, help=LABELS)
    if not file:
        ui.note(f"Upload a file of vectors: {FORMATS} If it has no words, add them under “Labels”.")
        return None
    if labels and suffix_of(file) == ".bytes":  # only its labels tell its shape
        vectors = ui.read(nlpviz.read_vectors, file, labels, key=f"{key}-files")
    else:
        vectors = ui.read(nlpviz.read_vectors, file, key=f"{key}-files")
        vectors = ui.read(vectors.with_labels, labels, key=labels_key) if labels else vectors
    ui.name_model(f"yours, from the file {file.name}")
    return Chosen(vectors, file.name, is_file=True)


def choose_method() -> str:
    return ui.choice("Projection", list(FEWEST), key="projection")


def project(
    method: str, sets: list[Vectors], function: Callable[..., T], *args: Any, **options: Any
) -> T | None:
    """Call a function that maps these `sets`: at once if that is quick, and a slow method with its settings."""
    if method == "PCA" and all(len(vectors) <= 100_000 and vectors.dim <= 512 for vectors in sets):
        return ui.call(function, *args, **options)
    if method == "PCA":
        return ui.background("Projecting", function, *args, **options)
    with ui.settings():
        reach = ui.slider("Perplexity" if method == "t-SNE" else "UMAP's neighbours", 2, 100, 15, key="reach")
        seed = ui.number("Seed", 0, 9999, 0, key="seed")
    return ui.background("Projecting", function, *args, method, seed=seed, reach=reach, **options)

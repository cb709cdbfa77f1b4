"""What the tabs share: where the vectors come from, and how a map is made."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

import nlpviz
from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.io.files import Upload
from nlpviz.pages.corpus_input import TRAINED
from nlpviz.words.projection import FEWEST
from nlpviz.words.vectors import Vectors

T = TypeVar("T")
SOURCES = {
    "bundled": "Bundled",
    "news": "Small news",
    "trained": "Trained here",
    "file": "Your file",
    "hub": "Hub model",
}
FORMATS = (
    "word2vec (text or binary), GloVe, fastText .vec, CSV, or the projector's vectors with their labels. "
    "Files may be gzipped."
)


class Chosen(NamedTuple):
    vectors: Vectors
    name: str

    def known(self, *words: str) -> list[str]:
        """These words to start from, if the vectors have them all; or else as many of their own."""
        first = dict.fromkeys(self.vectors.words[:1000])
        own = [word for word in first if word.isalnum()] or list(first)  # a comma cannot stand in a list
        own = own[len(own) // 10 :] * len(words)
        return list(words) if all(word in self.vectors for word in words) else own[: len(words)]


def choose_vectors(bar: Any, key: str, label: str, default: str) -> Chosen | None:
    """None while they are not yet to be had."""
    with bar:
        source = ui.model_choice(label, SOURCES, key=key, many=True, default=default, width=140)
        files = ui.uploads("Upload", key=f"{key}-files", help=FORMATS) if source == "file" else []
    name = SOURCES[source]
    if source == "bundled":
        vectors = ui.model("vectors")
    elif source == "news":
        ui.name_model("skip-gram on 300 news stories")
        vectors = ui.call(nlpviz.train_vectors, ui.call(nlpviz.named_corpus, "News"), dim=48, epochs=20)
    elif source == "trained":
        if not (vectors := ui.kept(TRAINED)):
            raise InputError("Nothing is trained yet: on the word2vec page, press “Explore these vectors”.")
        ui.name_model(f"yours, from the word2vec page ({len(vectors):,} words, {vectors.dim} dimensions)")
    elif source == "hub":
        with ui.settings():
            name = ui.text(f"{label}: hub model", "openai-community/gpt2", key=f"{key}-model").strip()
        vectors = ui.need_hub(name) and ui.background(f"Opening {label}", nlpviz.input_embeddings, name)
    else:
        return _read(sorted(files, key=_digits, reverse=True), label)
    return Chosen(vectors, name) if vectors else None


def _read(files: list[Upload], label: str) -> Chosen | None:
    if len(files) > 2:
        raise InputError("Upload one file of vectors, with at most one file of labels.")
    if not files:
        ui.note(f"Upload a file of vectors: {FORMATS}")
    elif vectors := ui.background(f"Reading {label}", nlpviz.read_vectors, *files):
        ui.name_model(f"yours, from the file {files[0].name}")
        if vectors.note:
            ui.note(vectors.note)
        return Chosen(vectors, files[0].name)
    return None


def _digits(file: Upload) -> float:
    """How much a file looks like the vectors rather than their labels."""
    if file.name.lower().endswith((".bytes", ".bin", ".safetensors")):
        return 2
    sample = file.data[:4096]
    return sum(sample.count(digit) for digit in b"0123456789") / (len(sample) or 1)


def choose_method() -> str:
    return ui.choice("Projection", list(FEWEST), key="projection")


def project(method: str, function: Callable[..., T], *args: Any, **options: Any) -> T | None:
    """Call a function that makes maps: for PCA at once, and for the slow methods with their settings."""
    if method == "PCA":
        return ui.call(function, *args, **options)
    with ui.settings():
        reach = ui.slider("Perplexity" if method == "t-SNE" else "UMAP's neighbours", 2, 100, 15, key="reach")
        seed = ui.number("Seed", 0, 9999, 0, key="seed")
    return ui.background("Projecting", function, *args, method, seed=seed, reach=reach, **options)

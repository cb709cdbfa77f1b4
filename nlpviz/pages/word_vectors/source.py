"""Where the page's vectors come from."""

from typing import Any, NamedTuple

from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Report
from nlpviz.io.files import Upload
from nlpviz.words import corpora
from nlpviz.words.embeddings import input_embeddings
from nlpviz.words.labels import labelled
from nlpviz.words.readers import read_vectors
from nlpviz.words.vectors import Vectors

TRAINED = "word vectors"  # where the word2vec page leaves its result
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
    python: str  # an expression that loads them

    def known(self, *words: str) -> list[str]:
        """These words to start from, if the vectors have them all; or else as many of their own."""
        first = dict.fromkeys(self.vectors.words[:1000])
        own = [word for word in first if word.isalnum()] or list(first)  # a comma cannot stand in a list
        own = own[len(own) // 10 :] * len(words)
        return list(words) if all(word in self.vectors for word in words) else own[: len(words)]

    def show_python(self, *lines: str, uses: str = "") -> None:
        """`uses` is a function of `nlpviz.words` to import, as "module import name"."""
        imports = [f"from nlpviz.words.{uses}"] if uses else []
        imports += ["from nlpviz.words import corpora"] * ("corpora." in "".join([self.python, *lines]))
        ui.python("\n".join(["import nlpviz", *imports, "", f"vectors = {self.python}", *lines]))


def choose_vectors(
    bar: Any, key: str = "vectors", label: str = "Vectors", default: str = "bundled"
) -> Chosen | None:
    """None while they are not yet to be had."""
    with bar:
        source = ui.select(label, SOURCES, key=key, default=default, width=140)
        files = ui.uploads("Upload", key=f"{key}-files", help=FORMATS) if source == "file" else []
    if source == "bundled":
        return Chosen(ui.model("vectors"), "Bundled", 'nlpviz.load("vectors")')
    if source == "news":
        return Chosen(ui.cached(corpora.news_vectors), "Small news", "corpora.news_vectors()")
    if source == "trained":
        if TRAINED not in ui.held():
            raise InputError("Nothing is trained yet: on the word2vec page, press “Explore these vectors”.")
        return Chosen(ui.held()[TRAINED], "Trained here", 'nlpviz.read_vectors("vectors.txt")')
    if source == "hub":
        with ui.settings():
            name = ui.text(f"{label}: hub model", "openai-community/gpt2", key=f"{key}-model").strip()
        vectors = ui.background(f"Opening {label}", _embeddings, name) if ui.need_hub(name) else None
        return None if vectors is None else Chosen(vectors, name, f"nlpviz.input_embeddings({name!r})")
    if not files:
        ui.note(f"Upload a file of vectors: {FORMATS}")
        return None
    if len(files) > 2:
        raise InputError("Upload one file of vectors, with at most one file of labels.")
    files = sorted(files, key=_digits, reverse=True)
    if (vectors := ui.background(f"Reading {label}", read_vectors, *files)) is None:
        return None
    if vectors.note:
        ui.note(vectors.note)
    return Chosen(
        vectors, files[0].name, f"nlpviz.read_vectors({', '.join(repr(file.name) for file in files)})"
    )


def with_labels(chosen: Chosen) -> Vectors:
    file = ui.upload(
        "Upload labels", key="labels", help="A word and its labels on each line, or one line a vector."
    )
    return ui.cached(labelled, chosen.vectors, file) if file else chosen.vectors


def _embeddings(name: str, report: Report) -> Vectors:
    return input_embeddings(name)


def _digits(file: Upload) -> float:
    """How much a file looks like the vectors rather than their labels."""
    if file.name.lower().endswith((".bytes", ".bin", ".safetensors")):
        return 2
    sample = file.data[:4096]
    return sum(sample.count(digit) for digit in b"0123456789") / (len(sample) or 1)

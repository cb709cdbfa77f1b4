"""The words of each page: its title, how it works, experiments to try, and terms to find it by."""

import importlib
from collections.abc import Mapping
from dataclasses import dataclass, field

CHAPTERS = {
    "Words": ("word_counts", "word2vec", "word_vectors"),
    "Networks": ("backprop", "window_classifier"),
    "Syntax": ("levels", "parser"),
    "Sequences": ("language_models", "gates", "gradients", "sentiment"),
    "Translation": ("translation", "decoding", "bleu"),
    "Transformers": ("attention", "contextual"),
    "Speech": ("spectrogram", "ctc", "trigger_word"),
}
PAGES = tuple(page for pages in CHAPTERS.values() for page in pages)

Settings = Mapping[str, str | float | bool]  # a view of a page, as its address holds it


@dataclass(frozen=True)
class Experiment:
    question: str  # under 70 characters
    answer: str  # what to see, under 220 characters; a test checks the claim
    settings: Settings


@dataclass(frozen=True)
class Guide:
    title: str  # two or three words
    line: str  # one sentence, under 110 characters
    how: str  # Markdown with $LaTeX$, in the symbols that the figures use
    experiments: tuple[Experiment, ...]
    # A tab -> the source files under nlpviz/ that make its numbers, the main one first.
    code: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    terms: Mapping[str, Settings] = field(default_factory=dict)  # a search term -> the view that shows it


def guide(page: str) -> Guide:
    return importlib.import_module(f"nlpviz.pages.{page}.guide").GUIDE

"""The words of each page: its title, what each tab shows, experiments to try, and terms to find it by."""

import importlib
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from inspect import cleandoc
from itertools import pairwise

from nlpviz.core.errors import InputError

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


VISIBLE_TABS = 4  # the others are under "More"


@dataclass(frozen=True)
class Tab:
    """The words of one view. Its longer texts are Markdown, with $maths$ and [[glossary terms]]."""

    label: str  # a concept, in one to three words
    shows: str  # one or two sentences above the figure: what is shown, and what to look for; no maths
    idea: str  # "How it works" in words
    equations: str  # and then in the symbols that the figure uses
    symbols: Mapping[str, str]  # each symbol of those, in LaTeX -> what it is
    source: str  # the paper or book
    code: tuple[str, ...]  # the files under nlpviz/ that make its numbers, the main one first

    @property
    def how(self) -> str:
        """All of "How it works", as Markdown."""
        symbols = "".join(f"| ${symbol}$ | {meaning} |\n" for symbol, meaning in self.symbols.items())
        table = f"| Symbol | Meaning |\n|---|---|\n{symbols}" if symbols else ""
        parts = [self.idea, self.equations, table, f"**Read more.** {cleandoc(self.source)}"]
        text = "\n\n".join(map(cleandoc, parts))
        # Markdown takes $$ as a displayed equation only when it stands on a line of its own.
        return re.sub(r"\s*\$\$\s*(.+?)\s*\$\$\s*", r"\n\n$$\n\1\n$$\n\n", text, flags=re.S)


@dataclass(frozen=True)
class Experiment:
    question: str  # under 70 characters
    answer: str  # what to see, under 220 characters; a test checks the claim
    settings: Settings
    predictions: tuple[str, ...]  # a student picks one of these first
    right: int  # which of them comes true, from 0


@dataclass(frozen=True)
class Guide:
    title: str  # two or three words
    line: str  # one sentence, under 90 characters
    experiments: tuple[Experiment, ...]
    tabs: Mapping[str, Tab]  # by their `view` in the address, in order
    # Views that are one idea share a tab: its label -> their `view`s. Each keeps its own words and address.
    merged: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    builds_on: tuple[str, ...] = ()  # the pages to read first
    terms: Mapping[str, Settings] = field(default_factory=dict)  # a search term -> the view that shows it

    @property
    def strip(self) -> dict[str, dict[str, str]]:
        """Each tab's label, in order, with the labels of its views by their `view`."""
        shared = {view: label for label, views in self.merged.items() for view in views}
        strip: dict[str, dict[str, str]] = {}
        for view, tab in self.tabs.items():
            strip.setdefault(shared.get(view, tab.label), {})[view] = tab.label
        return strip


def guide(page: str) -> Guide:
    return importlib.import_module(f"nlpviz.pages.{page}.guide").GUIDE


def chapters_named(names: Sequence[str]) -> list[str]:
    """The chapters with these names, in any letter case, in the order of the course. No name means all."""
    wanted = {name.capitalize() for name in names} or set(CHAPTERS)
    if unknown := wanted - set(CHAPTERS):
        raise InputError(f"There is no chapter “{min(unknown)}”. The chapters are {', '.join(CHAPTERS)}.")
    return [chapter for chapter in CHAPTERS if chapter in wanted]


def chapter_of(page: str) -> str:
    return next(chapter for chapter, pages in CHAPTERS.items() if page in pages)


def page_after(page: str) -> str | None:
    return dict(pairwise(PAGES)).get(page)

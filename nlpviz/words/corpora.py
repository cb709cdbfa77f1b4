"""The corpora that pages offer by name."""

from collections.abc import Iterator
from itertools import islice

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Report, ignore
from nlpviz.io import catalogue, wikipedia
from nlpviz.io.reader import read_text
from nlpviz.words.corpus import Corpus, encode, read_corpus
from nlpviz.words.synthetic import synthetic_news

SYNTHETIC, TOY, NEWS, NOVELS = "Synthetic news", "Toy sentences", "News", "Novels"
NEWS_FILE = "lee-news/lee_background.txt"
ABOUT = {
    SYNTHETIC: "Synthetic: 960 news stories on 16 topics, drawn from a grammar. Real text is less tidy.",
    TOY: "Synthetic: 6,000 sentences from a few templates, in which the right groups are known.",
    NEWS: "300 Australian news stories of 2001, 60,000 words (Lee, Pincombe and Welsh, 2005).",
    NOVELS: "Alice, Pride and Prejudice, and Sherlock Holmes: 260,000 words.",
    "Wikipedia 3M": "3 million words of English Wikipedia (CC BY-SA 3.0).",
    "Wikipedia 16M": "16 million words of English Wikipedia (CC BY-SA 3.0).",
}
WIKIPEDIA_FILES = {"Wikipedia 3M": 20, "Wikipedia 16M": 100}

TOY_KINDS = {
    "man": "king prince boy father",
    "woman": "queen princess girl mother",
    "pet": "dog cat horse rabbit",
    "food": "bread cheese rice soup",
    "drink": "tea milk water wine",
    "city": "paris rome cairo tokyo",
}
TOY_TEMPLATES = (
    "the {man} said he would feed his {pet}",
    "the {woman} said she would feed her {pet}",
    "he is the {man} who ate a plate of {food}",
    "she is the {woman} who drank a cup of {drink}",
    "the {man} took his train north to {city}",
    "the {woman} took her train south to {city}",
    "a furry {pet} ran across the field",
    "we cook {food} for dinner and pour some {drink}",
    "the streets of {city} are crowded with tourists",
)


def downloads(name: str) -> list[str]:
    """The catalogue's files that a corpus needs."""
    if name in WIKIPEDIA_FILES:
        return catalogue.paths("enwiki-2015")[: WIKIPEDIA_FILES[name]]
    return {NEWS: [NEWS_FILE], NOVELS: catalogue.paths("books")}.get(name, [])


def named_corpus(name: str, *, report: Report = ignore) -> Corpus:
    """A corpus by name: "Synthetic news" or "Toy sentences".

    "News", "Novels", "Wikipedia 3M" and "Wikipedia 16M" are real, and download at their first use.
    """
    if name not in ABOUT:
        raise InputError(f"There is no corpus “{name}”. Choose from {', '.join(ABOUT)}.")
    files = catalogue.fetch_all(downloads(name), report)
    if name in WIKIPEDIA_FILES:
        return encode(islice(wikipedia.blocks(report=report), len(files)))
    if files:
        return read_corpus(files, report=report)
    return encode([synthetic_news() if name == SYNTHETIC else "\n".join(_toy_sentences())])


def news_stories() -> str:
    """The text of 300 Australian news stories, one a line (Lee, Pincombe and Welsh, 2005). It downloads."""
    return read_text(catalogue.fetch(NEWS_FILE)).strip()


def _toy_sentences() -> Iterator[str]:
    random, kinds = np.random.default_rng(0), {kind: words.split() for kind, words in TOY_KINDS.items()}
    for template, *picks in random.integers(0, [len(TOY_TEMPLATES)] + [4] * len(kinds), (6_000, 7)).tolist():
        words = {kind: kinds[kind][i] for kind, i in zip(kinds, picks, strict=True)}
        yield TOY_TEMPLATES[template].format_map(words)

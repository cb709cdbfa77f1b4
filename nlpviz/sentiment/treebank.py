"""The Stanford Sentiment Treebank: every phrase of a sentence rated from 0 (very bad) to 4."""

import re
import zipfile
from collections.abc import Iterator
from typing import NamedTuple

from nlpviz.io import catalogue
from nlpviz.sentiment.traces import Span
from nlpviz.text.tokenisers import sst_words

TREES = "sst/trainDevTestTrees_PTB.zip"
LONGEST_OPINION = 6  # words


class Phrase(NamedTuple):
    rating: int
    tokens: tuple[str, ...]
    children: tuple["Phrase", ...]

    @property
    def polarity(self) -> int:
        """-1, 0 or +1."""
        return (self.rating > 2) - (self.rating < 2)

    def phrases(self) -> Iterator["Phrase"]:
        yield self
        for child in self.children:
            yield from child.phrases()


def parse_tree(line: str) -> Phrase:
    """A tree such as `(1 (2 not) (3 good))`."""
    stack: list[list[Phrase]] = [[]]
    ratings: list[int] = []
    for rating, word, closers in re.findall(r"\((\d) ([^()]*)(\)*)", line):
        ratings.append(int(rating))
        stack.append([])
        for _ in closers:
            children = tuple(stack.pop())
            tokens = sum((child.tokens for child in children), ()) if children else sst_words(word)
            stack[-1].append(Phrase(ratings.pop(), tuple(tokens), children))
    return stack[0][0]


def read_trees(part: str) -> list[Phrase]:
    """The sentences of "train", "dev" or "test"."""
    with zipfile.ZipFile(catalogue.fetch(TREES)) as archive:
        lines = archive.read(f"trees/{part}.txt").decode().strip().split("\n")
    return [parse_tree(line) for line in lines]


def opinion_spans(phrase: Phrase, start: int = 0) -> list[Span]:
    """Short phrases that are not neutral, less outer punctuation and any neutral part that changes nothing.

    So "a lovely film" gives "lovely", while "not good" and "funny and moving" stay whole.
    """
    is_padded = {child.polarity for child in phrase.children} == {0, phrase.polarity}  # by a neutral part
    if phrase.polarity and len(phrase.tokens) <= LONGEST_OPINION and not is_padded:
        words = [t for t, token in enumerate(phrase.tokens, start) if token[-1].isalnum()]
        return [Span(words[0], words[-1] + 1, phrase.polarity > 0)] if words else []
    found = []
    for child in phrase.children:
        found += opinion_spans(child, start)
        start += len(child.tokens)
    return found

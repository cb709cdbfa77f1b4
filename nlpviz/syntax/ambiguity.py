"""Every way to attach a chain of prepositional phrases (Church and Patil, 1982)."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.syntax.evaluation import universal
from nlpviz.syntax.traces import Readings
from nlpviz.syntax.trees import Tree
from nlpviz.textbook.oracle import dependants

MAX_PHRASES = 6
NOUNS = ("NOUN", "PROPN", "PRON", "NUM")


def catalan(n: int) -> int:
    """Cₙ = (2n)! / ((n + 1)! n!)"""
    return math.comb(2 * n, n) // (n + 1)


def attach(sites: Sequence[int], phrases: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """Each choice of a head for every phrase in which no arcs cross.

    A phrase may attach to any site still open on the tree's right edge. That closes the sites
    below the one chosen, and opens the phrase's own noun.
    """
    if not phrases:
        yield ()
        return
    for i, site in enumerate(sites):
        for rest in attach([*sites[: i + 1], phrases[0]], phrases[1:]):
            yield site, *rest


def readings(tree: Tree, judge: Callable[[list[Tree]], list[float]]) -> Readings:
    """The trees that differ from `tree` in where its phrases attach, likeliest first.

    `judge` gives each tree's log probability: a parser's `log_probabilities`.
    """
    start, phrases = _longest_chain(tree)
    sites = _sites(tree, start - 1, phrases)
    if not (phrases and sites):
        raise InputError(
            "The parser finds no prepositional phrase after a verb or a noun here: "
            "try “I saw the man with a telescope”."
        )
    if len(phrases) > MAX_PHRASES:
        raise InputError(
            f"{len(phrases)} phrases in a row have {catalan(len(phrases) + len(sites) - 1):,} "
            f"readings, too many to draw: the limit is {MAX_PHRASES} phrases."
        )
    trees = []
    for choice in attach(sites, phrases):
        heads, labels = list(tree.heads), list(tree.labels)
        for phrase, head in zip(phrases, choice, strict=True):
            heads[phrase - 1] = head
            labels[phrase - 1] = "nmod" if head in phrases or tree.tags[head - 1] in NOUNS else "obl"
        trees.append(replace(tree, heads=heads, labels=labels))
    log_p = np.array(judge(trees))
    order = np.argsort(-log_p, kind="stable")
    shares = np.exp(log_p - np.logaddexp.reduce(log_p))
    return Readings([trees[i] for i in order], shares[order].tolist(), sites, phrases)


def _longest_chain(tree: Tree) -> tuple[int, list[int]]:
    """Where the longest run of prepositional phrases starts, and the noun of each."""
    children = dependants(tree.heads)
    chains: list[tuple[int, list[int]]] = []
    end = -1
    for head, noun, label in tree.arcs:
        cases = [w for w in children[noun] if w < noun and tree.labels[w - 1] == "case"]
        if head < noun and cases and universal(label) in ("obl", "nmod"):
            if cases[0] != end + 1:
                chains.append((cases[0], []))
            chains[-1][1].append(noun)
            end = max([noun, *(w for w in children[noun] if tree.labels[w - 1] in ("flat", "nummod"))])
    return max(chains, key=lambda chain: len(chain[1]), default=(1, []))


def _sites(tree: Tree, last: int, phrases: Sequence[int]) -> list[int]:
    """The nearest verb at or above the word `last`, and then the nearest noun under that."""
    path, word = list[int](), last
    while word:
        path = [] if word in phrases else [*path, word]  # a phrase cannot attach to its own dependant
        word = tree.heads[word - 1]
    nouns: list[int] = []
    for word in path:
        if word <= last and tree.tags[word - 1] in ("VERB", "ADJ"):
            return [word, *nouns[:1]]
        if word <= last and tree.tags[word - 1] in NOUNS:
            nouns.append(word)
    return nouns[:1]

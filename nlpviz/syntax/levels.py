"""One text at each level of language: sounds, morphology, syntax, meaning and discourse."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.models import load
from nlpviz.syntax.actions import Floats
from nlpviz.syntax.traces import Analysis, Entity, Levels
from nlpviz.syntax.trees import BLANK, Tree
from nlpviz.text.pronunciation import say
from nlpviz.text.tokenisers import spacy_sentences
from nlpviz.textbook.cosine import unit

if TYPE_CHECKING:
    from nlpviz.words.vectors import Vectors

CONTENT = ("NOUN", "PROPN", "VERB", "ADJ")


def read_levels(text: str, *, pipeline: str | None = None) -> Levels:
    """By the bundled models; or with tags, trees and entities from an installed spaCy pipeline."""
    sentences = spacy_sentences(limits.check_text(text))
    if pipeline:
        trees, spans = _by_spacy(pipeline, sentences)
    else:
        trees, spans = load("parser").parse(sentences), load("ner").entities(sentences)
    vectors = load("vectors")

    @cache
    def neighbours(word: str, tag: str) -> tuple[str, ...]:
        known = tag in CONTENT and word in vectors
        return tuple(other for other, _ in vectors.neighbours(word, 2)) if known else ()

    analyses = []
    for tree, found in zip(trees, spans, strict=True):
        entities = [Entity(start + 1, end, kind) for start, end, kind in found]  # trees count words from 1
        nearest = list(map(neighbours, tree.words, tree.tags))
        sounds = say(tree.words, tree.tags, tree.features)
        analyses.append(Analysis(tree, sounds, entities, nearest, content_words(tree, vectors)))
    return Levels(analyses, topic(trees, vectors), chains(analyses))


def content_words(tree: Tree, vectors: "Vectors") -> list[str]:
    return [
        word for word, tag in zip(tree.words, tree.tags, strict=True) if tag in CONTENT and word in vectors
    ]


def topic(trees: Sequence[Tree], vectors: "Vectors") -> Floats:
    """The cosine between the mean vectors of each two sentences' content words."""
    means = np.full((len(trees), vectors.dim), np.nan, np.float32)
    for i, tree in enumerate(trees):
        if words := content_words(tree, vectors):
            means[i] = unit(unit(np.array([vectors[word] for word in words])).mean(0))
    return means @ means.T


def topic_working(levels: Levels, first: int, second: int) -> str:
    """The cosine between two sentences' topics, from the dot products of their words."""
    sides = [levels.sentences[s].content for s in (first, second)]
    if not all(sides):
        return "One of these sentences has no noun, verb or adjective with a vector, so it has no topic."
    A, B = (unit(np.array([load("vectors")[word] for word in words])) for words in sides)

    def dot(X: Floats, Y: Floats) -> str:
        terms = (X @ Y.T).ravel()
        spelt = " + ".join(f"{term:.3f}" for term in terms) + " = " if 1 < len(terms) <= 4 else ""
        return f"{spelt}{terms.sum():.3f}".replace("+ -", "− ").replace("-", "−")

    u, v = (" + ".join(words[:8]) + (" + …" if len(words) > 8 else "") for words in sides)
    return (
        f"Sentences {first + 1} and {second + 1}: u = {u}, and v = {v}. u·v = {dot(A, B)}; u·u = {dot(A, A)}; "
        f"v·v = {dot(B, B)}. The cosine is u·v / √(u·u × v·v) = {levels.topic[first, second]:.2f}."
    )


def chains(sentences: Sequence[Analysis]) -> dict[str, list[tuple[int, int]]]:
    """The names and nouns that more than one sentence mentions. "Curie" continues "Marie Curie"."""
    mentions: dict[str, list[tuple[int, int]]] = defaultdict(list)
    full_names: dict[str, str] = {}  # by their last word
    for s, sentence in enumerate(sentences):
        tree, named = sentence.tree, set[int]()
        for first, last, _ in sentence.entities:
            name = " ".join(tree.words[first - 1 : last])
            name = full_names.get(name, name)
            full_names[tree.words[last - 1]] = name
            mentions[name] += [(s, i) for i in range(first, last + 1)]
            named.update(range(first, last + 1))
        for i, (lemma, tag) in enumerate(zip(tree.lemmas, tree.tags, strict=True), 1):
            if tag in ("NOUN", "PROPN") and i not in named:
                mentions[full_names.get(lemma, lemma)].append((s, i))
    return {name: places for name, places in mentions.items() if len({s for s, _ in places}) > 1}


@cache
def installed_pipelines() -> list[str]:
    import spacy

    return sorted(name for name in spacy.util.get_installed_models() if name.startswith("en_"))


@lru_cache(maxsize=1)
def _pipeline(name: str) -> Any:
    import spacy

    if name not in installed_pipelines():
        raise InputError(f"“{name}” is not an installed English spaCy pipeline.")
    return spacy.load(name)


def _by_spacy(name: str, sentences: list[list[str]]) -> tuple[list[Tree], list[list[tuple[int, int, str]]]]:
    from spacy.tokens import Doc

    nlp = _pipeline(name)
    whole = (Doc(nlp.vocab, words, sent_starts=[True] + [False] * (len(words) - 1)) for words in sentences)
    docs = list(nlp.pipe(whole))
    trees = [
        Tree(
            [word.text for word in doc],
            [0 if word.head == word else word.head.i + 1 for word in doc],
            [word.dep_ for word in doc],
            [word.pos_ for word in doc],
            [str(word.morph) or BLANK for word in doc],
            [word.lemma_ for word in doc],
        )
        for doc in docs
    ]
    return trees, [[(span.start, span.end, span.label_) for span in doc.ents] for doc in docs]

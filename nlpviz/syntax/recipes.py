"""The bundled parsers, trained on UD English EWT."""

from dataclasses import replace
from typing import Any

import numpy as np

from nlpviz.core.progress import Report
from nlpviz.io import catalogue, models
from nlpviz.io.files import example
from nlpviz.io.store import Trained
from nlpviz.nn.training import seeded
from nlpviz.syntax.actions import Floats
from nlpviz.syntax.census import census
from nlpviz.syntax.context import vocabularies
from nlpviz.syntax.feedforward import FeedForwardParser
from nlpviz.syntax.linear import LinearParser
from nlpviz.syntax.parser import Parser
from nlpviz.syntax.train import fit_parser, untrained
from nlpviz.syntax.treebank import read_treebank
from nlpviz.syntax.trees import Tree
from nlpviz.text.repeats import fingerprints

EWT = "ud-english-ewt"
SCORING = (
    "Scores are on the EWT test set, with gold words and predicted tags, by the CoNLL 2018 rules: "
    "punctuation counts, and label subtypes do not."
)
TAGS = "It learns from gold tags, and parses with the tags that the default parser predicts."


def ewt(split: str) -> list[Tree]:
    return read_treebank(catalogue.fetch(f"{EWT}/en_ewt-ud-{split}.conllu.gz"))


def bilstm(report: Report) -> Trained:
    train = ewt("train")
    sizes: dict[str, Any] = {"units": 112, "layers": 3, "least": 3}
    schedule: dict[str, Any] = {"steps": 1450, "words": 2000, "rate": 0.006}
    parser = untrained(train, vectors=word_vectors(train), forms=irregular_forms(), **sizes)
    checkpoint = models.checkpoint("parser")
    fit_parser(parser, train, ewt("dev")[::5], checkpoint=checkpoint, report=report, **schedule)
    return Trained(
        parser,
        "A greedy arc-standard parser and tagger on three BiLSTM layers, which read the bundled "
        "word vectors and each word's spelling. Lemmas come from the treebank's words, a model-labelled "
        "list of irregular forms, and suffix rules.",
        [EWT, "enwiki-2015"],
        sizes | schedule,
        lambda model: _test(model, tagger=True),
        SCORING,
    )


def linear(report: Report) -> Trained:
    train = ewt("train")
    sizes: dict[str, Any] = {"size": 70_000, "labelled": 2500}
    parser = LinearParser(**sizes, **vocabularies(train, 8000))
    atoms, allowed, actions = parser.examples(train)
    parser.choose_features(atoms, actions.numpy() > 0)
    schedule: dict[str, Any] = {"steps": 1600, "learning_rate": 0.03}
    parser.learn(atoms, allowed, actions, report=report, **schedule)
    description = "A greedy arc-standard parser that is linear in indicator features, as MaltParser."
    return Trained(parser, description, [EWT], sizes | schedule, _test, f"{SCORING} {TAGS}")


def feedforward(report: Report) -> Trained:
    train = ewt("train")
    sizes: dict[str, Any] = {"word_size": 32, "tag_size": 16, "units": 200}
    with seeded(0):
        parser = FeedForwardParser(**sizes, **vocabularies(train, 5000))
    schedule: dict[str, Any] = {"steps": 3200, "learning_rate": 0.005, "weight_decay": 0.05}
    parser.learn(*parser.examples(train), bfloat16=True, report=report, **schedule)
    description = "A greedy arc-standard parser with one hidden layer, as Chen and Manning's."
    return Trained(parser, description, [EWT], sizes | schedule, _test, f"{SCORING} {TAGS}")


def counts(report: Report) -> Trained:
    about = "Counts over the arcs of the EWT training set. They are facts about the data, not a predictor."
    train = ewt("train")
    counted = replace(census(train), fingerprints=fingerprints(tree.words for tree in train))
    return Trained(counted, about, [EWT], {"split": "train"}, lambda c: {"Sentences": c.sentences})


def word_vectors(train: list[Tree], commonest: int = 30_000) -> tuple[list[str], Floats]:
    """The bundled vectors of the treebank's words and the commonest others, standardised."""
    vectors = models.load("vectors")
    seen = {word.lower() for tree in train for word in tree.words}
    rows = [i for i, word in enumerate(vectors.words) if i < commonest or word in seen]
    x = vectors.matrix[rows] / np.linalg.norm(vectors.matrix[rows], axis=1, keepdims=True)
    return [vectors.words[i] for i in rows], (x - x.mean(0)) / x.std(0)


def irregular_forms() -> list[tuple[str, str, str]]:
    """(word, part of speech, lemma) for forms such as "swam". No rule gives them, and the treebank lacks many."""
    lines = example("syntax/irregular.tsv").read_text(encoding="utf-8").splitlines()[1:]
    return [(word, tag, lemma) for tag, lemma, *words in map(str.split, lines) for word in (lemma, *words)]


def _test(parser: Parser, *, tagger: bool = False) -> dict[str, float]:
    test = parser.evaluate(ewt("test"))
    scores = {"LAS": test.accuracy.las, "UAS": test.accuracy.uas}
    fields = {"Part of speech": "tags", "Features": "features", "Lemma": "lemmas"}
    for name, field in fields.items() if tagger else ():
        ours, right = ([x for t in trees for x in getattr(t, field)] for trees in (test.parsed, test.gold))
        scores[f"{name} accuracy"] = 100 * float(np.mean(np.array(ours) == np.array(right)))
    return scores

"""Training the BiLSTM parser and tagger on a treebank in any language."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, nll_loss

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore, part
from nlpviz.io.files import Source
from nlpviz.nn.batches import shuffled_by_length
from nlpviz.nn.training import fit, seeded
from nlpviz.syntax.actions import Floats, Integers
from nlpviz.syntax.bilstm import BiLSTMParser, places
from nlpviz.syntax.encoder import common_features
from nlpviz.syntax.lemmas import learn_rules
from nlpviz.syntax.parser import action_loss, label_sets
from nlpviz.syntax.splitter import learn_splitter
from nlpviz.syntax.treebank import read_treebank
from nlpviz.syntax.trees import BLANK, MAX_WORDS, Tree, with_heads
from nlpviz.text.repeats import fingerprint, fingerprints, first_places

PADDING = -100  # the target that torch's losses skip
MAX_LABELS, MAX_TAGS = 500, 1000
BATCH_WORDS = 400


class Example(NamedTuple):
    numbers: Tensor  # (position, 1 + spelling features)
    targets: Tensor  # (position, 2): each word's tag and head
    places: Integers  # (step, 3)
    allowed: Tensor  # (step, action)
    actions: Tensor  # (step,)


def train_parser(
    path: Source | Sequence[Tree], *, steps: int = 400, seed: int = 0, report: Report = ignore
) -> BiLSTMParser:
    """A small parser and tagger, from a CoNLL-U file or its trees. `.held_out` scores it on unseen ones."""
    trees = read_treebank(path, report=part(report, 0, 0)) if isinstance(path, Source) else path
    report(Progress(0, "Reading the trees"))
    train, test = split(trees)
    order = np.random.default_rng(seed).permutation(len(train))
    reached = np.cumsum([len(train[i]) for i in order]) <= max(steps * BATCH_WORDS, MAX_WORDS)
    train = [train[i] for i in order[reached]]
    parser = untrained(train, units=64, layers=2, least=2, seed=seed, report=report)
    fit_parser(parser, train, test, steps=steps, words=BATCH_WORDS, rate=0.012, seed=seed, report=report)
    parser.settings["splitter"] = learn_splitter(train, part(report, 1, 1))
    parser.settings["learnt"] = fingerprints(tree.words for tree in train)
    parser.held_out = parser.evaluate(test, part(report, 1, 1))
    return parser


def split(trees: Sequence[Tree]) -> tuple[list[Tree], list[Tree]]:
    """The trees to learn from, and those held out: a tenth, evenly spread, and at most 100.

    A sentence that is repeated is never on both sides, and is scored only once.
    """
    trees = [tree for tree in with_heads(trees, "Training") if len(tree) <= MAX_WORDS]
    codes = [fingerprint(tree.words) for tree in trees]
    if len(different := first_places(codes)) < 10:
        raise InputError(
            f"Training needs at least 10 different sentences of up to {MAX_WORDS} words, and has {len(different)}."
        )
    every = max(10, math.ceil(len(different) / 100))
    held_out = different[every - 1 :: every]
    tested = {codes[i] for i in held_out}
    train = [tree for tree, code in zip(trees, codes, strict=True) if code not in tested]
    return train, [trees[i] for i in held_out]


def _tags(tree: Tree) -> list[str]:
    classes, features = (column or [BLANK] * len(tree) for column in (tree.tags, tree.features))
    return [f"{name} {values}" for name, values in zip(classes, features, strict=True)]


def untrained(
    trees: Sequence[Tree],
    *,
    units: int,
    layers: int,
    least: int,
    vectors: tuple[list[str], Floats] | None = None,
    forms: Sequence[tuple[str, str, str]] = (),  # further examples of (word, tag, lemma)
    seed: int = 0,
    report: Report = ignore,
) -> BiLSTMParser:
    """A parser with the treebank's labels and lemma rules, and its spellings and tags seen `least` times."""
    labels = label_sets(trees)
    if (count := len(labels["labels"]) + len(labels["root_labels"])) > MAX_LABELS:
        raise InputError(f"The treebank has {count:,} arc labels, and the limit is {MAX_LABELS}.")
    words, matrix = vectors or ([], np.zeros((0, 0), np.float32))
    tagged = [pair for t in trees if t.lemmas for pair in zip(t.words, _tags(t), t.lemmas, strict=True)]
    tags = Counter(tag for tree in trees for tag in _tags(tree))
    report(Progress(0, "Counting spellings"))
    spellings = common_features((word for tree in trees for word in tree.words), least=least)
    report(Progress(0, "Learning lemmas"))
    lemmas = learn_rules(example for example in [*tagged, *forms] if example[2] != BLANK)
    report(Progress(0, "Building the network"))
    with seeded(seed):
        parser = BiLSTMParser(
            clues=spellings,
            words=words,
            tags=[tag for tag, count in tags.most_common(MAX_TAGS) if count >= least] or list(tags),
            lemmas=lemmas,
            vector_size=matrix.shape[1],
            units=units,
            layers=layers,
            **labels,
        )
    parser.encoder.vectors[1:] = torch.from_numpy(16 * matrix).round().clamp(-127, 127)
    return parser


def fit_parser(
    parser: BiLSTMParser,
    train: Sequence[Tree],
    dev: Sequence[Tree],
    *,
    steps: int,
    words: int,
    rate: float,
    seed: int = 0,
    checkpoint: Path | None = None,
    report: Report = ignore,
) -> None:
    """Descend the sum of three cross-entropies: of the actions, the tags and the head guesses."""
    tag_number = {tag: i for i, tag in enumerate(parser.settings["tags"])}
    generator, random = torch.Generator().manual_seed(seed), np.random.default_rng(seed)
    examples: dict[int, Example] = {}  # made when first needed, so that learning starts at once

    def example(tree: Tree) -> Example:
        configurations, actions = parser.oracle_examples(tree)
        targets = zip([tag_number.get(tag, PADDING) for tag in _tags(tree)], tree.heads, strict=True)
        return Example(
            parser.encoder.numbers([tree.words])[:, 0],
            torch.tensor([(PADDING, PADDING), *targets]),
            places(configurations),
            torch.from_numpy(parser.actions.allowed(configurations)),
            torch.tensor(actions),
        )

    def batches() -> Iterator[list[Example]]:
        lengths = np.array([len(tree) for tree in train])

        def order() -> np.ndarray:  # only roughly by length, so that batches differ between epochs
            return np.argsort(lengths * random.uniform(0.9, 1.1, len(train)))

        with_root = (lengths + 1).tolist()
        for rows in shuffled_by_length(with_root, tokens=words, random=random, order=order):
            examples.update({row: example(train[row]) for row in rows if row not in examples})
            yield [examples[row] for row in rows]

    def loss(batch: list[Example]) -> Tensor:
        numbers, targets, at, allowed, actions = map(list, zip(*batch, strict=True))
        lengths = torch.tensor([len(each) - 1 for each in numbers])
        encoded = parser.encode(torch.nn.utils.rnn.pad_sequence(numbers), lengths, generator)
        tags, heads = torch.nn.utils.rnn.pad_sequence(targets, padding_value=PADDING).unbind(-1)
        rows = np.repeat(range(len(batch)), [len(each) for each in actions])
        scores = parser(encoded, rows, np.concatenate(at))
        return (
            2 * action_loss(scores, torch.cat(allowed), torch.cat(actions))  # two for each word
            + cross_entropy(encoded.tags.flatten(0, 1), tags.flatten())
            + nll_loss(encoded.heads.flatten(0, 1), heads.T.flatten())
        )

    def scores() -> dict[str, float]:
        counts = parser.evaluate(dev).accuracy
        return {"UAS": counts.uas, "LAS": counts.las}

    fit(
        parser,
        batches(),
        loss,
        steps=steps,
        learning_rate=rate,
        optimiser="muon",
        weight_decay=0.08,
        bfloat16=True,
        evaluate=scores,
        checkpoint=checkpoint,
        report=report,
    )

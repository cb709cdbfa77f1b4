"""The words round a configuration, which the linear and feed-forward parsers both look at."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import chain, count
from typing import Any

import numpy as np
import torch
from torch import Tensor

from nlpviz.io.models import load
from nlpviz.nn.training import fit
from nlpviz.syntax.actions import Floats, Integers, Scorer
from nlpviz.syntax.parser import Parser, Sentences, action_loss, label_sets
from nlpviz.syntax.trees import Tree
from nlpviz.textbook.arc_standard import Configuration

# Chen and Manning's 18 places. lc₁(s₁) is s₁'s leftmost dependant, rc₂(s₁) its second rightmost.
CHILDREN = ("lc₁({})", "rc₁({})", "lc₂({})", "rc₂({})", "lc₁(lc₁({}))", "rc₁(rc₁({}))")
PLACES = (
    *("s₁", "s₂", "s₃", "b₁", "b₂", "b₃"),
    *(child.format(head) for head in ("s₁", "s₂") for child in CHILDREN),
)
# A configuration is described by these atoms, each a number in its own vocabulary.
ATOMS = (
    *(f"{place}.word" for place in PLACES),
    *(f"{place}.tag" for place in PLACES),
    *(f"{place}.form" for place in PLACES[:6]),  # the tag with its features
    *(f"{place}.label" for place in PLACES[6:]),
    "distance",  # from s₂ to s₁, up to 6
)
EMPTY = -1  # a place with no word; as an index, it finds the NONE that ends a sentence's list
SPECIAL = ("none", "ROOT", "unknown")  # the first entries of every vocabulary
NONE, ROOT_ENTRY, UNKNOWN = range(len(SPECIAL))


def context(c: Configuration) -> list[int]:
    """The word at each of `PLACES`, or EMPTY."""
    left: dict[int, list[int]] = {}
    right: dict[int, list[int]] = {}
    for head, dependant, _ in c.arcs:  # the outermost dependants were attached last
        (left if dependant < head else right).setdefault(head, []).append(dependant)
    blank = [EMPTY] * 3
    s3, s2, s1 = (*blank, *c.stack)[-3:]
    words = [s1, s2, s3, *(*c.buffer[:3], *blank)[:3]]
    for head in (s1, s2):
        *_, lc2, lc1 = blank + left.get(head, [])
        *_, rc2, rc1 = blank + right.get(head, [])
        words += lc1, rc1, lc2, rc2, left.get(lc1, blank)[-1], right.get(rc1, blank)[-1]
    return words


def columns(tree: Tree) -> dict[str, list[str]]:
    forms = [f"{tag} {features}" for tag, features in zip(tree.tags, tree.features, strict=True)]
    return {"word": [word.lower() for word in tree.words], "tag": tree.tags, "form": forms}


def vocabularies(trees: Sequence[Tree], words: int) -> dict[str, Any]:
    """The settings that every `ContextParser` takes from its treebank."""
    counts: dict[str, Counter[str]] = {"word": Counter(), "tag": Counter(), "form": Counter()}
    for tree in trees:
        for name, values in columns(tree).items():
            counts[name].update(values)
    known = {name: [v for v, n in c.most_common(words) if n > 1] for name, c in counts.items()}
    return {"known": known, **label_sets(trees)}


class ContextParser(Parser):
    """A parser whose `forward` scores rows of `ATOMS`. Its tags are the default parser's."""

    def __init__(self, *, known: dict[str, list[str]], **settings: Any) -> None:
        super().__init__(known=known, **settings)
        known = known | {"label": settings["labels"]}
        self.names = {kind: [*SPECIAL, *values] for kind, values in known.items()}
        self.number = {
            kind: {value: i for i, value in enumerate(values, len(SPECIAL))} for kind, values in known.items()
        }

    def describer(self, tree: Tree) -> Callable[[Configuration], list[int]]:
        """A function from a configuration of this sentence to its `ATOMS`."""
        word, tag, form = (
            [ROOT_ENTRY, *(self.number[kind].get(value, UNKNOWN) for value in values), NONE]
            for kind, values in columns(tree).items()
        )

        def describe(c: Configuration) -> list[int]:
            at, labels = context(c), {dependant: label for _, dependant, label in c.arcs}
            return [
                *[word[i] for i in at],
                *[tag[i] for i in at],
                *[form[i] for i in at[:6]],
                *[self.number["label"].get(labels.get(i, ""), NONE) for i in at[6:]],
                min(abs(at[0] - at[1]), 6) if at[1] > 0 else 0,
            ]

        return describe

    def inputs(self, atoms: Integers) -> Tensor:
        """What `forward` takes."""
        return torch.from_numpy(atoms)

    def tag(self, sentences: Sentences) -> tuple[list[Tree], Scorer]:
        trees, _ = load("parser").tag(sentences)
        describers = [self.describer(tree) for tree in trees]

        def score(rows: list[int], configurations: list[Configuration]) -> Floats:
            atoms = [describers[row](c) for row, c in zip(rows, configurations, strict=True)]
            return self(self.inputs(np.array(atoms))).numpy()

        return trees, score

    def looks_at(self, c: Configuration) -> dict[str, int]:
        return {place: word for place, word in zip(PLACES, context(c), strict=True) if word != EMPTY}

    def examples(self, trees: Sequence[Tree]) -> tuple[Integers, Tensor, Tensor]:
        """The atoms, legal actions and right action of every step of the oracle."""
        atoms, allowed, actions = [], [], []
        for tree in trees:
            configurations, right = self.oracle_examples(tree)
            atoms.append(np.array(list(map(self.describer(tree), configurations))))
            allowed.append(self.actions.allowed(configurations))
            actions += right
        return np.vstack(atoms), torch.from_numpy(np.vstack(allowed)), torch.tensor(actions)

    def learn(self, atoms: Integers, allowed: Tensor, actions: Tensor, **schedule: Any) -> None:
        """Descend the loss of the oracle's actions, in shuffled batches of its steps."""
        inputs, generator = self.inputs(atoms), torch.Generator().manual_seed(0)

        def loss(rows: Tensor) -> Tensor:
            return action_loss(self(inputs[rows], generator), allowed[rows], actions[rows])

        epochs = (torch.randperm(len(actions), generator=generator).split(1024) for _ in count())
        fit(self, chain.from_iterable(epochs), loss, **schedule)

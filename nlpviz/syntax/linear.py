"""A linear parser on indicator features, as MaltParser (Nivre, Hall and Nilsson, 2006).

A feature is a fact such as "s₁.tag = NOUN and s₂.word = the". An action's score is the sum of
the weights of the features that hold.
"""

import re
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from nlpviz.syntax.actions import Integers
from nlpviz.syntax.context import ATOMS, ContextParser
from nlpviz.syntax.trees import Tree
from nlpviz.textbook.arc_standard import MOVES, Configuration

# Each template joins up to three atoms. The first group also tells labels apart.
FOR_LABELS = """
    s₁.word; s₂.word; s₁.form; s₂.form; s₁.tag s₂.tag; s₃.tag; b₁.tag; distance
    lc₁(s₁).word; lc₁(s₂).word; lc₂(s₁).word; lc₁(s₁).label; rc₁(s₁).label; lc₂(s₁).label
    lc₁(s₂).label; rc₁(s₂).label; lc₂(s₂).label; s₂.tag lc₁(s₁).label; s₁.tag lc₁(s₁).label"""
FOR_MOVES = """
    b₁.word; b₂.word; b₁.form; b₂.form; s₁.tag b₁.tag; s₁.form s₂.form; s₁.form b₁.form
    s₁.word s₂.tag; s₁.tag s₂.word; s₁.word s₂.word; s₁.word b₁.tag; s₁.tag b₁.word
    s₁.word b₁.word; s₂.word lc₁(s₁).word; s₂.tag lc₁(s₁).word; s₂.tag s₁.tag b₁.tag
    s₂.tag s₁.tag b₁.word; s₂.word s₁.tag b₁.tag; s₃.tag s₂.tag s₁.tag; s₁.tag b₁.tag b₂.tag
    s₁.tag b₁.word b₂.tag; b₁.tag b₂.tag b₃.tag; s₁.tag b₁.tag b₂.form; s₂.tag s₁.tag distance
    s₂.tag s₁.tag lc₁(s₁).label; s₂.tag s₁.tag rc₁(s₁).label; s₂.tag s₁.tag lc₁(s₂).label
    s₂.tag s₁.tag rc₁(s₂).label; s₁.tag lc₁(s₁).label lc₂(s₁).label; s₁.tag lc₁(s₁).label b₁.tag
    s₂.tag lc₁(s₂).label lc₂(s₂).label; s₁.tag lc₁(s₁).label lc₁(s₂).label"""
TEMPLATES = [each.split() for each in re.split(r"[;\n]", (FOR_LABELS + FOR_MOVES).strip())]
LABELLING = len(re.findall(r"[;\n]", FOR_LABELS))


def keys(atoms: Integers) -> Integers:
    """(configuration, template): a number that names the feature, 16 bits for each part."""
    found = np.zeros((len(atoms), len(TEMPLATES)), np.int64)
    for t, template in enumerate(TEMPLATES):
        parts = [atoms[:, ATOMS.index(atom)] << 16 * i for i, atom in enumerate(template)]
        found[:, t] = sum(parts, np.int64(t << 48))
    return found


class LinearParser(ContextParser):
    """Every feature has a weight for each move; the commonest have one for each label too."""

    kind = "linear-parser"
    features: Tensor  # their keys, in order
    label_rows: Tensor  # for no feature and then each feature: its row of label weights, or 0

    def __init__(self, *, size: int, labelled: int, **settings: Any) -> None:
        super().__init__(size=size, labelled=labelled, **settings)
        self.register_buffer("features", torch.zeros(size, dtype=torch.int64))
        self.register_buffer("label_rows", torch.zeros(size + 1, dtype=torch.int16))
        self.moves = nn.EmbeddingBag(size + 1, len(MOVES), mode="sum", padding_idx=0)
        self.labels = nn.EmbeddingBag(labelled + 1, len(self.actions), mode="sum", padding_idx=0)
        nn.init.zeros_(self.moves.weight)
        nn.init.zeros_(self.labels.weight)

    def choose_features(self, atoms: Integers, makes_arc: NDArray[np.bool_]) -> None:
        """Keep the commonest features, and give labels to those that hold at the most arcs."""
        found, counts = np.unique(keys(atoms), return_counts=True)
        commonest = np.argsort(-counts, kind="stable")[: len(self.features)]
        self.features[:] = torch.from_numpy(np.sort(found[commonest]))
        at_arcs = self.inputs(atoms[makes_arc])[:, :LABELLING].flatten()
        rows = at_arcs.bincount(minlength=len(self.label_rows))[1:].topk(self.settings["labelled"])
        self.label_rows[rows.indices + 1] = torch.arange(1, len(rows.indices) + 1).short()

    def inputs(self, atoms: Integers) -> Tensor:
        """(configuration, template): the feature that holds, counted from 1; 0 if it is new."""
        known, wanted = self.features.numpy(), keys(atoms)
        rows = np.searchsorted(known, wanted) % len(known)
        return torch.from_numpy(np.where(known[rows] == wanted, rows + 1, 0))

    def forward(self, features: Tensor, generator: torch.Generator | None = None) -> Tensor:
        """(configuration, action) scores: w · φ, where φ is 1 at `features` and 0 elsewhere."""
        if generator is not None:  # hide features at random, so that none is relied on alone
            features = features * (torch.rand(features.shape, generator=generator) >= 0.1)
        by_label = self.labels(self.label_rows[features[:, :LABELLING]].long())
        return self.moves(features)[:, self.actions.moves] + by_label

    def evidence(self, tree: Tree, c: Configuration, action: int, rival: int) -> list[tuple[str, float]]:
        atoms = self.describer(tree)(c)
        weights = self(self.inputs(np.array([atoms]))[0].diag())  # a row for each feature alone
        margins = (weights[:, action] - weights[:, rival]).tolist()

        def fact(atom: str) -> str:
            number, kind = atoms[ATOMS.index(atom)], atom.rpartition(".")[2]
            return f"{atom} = {self.names[kind][number] if kind in self.names else number}"

        facts = (" ∧ ".join(map(fact, template)) for template in TEMPLATES)
        return sorted(zip(facts, margins, strict=True), key=lambda pair: -pair[1])

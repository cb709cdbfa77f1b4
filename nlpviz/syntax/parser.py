"""What every parser does. A kind of parser differs only in how it scores a configuration."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.nn.batches import by_length
from nlpviz.nn.training import StoredModule
from nlpviz.syntax.actions import Actions, Scorer, decisions, parse_greedily
from nlpviz.syntax.oracle import check_length, oracle
from nlpviz.syntax.system import Configuration
from nlpviz.syntax.traces import Decisions, Step
from nlpviz.syntax.trees import Tree

Sentences = Sequence[Sequence[str]]


class Reading(NamedTuple):
    trees: list[Tree]  # tagged, with no arcs yet
    score: Scorer


class Parser(StoredModule):
    def __init__(self, *, labels: list[str], root_labels: list[str], **settings: Any) -> None:
        super().__init__(labels=labels, root_labels=root_labels, **settings)
        self.actions = Actions(labels, root_labels)

    def read(self, sentences: Sentences) -> Reading:
        """Tag a batch of sentences, and get ready to score their configurations."""
        raise NotImplementedError

    def looks_at(self, c: Configuration) -> dict[str, int]:
        """The words that the score of `c` is computed from, by their places."""
        raise NotImplementedError

    def evidence(self, tree: Tree, c: Configuration, action: int, rival: int) -> list[tuple[str, float]]:
        """Named terms that sum to one action's lead over another, largest first, if there are any."""
        return []

    @torch.inference_mode()
    def parse(self, sentences: Sentences, report: Report = ignore) -> list[Tree]:
        """A tree for each list of words, with its tags, features and lemmas."""
        _check(sentences)
        trees = [Tree([], [], []) for _ in sentences]
        done = 0
        for rows in by_length([len(words) for words in sentences], tokens=2000):
            report(Progress(done / len(trees), f"Parsed {done:,} of {len(trees):,} sentences"))
            tagged, score = self.read([sentences[row] for row in rows])
            final = parse_greedily(score, self.actions, [len(tree) for tree in tagged])
            for row, tree, c in zip(rows, tagged, final, strict=True):
                trees[row] = tree.with_arcs(c.arcs)
            done += len(rows)
        return trees

    @torch.inference_mode()
    def decide(self, words: Sequence[str], forced: Mapping[int, str] | None = None) -> Decisions:
        """One sentence's parse, step by step. `forced={3: "SHIFT"}` overrules the third step."""
        _check([words])
        if not words:
            raise InputError("There are no words to parse.")
        [tagged], score = self.read([words])
        made = list(decisions(score, self.actions, len(words), forced or {}))
        steps = tuple(Step._make(self.actions.names[action] + after) for _, _, action, after in made)
        moves, evidence = self.actions.moves, []
        for c, p, action, _ in made:
            others = np.where(moves == moves[action], 0, p)
            evidence.append(self.evidence(tagged, c, action, int(others.argmax())) if others.any() else [])
        return Decisions(
            tagged.with_arcs(steps[-1].arcs),
            steps,
            self.actions.names,
            np.stack([p for _, p, _, _ in made]),
            tuple(self.looks_at(before) for before, *_ in made),
            tuple(evidence),
            frozenset(step for step in forced or {} if 1 <= step <= len(steps)),
        )

    @torch.inference_mode()
    def log_probabilities(self, trees: Sequence[Tree]) -> list[float]:
        """For trees over the same words: Σ log P(action) along the oracle's way to each."""
        known = {*self.settings["labels"], *self.settings["root_labels"]}
        if unknown := {label for tree in trees for label in tree.labels} - known:
            raise InputError(
                f"This parser never learnt the label “{min(unknown)}”, so it cannot judge these trees."
            )
        _, score = self.read([trees[0].words])
        found = []
        for configurations, actions in map(self.lessons, trees):
            scores = torch.from_numpy(score([0] * len(actions), configurations))
            allowed = torch.from_numpy(self.actions.allowed(configurations))
            found.append(-len(actions) * action_loss(scores, allowed, torch.tensor(actions)).item())
        return found

    def lessons(self, tree: Tree) -> tuple[list[Configuration], list[int]]:
        """What there is to learn from a tree: each of the oracle's configurations and actions."""
        steps = list(oracle(tree))
        number = self.actions.number
        return [c for c, *_ in steps], [number[move, label] for _, move, label, _ in steps]


def action_loss(scores: Tensor, allowed: Tensor, gold: Tensor) -> Tensor:
    """−log P(the oracle's action), with the softmax over the legal actions."""
    return functional.cross_entropy(scores.float().masked_fill(~allowed, -torch.inf), gold)


def label_sets(trees: Sequence[Tree]) -> dict[str, Any]:
    """A parser's `labels` and `root_labels`."""
    seen = {(head == 0, label) for tree in trees for head, _, label in tree.arcs}
    return {
        "labels": sorted(label for root, label in seen if not root) or ["dep"],
        "root_labels": sorted(label for root, label in seen if root),
    }


def _check(sentences: Sentences) -> None:
    for words in sentences:
        if isinstance(words, str):
            raise InputError("The parser takes each sentence as a list of words, not as a string.")
        check_length(len(words))

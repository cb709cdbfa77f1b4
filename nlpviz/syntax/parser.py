"""What every parser does. A kind of parser differs only in how it scores a configuration."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from operator import itemgetter
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.nn.batches import by_length
from nlpviz.nn.training import StoredModule
from nlpviz.syntax.actions import Actions, Floats, Scorer, parse_greedily
from nlpviz.syntax.evaluation import score_parses
from nlpviz.syntax.splitter import split_like
from nlpviz.syntax.traces import Decisions, Derivation, Evaluation
from nlpviz.syntax.treebank import to_conllu
from nlpviz.syntax.trees import MAX_WORDS, Sentence, Tree, check_length, split_sentences, with_heads
from nlpviz.textbook.arc_standard import Action, Arc, Configuration, derive, is_legal
from nlpviz.textbook.oracle import oracle

Words = Sequence[str] | Sentence  # a gold tree is a Sentence too, and its arcs are not looked at
Sentences = Sequence[Sequence[str]]


class Parser(StoredModule):
    held_out: Evaluation | None = None  # set by `train_parser`, and not saved

    def __init__(self, *, labels: list[str], root_labels: list[str], **settings: Any) -> None:
        super().__init__(labels=labels, root_labels=root_labels, **settings)
        self.actions = Actions(labels, root_labels)

    def tag(self, sentences: Sentences) -> tuple[list[Tree], Scorer]:
        """A batch of sentences as tagged trees with no arcs yet, and what scores their configurations."""
        raise NotImplementedError

    def looks_at(self, c: Configuration) -> dict[str, int]:
        """The words that the score of `c` is computed from, by their places."""
        raise NotImplementedError

    def evidence(self, tree: Tree, c: Configuration, action: int, rival: int) -> list[tuple[str, float]]:
        """Named terms that sum to one action's lead over another, largest first, if there are any."""
        return []

    def split(self, text: str) -> list[Sentence]:
        """A text's sentences, with words cut as in this parser's treebank. The bundled parsers cut English."""
        splitter = self.settings.get("splitter")
        return split_like(splitter, text) if splitter else split_sentences(text)

    @torch.inference_mode()
    def parse(self, sentences: Sequence[Words], report: Report = ignore) -> list[Tree]:
        """A tree for each sentence or list of words, with its tags, features and lemmas."""
        words = [_words(sentence) for sentence in sentences]
        trees, done = [Tree([], [], []) for _ in words], 0
        for rows in by_length([len(each) for each in words], tokens=2000):
            report(Progress(done / len(trees), f"Parsed {done:,} of {len(trees):,} sentences"))
            tagged, score = self.tag([words[row] for row in rows])
            final = parse_greedily(score, self.actions, [len(tree) for tree in tagged])
            for row, tree, c in zip(rows, tagged, final, strict=True):
                trees[row] = _finished(tree, c.arcs, sentences[row])
            done += len(rows)
        return trees

    @torch.inference_mode()
    def decide(self, words: Words, forced: Mapping[int, str] | None = None) -> Decisions:
        """One sentence's parse, step by step. `forced={3: "SHIFT"}` overrules the third step."""
        if not words:
            raise InputError("There are no words to parse.")
        [tagged], score = self.tag([_words(words)])
        actions, forced = self.actions, forced or {}
        probabilities, looked_at, evidence = list[Floats](), [], []

        def choose(c: Configuration) -> Action:
            scores, step = score([0], [c]), len(probabilities) + 1
            p = actions.probabilities(scores, [c])
            if step in forced and not is_legal(c, forced[step]):
                raise InputError(f"{forced[step]} is not a legal move at step {step}.")
            action = actions.best_with(forced[step], scores[0], c) if step in forced else actions.best(p)[0]
            rivals = np.where(actions.moves == actions.moves[action], 0, p[0])  # the other moves' actions
            probabilities.append(p[0])
            looked_at.append(self.looks_at(c))
            evidence.append(self.evidence(tagged, c, action, int(rivals.argmax())) if rivals.any() else [])
            return actions.names[action]

        steps = derive(len(words), choose)
        tree = _finished(tagged, steps[-1].arcs, words)
        made = frozenset(step for step in forced if 1 <= step <= len(steps))
        return Decisions(tree, steps, actions.names, np.stack(probabilities), looked_at, evidence, made)

    def parse_treebank(self, trees: Sequence[Tree], report: Report = ignore) -> list[Tree]:
        """A parse for each sentence, in order. One of over 600 words keeps its place, with no heads."""
        check_length(min(map(len, trees), default=0))
        parsed = iter(self.parse([tree for tree in trees if len(tree) <= MAX_WORDS], report))
        return [next(parsed) if len(t) <= MAX_WORDS else replace(t, heads=[], labels=[]) for t in trees]

    def evaluate(self, gold: Sequence[Tree], report: Report = ignore) -> Evaluation:
        """Parse the sentences of a treebank, and score each. It leaves out those with no heads or over 600 words."""
        with_heads(gold, "Scoring")
        return score_parses(self.parse_treebank(gold, report), gold)

    def to_conllu(self, sentences: Sequence[Words], instead: Mapping[int, Tree] | None = None) -> str:
        """The parses as CoNLL-U. `instead={0: tree}` writes that tree for the first sentence."""
        return to_conllu((instead or {}).get(i, tree) for i, tree in enumerate(self.parse(sentences)))

    @torch.inference_mode()
    def log_probabilities(self, trees: Sequence[Tree]) -> list[float]:
        """For trees over the same words: Σ log P(action) along the oracle's way to each."""
        known = {*self.settings["labels"], *self.settings["root_labels"]}
        if unknown := {label for tree in trees for label in tree.labels} - known:
            raise InputError(
                f"This parser never learnt the label “{min(unknown)}”, so it cannot judge these trees."
            )
        _, score = self.tag([trees[0].words])
        found = []
        for configurations, actions in map(self.oracle_examples, trees):
            scores = torch.from_numpy(score([0] * len(actions), configurations))
            allowed = torch.from_numpy(self.actions.allowed(configurations))
            found.append(-len(actions) * action_loss(scores, allowed, torch.tensor(actions)).item())
        return found

    def oracle_examples(self, tree: Tree) -> tuple[list[Configuration], list[int]]:
        """What there is to learn from a tree: each of the oracle's configurations, and its action there."""
        steps = oracle(tree.heads, tree.labels)
        before = list(map(Derivation(tree, steps).after, range(len(steps))))
        return before, [self.actions.number[step.action, step.label] for step in steps]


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


def _words(sentence: Words) -> Sequence[str]:
    if isinstance(sentence, str):
        raise InputError("The parser takes each sentence as a list of words, not as a string.")
    check_length(len(sentence))
    return sentence.words if isinstance(sentence, Sentence) else sentence


def _finished(tagged: Tree, arcs: Sequence[Arc], given: Words) -> Tree:
    """The tree of these arcs, with the name and spacing of the sentence that was given."""
    heads, _, labels = zip(*sorted(arcs, key=itemgetter(1)), strict=True)  # each word is a dependant once
    tree = replace(tagged, heads=list(heads), labels=list(labels))
    if isinstance(given, Sentence):
        return replace(tree, joined=given.joined, contractions=given.contractions, name=given.name)
    return tree

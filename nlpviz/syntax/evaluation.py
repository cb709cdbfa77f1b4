"""Attachment scores, and why a step is right or wrong."""

from collections.abc import Sequence

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.syntax.traces import Accuracy, Comparison, Derivation, Evaluation
from nlpviz.syntax.trees import MAX_WORDS, Tree
from nlpviz.text.repeats import unseen
from nlpviz.textbook.arc_standard import LEFT_ARC, ROOT, SHIFT, SWAP, Configuration


def universal(label: str) -> str:
    """A label without its subtype: "nmod" for "nmod:poss"."""
    return label.partition(":")[0]


def attachment_scores(parsed: Sequence[Tree], gold: Sequence[Tree]) -> Accuracy:
    """UAS and LAS by the rules of the CoNLL 2018 shared task, on the same words."""
    if not all(tree.heads for tree in (*parsed, *gold) if tree.words):
        raise InputError("Scoring needs sentences with heads, and some of these have none.")
    if [tree.words for tree in parsed] != [tree.words for tree in gold] or not any(gold):
        raise InputError("The parsed and the gold sentences must have the same words.")
    labels = [
        universal(label) == universal(right_label)
        for ours, right in zip(parsed, gold, strict=True)
        for (head, _, label), (right_head, _, right_label) in zip(ours.arcs, right.arcs, strict=True)
        if head == right_head
    ]
    return Accuracy(sum(map(len, gold)), len(labels), sum(labels))


def score_parses(parsed: Sequence[Tree], gold: Sequence[Tree], report: Report = ignore) -> Evaluation:
    """The scores of each sentence that has heads on both sides."""
    if len(parsed) != len(gold):
        raise InputError(f"There are {len(parsed):,} parsed sentences, and {len(gold):,} gold ones.")
    places, scores = [i for i, tree in enumerate(gold) if tree.heads and parsed[i].heads], []
    if not places:
        raise InputError(f"Scoring needs sentences with heads, of up to {MAX_WORDS} words.")
    for i in places:
        if i % 2000 == 0:
            report(Progress(i / len(gold), f"{i:,} of {len(gold):,} sentences"))
        scores.append(attachment_scores([parsed[i]], [gold[i]]))
    return Evaluation([i + 1 for i in places], [gold[i] for i in places], [parsed[i] for i in places], scores)


def on_unseen(found: Evaluation, learnt: str) -> tuple[int, Accuracy | None]:
    """How many scored sentences are among a parser's training `fingerprints`, and its accuracy on the others."""
    new = [found.scores[i] for i in unseen((tree.words for tree in found.gold), learnt)]
    return len(found.scores) - len(new), Accuracy(*map(sum, zip(*new, strict=True))) if new else None


def compare_parse(derivation: Derivation, gold: Tree) -> Comparison:
    """The wrong arcs, and the first step after which the gold tree was out of reach."""
    counts = attachment_scores([derivation.tree], [gold])
    pairs = list(zip(derivation.tree.arcs, gold.arcs, strict=True))
    heads = frozenset(ours[1] for ours, right in pairs if ours[0] != right[0])
    labels = frozenset(ours[1] for ours, right in pairs if universal(ours[2]) != universal(right[2]))
    step, reason = (first_mistake(derivation, gold) if heads or labels else None) or (None, "")
    return Comparison(derivation, gold, counts, heads, labels - heads, step, reason)


def first_mistake(derivation: Derivation, gold: Tree) -> tuple[int, str] | None:
    """The first wrong step, counted from 1, and why it is wrong."""
    for i, step in enumerate(derivation):
        if reason := mistake(gold, derivation.after(i), step.action, step.label):
            return i + 1, reason
    return None


def mistake(gold: Tree, c: Configuration, move: str, label: str = "") -> str | None:
    """Why a legal move is wrong, when all the moves before it were right. None if it is right.

    Several moves can be right: a LEFT-ARC can often wait until s₁ has its right dependants.
    """
    name = ["ROOT", *(f"“{word}”" for word in gold.words)]
    head = [-1, *gold.heads]
    s1 = c.stack[-1]

    def waiting(word: int) -> list[int]:
        return [other for other in (*c.stack[1:], *c.buffer) if head[other] == word]

    if move in (SHIFT, SWAP) and not gold.is_projective:
        return None  # many orders of shifts and swaps build such a tree, so only arcs are judged
    if move == SWAP:
        return "No arcs cross in this tree, so nothing needs swapping."
    if move == SHIFT:
        # Once buried, s₁ comes back to the top only by taking a dependant from the buffer.
        if s1 == ROOT or any(word in c.buffer for word in waiting(s1)):
            return None
        if waiting(s1):
            return f"SHIFT buries {name[s1]} before it has collected {name[waiting(s1)[-1]]}."
        if head[s1] in c.buffer:
            return None
        return f"SHIFT buries {name[s1]}, which is complete and belongs to {name[head[s1]]}."
    s2 = c.stack[-2]
    h, d = (s1, s2) if move == LEFT_ARC else (s2, s1)
    if head[d] != h:
        return f"The head of {name[d]} is {name[head[d]]}, not {name[h]}."
    if waiting(d):
        return f"The arc is right but too early: {name[d]} must first collect {name[waiting(d)[0]]}."
    if label and universal(label) != universal(gold.labels[d - 1]):
        return f"The head of {name[d]} is right, but its label is {gold.labels[d - 1]}, not {label}."
    return None

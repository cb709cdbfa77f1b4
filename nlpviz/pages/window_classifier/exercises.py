"""Exercises on softmax, its loss and gradient, and entity scores."""

from random import Random

import numpy as np

from nlpviz.course.exercises import Kind, Problem
from nlpviz.course.guides import Settings
from nlpviz.networks.entities import entities, iob2, score_tags
from nlpviz.networks.notation import number
from nlpviz.networks.softmax import SoftmaxLoss, softmax_loss, write_scores
from nlpviz.networks.traces import Entity

CLASSES = ("person", "place", "firm")
NAMES = {
    "PER": ("Anna Berg", "Tom Harris", "Lucy Clark", "Omar", "Maria", "Ivan"),
    "LOC": ("New York", "Hong Kong", "Costa Rica", "Oslo", "Kenya", "Lima"),
    "ORG": ("World Bank", "Bell Labs", "Air France", "Nokia", "Sony", "Fiat"),
}
TEMPLATES = ("PER left ORG for ORG in LOC", "PER met PER of ORG in LOC", "ORG sent PER from LOC to LOC")


def _scores(random: Random) -> tuple[SoftmaxLoss, str, str, Settings]:
    """A small softmax; the question and the working as far as its probabilities; and its view."""
    while True:
        scores, T = random.sample(range(-2, 5), 3), random.choice((0.5, 1, 2))
        trace = softmax_loss(scores, true := random.choice(CLASSES), temperature=T, classes=CLASSES)
        if trace.probabilities.min() > 0.03:
            break

    def listed(values: np.ndarray, form: str = ".3f") -> str:
        return ", ".join(format(value, form).replace("-", "−") for value in values)

    given = (
        f"A classifier gives these scores $s$ to three classes. The true class is **{true}**.\n\n"
        f"| {' | '.join(CLASSES)} |\n|---|---|---|\n| {' | '.join(map(number, scores))} |\n\n"
        f"It uses a [[softmax]] with the [[temperature]] $T = {T}$, and the [[cross-entropy]] loss $J$ with "
        "natural logarithms."
    )
    z, _, powers, total, y = trace.forward
    working = (
        f"- z = s / T = {listed(z, 'g')}.\n- exp(z) = {listed(powers)}, and their sum is {total[0]:.3f}.\n"
        f"- Divide by the sum: ŷ = {listed(y)}.\n"
    )
    typed = {"classes": ", ".join(CLASSES), "scores": write_scores(scores), "true": true}
    return trace, given, working, {"view": "Softmax", **typed, "temperature": T}


def loss(random: Random) -> Problem:
    trace, given, working, view = _scores(random)
    working += (
        f"- Only the true class counts: J = −ln {trace.probabilities[trace.true]:.4f} = **{trace.loss:.2f}**."
    )
    return Problem(f"{given} What is $J$?", trace.loss, working, view)


def gradient(random: Random) -> Problem:
    trace, given, working, view = _scores(random)
    k = int(random.choice(np.flatnonzero(abs(trace.gradient) > 0.05)))
    answer, t = float(trace.gradient[k]), int(k == trace.true)
    question = (
        f"{given} What is the [[gradient]] $\\partial J / \\partial s$ for the score of **{CLASSES[k]}**?"
    )
    working += (
        f"- The target of {CLASSES[k]} is t = {t}. So ∂J/∂s = (ŷ − t) / T = "
        f"({trace.probabilities[k]:.3f} − {t}) / {trace.temperature:g} = **{f'{answer:.2f}'.replace('-', '−')}**."
    )
    return Problem(question, answer, working, view)


def _guess(random: Random, entity: Entity) -> list[Entity]:
    """What a tagger might make of an entity: the same, nothing, another kind, or only its first word."""
    other_kind = entity._replace(kind=random.choice([kind for kind in NAMES if kind != entity.kind]))
    return random.choice([[entity], [entity], [], [other_kind], [entity._replace(end=entity.start + 1)]])


def entity_scores(random: Random) -> Problem:
    unused = {kind: random.sample(names, 2) for kind, names in NAMES.items()}
    words, spans = list[str](), []
    for slot in random.choice(TEMPLATES).split():
        start = len(words)
        words += unused[slot].pop().split() if slot in NAMES else [slot]
        spans += [Entity(start, len(words), slot)] if slot in NAMES else []
    gold = iob2(spans, len(words))
    while True:
        predicted = iob2([guess for span in spans for guess in _guess(random, span)], len(words))
        scores = score_tags(words, gold, predicted)
        tp, fp, fn = (
            int(n[-1]) for n in (scores.true_positives, scores.false_positives, scores.false_negatives)
        )
        if tp and fp:
            break
    name, answer, formula = random.choice(
        [
            ("precision", scores.precision, f"TP / (TP + FP) = {tp} / {tp + fp}"),
            ("recall", scores.recall, f"TP / (TP + FN) = {tp} / {tp + fn}"),
            ("F1", scores.f1, f"2 TP / (2 TP + FP + FN) = {2 * tp} / {2 * tp + fp + fn}"),
        ]
    )
    rows = [["Word", *words], ["---"] * (len(words) + 1), ["Gold", *gold], ["Tagger", *predicted]]
    question = (
        "Here are a sentence's correct (gold) [[B-, I- and O tags|IOB2 tags]], and a tagger's.\n\n"
        + "\n".join(f"| {' | '.join(row)} |" for row in rows)
        + "\n\nCount whole [[entities]], not words. An entity is right only if its words and its kind are both "
        f"right. What is the tagger's {name}, as a number from 0 to 100?"
    )
    true, found = (
        ", ".join(f"{' '.join(words[start:end])} ({kind})" for start, end, kind in entities(tags))
        for tags in (gold, predicted)
    )
    working = (
        f"- The gold entities: {true}.\n- The tagger's: {found}.\n"
        f"- In both lists: TP = {tp}. Only in the tagger's: FP = {fp}. Only in the gold list: FN = {fn}.\n"
        f"- So {name} = {formula}, which is **{answer[-1]:.1f}** in 100."
    )
    typed = {"words": " ".join(words), "gold": " ".join(gold), "predicted": " ".join(predicted)}
    return Problem(question, float(answer[-1]), working, {"view": "Mistakes", "typed": 1, **typed}, places=1)


EXERCISES = {
    "softmax-loss": Kind("Softmax and cross-entropy", loss),
    "softmax-gradient": Kind("The gradient at the scores", gradient),
    "entity-f1": Kind("Precision, recall and F1", entity_scores),
}

"""One step of skip-gram by hand, on three words in two dimensions."""

from collections.abc import Iterable
from random import Random
from typing import TYPE_CHECKING

import nlpviz
from nlpviz.course.exercises import Kind, Problem
from nlpviz.course.guides import Settings

if TYPE_CHECKING:
    from nlpviz.words.traces import OneUpdate

TEXTS = ("cats chase mice", "birds build nests", "bees make honey", "cows eat grass", "rain feeds rivers")
PREDICTIONS, MOVED = 2, 5  # the figure's steps


def _vector(x: Iterable[float], places: int = 1) -> str:
    return f"({', '.join(f'{entry:z.{places}f}' for entry in x)})".replace("-", "−")


def _step(random: Random, stage: int) -> tuple["OneUpdate", str, Settings]:
    """A step whose scores differ enough to matter; the words that give its numbers; and its view."""
    text, pair, seed = random.choice(TEXTS), random.randrange(6), random.randrange(10_000)
    trace = nlpviz.skip_gram_update(text, pair, dim=2, negatives=2, alpha=1.0, seed=seed)
    scores = trace.softmax.update.scores
    if scores.max() - scores.min() < 0.5:
        return _step(random, stage)
    c, o = trace.ids[[trace.centre, trace.context]]
    rows = "".join(f"\n| {word} | {_vector(u)} |" for word, u in zip(trace.words, trace.U, strict=True))
    given = (
        f"A [[skip-gram]] model knows three words. The [[centre word]] is “{trace.words[c]}”, with the vector "
        f"$v_c$ = {_vector(trace.V[c])}. The observed [[context word]] is “{trace.words[o]}”.\n\n"
        f"| Word | Context vector u |\n|---|---|{rows}\n\n"
    )
    view: Settings = {"view": "One update", "text": text, "pair": pair, "d": 2, "alpha": 1.0, "start": seed}
    return trace, given, {**view, "update.step": stage}


def _softmax_table(trace: "OneUpdate") -> str:
    import numpy as np

    update = trace.softmax.update
    e = np.exp(update.scores)
    rows = "".join(
        f"\n| {word} | {update.scores[w]:z.2f} | {e[w]:.3f} | {update.predictions[w]:.3f} |"
        for w, word in enumerate(trace.words)
    )
    return (
        f"| Word | Score u·v | exp(score) | ŷ |\n|---|---|---|---|{rows}\n\n"
        f"Each ŷ is its exponential divided by the sum of all three, {e.sum():.3f}.\n\n"
    ).replace("| -", "| −")


def probability(random: Random) -> Problem:
    trace, given, view = _step(random, PREDICTIONS)
    c, o = trace.ids[[trace.centre, trace.context]]
    answer = float(trace.softmax.update.predictions[o])
    return Problem(
        f"{given}With a [[softmax]] over all three words, what is P({trace.words[o]} | {trace.words[c]})?",
        answer,
        f"{_softmax_table(trace)}So “{trace.words[o]}” gets {answer:.3f}.",
        view,
    )


def sampled_loss(random: Random) -> Problem:
    import numpy as np

    trace, given, view = _step(random, PREDICTIONS)
    update = trace.sampled.update
    words = [trace.words[w] for w in update.rows]
    right = np.where(update.targets, update.predictions, 1 - update.predictions)
    rows = "".join(
        f"\n| {word} | {'noise' if n else 'observed'} | {update.scores[n]:z.2f} | {update.predictions[n]:.3f} "
        f"| −ln {right[n]:.3f} = {-np.log(right[n]):.3f} |"
        for n, word in enumerate(words)
    ).replace("| -", "| −")
    return Problem(
        f"{given}It trains by [[negative sampling]], and has drawn the noise words “{words[1]}” and “{words[2]}”. "
        "What is the [[loss]] $J$ of this step, summed over the three words? Use natural logarithms.",
        update.loss,
        "The observed word costs −ln σ(score), and a noise word costs −ln(1 − σ(score)).\n\n"
        f"| Word | Role | Score u·v | σ(score) | Cost |\n|---|---|---|---|---|{rows}\n\n"
        f"The costs add up to $J = {update.loss:.3f}$.",
        view,
    )


def centre_update(random: Random) -> Problem:
    trace, given, view = _step(random, MOVED)
    update, c, entry = trace.softmax.update, trace.ids[trace.centre], random.randrange(2)
    old, new, step = trace.V[c], trace.softmax.V[c], update.observed - update.expected
    if min(abs(step[entry]), abs(new[entry])) < 0.1:
        return centre_update(random)
    return Problem(
        rf"{given}Take one step of [[gradient descent]] on $J = -\ln \hat y_o$, where $\hat y_o$ is the probability "
        "of the observed word under a [[softmax]] over all three. The [[learning rate]] is 1. "
        f"What is the {('first', 'second')[entry]} entry of the new $v_c$?",
        float(new[entry]),
        f"{_softmax_table(trace)}The expected context vector is Σ ŷ·u = {_vector(update.expected, 3)}.\n\n"
        f"Observed minus expected is {_vector(update.observed)} − {_vector(update.expected, 3)} = {_vector(step, 3)}."
        f"\n\nSo the new $v_c$ is {_vector(old)} + 1 · {_vector(step, 3)} = {_vector(new, 3)}.",
        view,
    )


EXERCISES = {
    "skip-gram-probability": Kind("A skip-gram probability", probability),
    "negative-sampling-loss": Kind("The loss of negative sampling", sampled_loss),
    "skip-gram-update": Kind("One skip-gram update", centre_update),
}

"""Exercises on a training clip's labels, and on the choice of a threshold."""

from dataclasses import replace
from random import Random

import numpy as np

from nlpviz.course.exercises import Kind, Problem

HOP = 0.04  # seconds from one of the detector's frames to the next


def last_label(random: Random) -> Problem:
    from nlpviz.speech import examples
    from nlpviz.speech.training_clips import LABEL_SECONDS, labels

    phrase, seed = random.choice(examples.PHRASES), random.randint(1, 9999)
    clip = examples.training_clip(phrase, 20, seed)
    words = tuple(replace(word, end=round(word.end, 2)) for word in clip.words)  # as they are printed
    end = max(word.end for word in words if word.score)
    stop = end + LABEL_SECONDS
    if round(100 * stop) % round(100 * HOP) == 0:  # a frame would lie on the very edge
        return last_label(random)
    y = labels(replace(clip, words=words), [phrase], np.arange(0, clip.audio.duration, HOP))
    last = int(np.flatnonzero(y)[-1])
    rows = "".join(f"| {word.text} | {word.start:.2f} | {word.end:.2f} |\n" for word in words)
    return Problem(
        f"A training clip for the [[trigger word]] “{phrase}” holds these words.\n\n"
        f"| Words | Start (s) | End (s) |\n|---|---|---|\n{rows}\n"
        f"[[Frame]] $t$ is at ${HOP}\\, t$ seconds, from $t = 0$. Each run of the label 1 lasts {LABEL_SECONDS} s. "
        "Which is the last frame of the clip that has the label 1?",
        last,
        f"""The label turns to 1 when a trigger word ends. Other words do not count. The last “{phrase}” ends at
        {end:.2f} s, so the label is 1 until ${end:.2f} + {LABEL_SECONDS} = {stop:.2f}$ s.

        That is ${stop:.2f} / {HOP} = {stop / HOP:.2f}$ frames, so the last frame before it is {last}.""",
        {"view": "Training clips", "trigger": phrase, "seed": seed},
    )


def miss_rate(random: Random) -> Problem:
    from nlpviz.speech.error_curves import error_curve

    with_phrase = [n / 100 for n in random.sample(range(31, 100, 2), random.randint(5, 8))]
    without = [n / 100 for n in random.sample(range(10, 90, 2), 6)]  # even, so no two scores are equal
    allowed, curve = random.randint(0, 2), error_curve(with_phrase, without)
    k = int(np.argmax(curve.false_alarms <= allowed))
    threshold, missed = float(curve.thresholds[k]), int(curve.missed[k])
    if not 0 < missed < len(with_phrase):
        return miss_rate(random)

    def listed(scores: list[float]) -> str:
        return ", ".join(f"{score:.2f}" for score in scores)

    limit = ["no [[false alarm]]", "at most one [[false alarm]]", "at most two [[false alarms]]"][allowed]
    return Problem(
        f"""A detector gives each clip one score, and fires if the score is at least the
        [[threshold|detection threshold]].

        - Clips with the [[trigger word]]: {listed(with_phrase)}
        - Clips without it: {listed(without)}

        Choose the lowest threshold, in steps of 0.01, that gives {limit}. What is the [[miss rate]] at that
        threshold, as a fraction of 1?""",
        missed / len(with_phrase),
        f"""From the highest down, the clips without the word score {listed(sorted(without, reverse=True))}. The clip
        with {threshold - 0.01:.2f} must not fire, so the threshold is {threshold:.2f}.

        Clips with the word are missed if they score less: {listed([s for s in with_phrase if s < threshold])}. The miss
        rate is ${missed} / {len(with_phrase)} = {missed / len(with_phrase):.2f}$.""",
        {
            "view": "Errors",
            "clips": "typed",
            "scores-with": listed(with_phrase),
            "scores-without": listed(without),
            "probability": threshold,
        },
    )


EXERCISES = {
    "trigger-label": Kind("Label a training clip", last_label),
    "miss-rate": Kind("Choose a threshold", miss_rate),
}

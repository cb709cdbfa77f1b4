"""Each exercise is solved again from its printed question alone, and its view must hold the answer."""

import itertools
import math
import re

import librosa
import numpy as np
import pytest

import nlpviz
from nlpviz import InputError


def numbers(text):
    return [float(each.replace(",", "")) for each in re.findall(r"\d+(?:,\d{3})*(?:\.\d+)?", text)]


def quoted(text):
    return re.findall("“(.+?)”", text)


def rows(text):
    """The cells of a table, without its heading."""
    return [line.strip("| ").split(" | ") for line in text.splitlines() if line.startswith("|")][2:]


def collapsed(path):
    return re.sub(r"(.)\1+", r"\1", "".join(path)).replace("_", "")


def strongest_bin(question):
    hertz, _, milliseconds, *_ = numbers(question)
    return round(hertz * milliseconds / 1000)


def aliased_tone(question):
    hertz, rate = numbers(question)
    return min(hertz, rate - hertz)


def mel_peak(question):
    bands, *_, band = map(int, numbers(question))
    return librosa.mel_frequencies(bands + 2, fmax=8000, htk=True)[band] / 1000


def ctc_collapse(question):
    return collapsed(re.findall("`(.+?)`", question)[-1].split())


def ctc_alignments(question):
    (target,), (frames,) = quoted(question), numbers(question)
    return sum(collapsed(path) == target for path in itertools.product({"_", *target}, repeat=int(frames)))


def ctc_probability(question):
    y, (target,) = (
        {name.strip("`"): [*map(float, cells)] for name, *cells in rows(question)},
        quoted(question),
    )
    paths = [path for path in itertools.product(y, repeat=3) if collapsed(path) == target]
    return sum(math.prod(y[symbol][t] for t, symbol in enumerate(path)) for path in paths)


def word_error_rate(question):
    def edits(a, b):
        if not a or not b:
            return len(a) + len(b)
        if a[0] == b[0]:
            return edits(a[1:], b[1:])
        return 1 + min(edits(a[1:], b), edits(a, b[1:]), edits(a[1:], b[1:]))

    said, written = (text.split() for text in quoted(question))
    return edits(said, written) / len(said)


def trigger_label(question):
    end = max(round(100 * float(end)) for word, _, end in rows(question) if word == quoted(question)[0])
    return (end + 29) // 4


def miss_rate(question):
    with_word, without = (numbers(line) for line in question.splitlines() if line.startswith("- "))
    allowed = 2 if "most two" in question else 1 if "most one" in question else 0
    return np.mean(np.array(with_word) <= sorted(without)[-1 - allowed])


SOLVERS = {
    solve.__name__.replace("_", "-"): solve
    for solve in (
        strongest_bin, aliased_tone, mel_peak, ctc_collapse, ctc_alignments, ctc_probability, word_error_rate,
        trigger_label, miss_rate,
    )
}  # fmt: skip
ON_SCREEN = {
    "strongest-bin": lambda k: f"The strongest is k = {k},",
    "aliased-tone": lambda hertz: f", {hertz} Hz, at",
    "mel-peak": lambda kilohertz: f"which is {1000 * kilohertz:,.0f} Hz",
    "ctc-collapse": lambda text: f"Collapses to: {text}",
    "ctc-alignments": lambda count: f" = {count}. One is in orange",
    "ctc-probability": lambda p: f"p(target): {p:.3g}",
    "word-error-rate": lambda rate: f"words = {rate:.1%}",
    "trigger-label": lambda t: f" to {t} have the label 1",
    "miss-rate": lambda rate: f" = {rate:.2f}",
}


@pytest.mark.parametrize("kind", nlpviz.exercise_kinds("Speech"))
def test_the_answer_follows_from_the_question_and_is_in_the_view(open_page, kind):
    for seed in range(40):
        problem = nlpviz.exercise(kind, seed)
        assert problem.answer == pytest.approx(SOLVERS[kind](problem.question)), seed
    shown = open_page(problem.page, problem.settings)
    captions = [caption for figure in shown.figures.values() for caption in getattr(figure, "captions", ())]
    assert ON_SCREEN[kind](problem.answer) in " ".join([*shown.notes, *captions])


def test_the_clip_and_the_question_agree_on_the_last_label():
    from nlpviz.speech import examples, training_clips

    for seed in range(100):
        problem = nlpviz.exercise("trigger-label", seed)
        phrase = problem.settings["trigger"]
        clip = examples.training_clip(phrase, 20, problem.settings["seed"])
        assert (
            np.flatnonzero(training_clips.labels(clip, [phrase], np.arange(175) * 0.04))[-1] == problem.answer
        )


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "the blank"),
        ("a 1", "the blank"),
        ("_ 0.5 0.5\na 0.5", "one probability for each frame"),
        ("_ 0.5 0.5\na 0.5 0.4", "frame 2 add up to 0.9"),
        ("_ 2\na -1", "between 0 and 1"),
        ("_ nan\na 1", "between 0 and 1"),
        ("_ half", "Write a symbol"),
        ("_ 1\n_ 1", "two lines"),
        ("_ 1 1\na 0 0", "has probability 0"),
    ],
)
def test_typed_probabilities_are_checked(open_page, typed, message):
    shown = open_page("ctc", {"view": "Lattice", "frames": "typed", "probabilities": typed, "target": "a"})
    assert message in shown.errors[0]


def test_a_probability_of_zero_closes_its_paths():
    frames = nlpviz.as_posteriors({"a": [1, 0.5], "_": [0, 0.5]})
    lattice = nlpviz.align(frames, "a")
    assert lattice.loss == pytest.approx(0) and frames.decode().text() == "a"
    np.testing.assert_allclose(lattice.occupancy(), [[0, 1, 0], [0, 0.5, 0.5]])


@pytest.mark.parametrize("scores", [([], [0.5]), ([0.5], [1.5]), ([math.nan], [0.5])])
def test_typed_scores_are_checked(scores):
    with pytest.raises(InputError):
        nlpviz.error_curve(*scores)

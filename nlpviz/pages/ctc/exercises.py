"""Exercises on collapsing a path, the forward algorithm and the word error rate."""

import itertools
from collections.abc import Iterable, Sequence
from random import Random

import numpy as np

from nlpviz.course.exercises import Kind, Problem
from nlpviz.textbook import ctc

WORDS = ("book", "all", "see", "hello", "tree", "moon", "letter", "off", "bell", "good", "apple", "miss")
TARGETS = ("at", "no", "up", "we", "go", "aa", "oo", "cat", "sun", "see", "too", "all", "eel", "dad", "eye")
HEARD = "three one four one five"  # what the bundled model makes of the page's example
OTHER_DIGITS = ("zero", "two", "six", "seven", "eight", "nine")


def _table(corner: str, rows: Iterable[tuple[str, Sequence[float]]], frames: int) -> str:
    """A Markdown table with a column for each frame."""
    lines = [[corner, *(f"Frame {t + 1}" for t in range(frames))], ["---"] * (frames + 1)]
    lines += [[name, *(f"{value:.4g}" for value in values)] for name, values in rows]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _lattice(y: np.ndarray, symbols: str, target: str) -> tuple[np.ndarray, str]:
    """α as (frame, state), and as a table."""
    states = ctc.with_blanks(np.array([symbols.index(letter) for letter in target]))
    alpha = np.exp(ctc.forward(np.log(y), states))
    return alpha, _table("State", zip((f"`{symbols[k]}`" for k in states), alpha.T, strict=True), len(y))


def collapse(random: Random) -> Problem:
    path = ctc.BLANK * random.randint(0, 1)
    for letter in random.choice(WORDS):
        path += letter * random.choice([1, 1, 2, 3]) + ctc.BLANK * random.choice([0, 0, 1, 2])
        if random.random() < 0.2:  # or the word could be guessed
            path += ctc.BLANK + letter
    merged, text = "".join(symbol for symbol, _ in itertools.groupby(path)), ctc.collapse(path)
    return Problem(
        f"""A [[CTC]] model picks these symbols, one in each [[frame]]. The symbol `_` is the [[blank]].

        `{" ".join(path)}`

        What text does this [[path|CTC path]] give? It need not be a real word.""",
        text,
        f"First merge each run of equal symbols: `{' '.join(merged)}`. Then drop the blanks: `{text}`.",
        {"view": "The blank", "path": path},
    )


def count_alignments(random: Random) -> Problem:
    target = random.choice(TARGETS)
    frames = len(target) + sum(a == b for a, b in itertools.pairwise(target)) + random.randint(1, 3)
    symbols = ctc.BLANK + "".join(dict.fromkeys(target))
    counts, table = _lattice(np.ones((frames, len(symbols))), symbols, target)
    on_letter, on_blank = (round(count) for count in counts[-1, -2:])
    return Problem(
        f"""A [[CTC]] [[path|CTC path]] has one symbol in each [[frame]]: a letter or the [[blank]]. How many different
        paths of {frames} frames collapse to “{target}”?""",
        on_letter + on_blank,
        "Count the paths that reach each cell. A cell adds the cells of the frame before that are in its own row and "
        "one row up. A letter also adds the cell two rows up, if that is a different letter.\n\n"
        f"{table}\n\nA path ends in one of the last two rows: {on_letter} + {on_blank} = {on_letter + on_blank}.",
        {"view": "Lattice", "target": target, "length": frames, "counts": True},
    )


def target_probability(random: Random) -> Problem:
    symbols, target, tenths = ctc.BLANK + "ab", random.choice(["a", "b", "ab", "ba"]), []
    for _ in range(3):
        low, high = sorted(random.sample(range(1, 10), 2))
        tenths.append([low, high - low, 10 - high])
    y = np.array(tenths) / 10
    alpha, table = _lattice(y, symbols, target)
    on_letter, on_blank = alpha[-1, -2:].tolist()
    given = _table("Symbol", zip((f"`{symbol}`" for symbol in symbols), y.T, strict=True), len(y))
    typed = "\n".join(" ".join([symbol, *map(str, row)]) for symbol, row in zip(symbols, y.T, strict=True))
    return Problem(
        "A [[CTC]] model gives these probabilities in three [[frames]]. The symbol `_` is the [[blank]].\n\n"
        f"{given}\n\nWhat probability does it give to the text “{target}”?",
        on_letter + on_blank,
        "In frame 1, the top two cells hold their symbol's probability. Each later cell adds the cells that lead to "
        "it, and multiplies the sum by its own symbol's probability.\n\n"
        f"{table}\n\nA path ends in one of the last two rows: {on_letter:.3f} + {on_blank:.3f} = "
        f"{on_letter + on_blank:.3f}.",
        {"view": "Lattice", "frames": "typed", "probabilities": typed, "target": target},
        places=3,
    )


def word_error_rate(random: Random) -> Problem:
    from nlpviz.speech.word_errors import word_errors

    said = HEARD.split()
    for other in random.sample(OTHER_DIGITS, random.randint(2, 3)):
        i, change = random.randrange(len(said)), random.choice(["replace", "add", "add", "remove"])
        said[i : i + (change != "add")] = [] if change == "remove" else [other]
    if said == HEARD.split():
        return word_error_rate(random)
    errors = word_errors(" ".join(said), HEARD)
    rows = "".join(f"| {edit.reference} | {edit.heard} | {edit.kind} |\n" for edit in errors.edits)
    S, D, I = (errors.count(kind) for kind in ("substitution", "deletion", "insertion"))
    return Problem(
        f"""A speaker says “{" ".join(said)}”. A recogniser writes “{HEARD}”. What is the [[word error rate]]? Give it
        as a fraction of 1, not as a percentage.""",
        errors.rate,
        f"Line up the words with the fewest changes.\n\n| Said | Written | Kind |\n|---|---|---|\n{rows}\n"
        f"Divide by the number of words said: $({S} + {D} + {I}) / {errors.words} = {errors.rate:.2f}$.",
        {"view": "Decoding", "example": "digits", "model": "digits", "transcript": " ".join(said)},
    )


EXERCISES = {
    "ctc-collapse": Kind("Collapse a path", collapse),
    "ctc-alignments": Kind("Count the alignments", count_alignments),
    "ctc-probability": Kind("The probability of a text", target_probability),
    "word-error-rate": Kind("Word error rate", word_error_rate),
}

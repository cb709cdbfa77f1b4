"""What a file's labels mean: which are positive, which negative, and which count for neither side."""

import re
import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from nlpviz.core.errors import InputError
from nlpviz.io.findings import quoted
from nlpviz.io.reader import Reader

Label = str | int | float
Labels = Label | Sequence[Label]
NEUTRAL = ("neutral", "neu", "mixed")
MISSING = ("nan", "na", "n/a", "#n/a", "null", "none", "?")  # among labels; a text may be any of these
POSITIVE = ("pos", "positive", "very positive", "somewhat positive", "good", "fresh", "+")
NEGATIVE = ("neg", "negative", "very negative", "somewhat negative", "bad", "rotten", "-")
YES, NO = ("true", "yes"), ("false", "no")  # these may answer any question, so they do not mark a column
WORDS = (*POSITIVE, *NEGATIVE, *NEUTRAL, *YES, *NO)
# Each usual scale, with how far down and how far up a file's labels must reach to tell it from other scales.
SCALES = {
    (0, 1): (1, 0),
    (-1, 1): (0, -1),
    (0, 2): (0, 2),
    (1, 5): (5, 3.5),
    (0, 4): (0, 4),
    (-2, 2): (-1, -2),
    (1, 10): (10, 8),
    (0, 10): (1, 8),
}
MOST_LABELS = 100  # that a control lists
RARE = 0.01  # of the rows
_NUMBER = r"[+-]?\d+(?:[.,]\d+)?(?:e[+-]?\d+)?"
_RATING = re.compile(rf"({_NUMBER})(?: ?(?:/|out of|of) ?(\d+))?(?: stars?)?")


class Meaning(NamedTuple):
    positive: list[str]
    negative: list[str]
    how: str


def plain(label: Label) -> str:
    """One spelling for each label: `POSITIVE.` is `positive`, `+1.0` is `1`, and a missing one is empty."""
    text = unicodedata.normalize("NFKC", str(label)).replace("−", "-").lower().strip().rstrip(".")
    if re.fullmatch(_NUMBER, text):
        return f"{float(text.replace(',', '.')) + 0:.12g}"
    return "" if text in MISSING else text


def number(label: str) -> float | None:
    """4 for `4`, `4/5`, `4 stars` and `★★★★☆`."""
    if rating := _RATING.fullmatch(label):
        return float(rating[1].replace(",", "."))
    return label.count("★") if re.fullmatch("★+☆*", label) else None


def is_label(label: str) -> bool:
    return label in WORDS or number(label) is not None


def scale_of(labels: Collection[str]) -> tuple[int, int] | None:
    """The scale that these numbers state, as `4/5` does, or else the first usual one that they span."""
    numbers = [each for each in map(number, labels) if each is not None]
    if not numbers or len(numbers) < len(labels):
        return None
    tops = {int(rating[2]) for label in labels if (rating := _RATING.fullmatch(label)) and rating[2]}
    if tops:
        return (int(min(numbers) >= 1), min(tops)) if len(tops) == 1 and max(numbers) <= min(tops) else None
    if all("star" in label or "★" in label for label in labels) and 1 <= min(numbers) <= max(numbers) <= 5:
        return 1, 5
    for (low, high), (down, up) in SCALES.items():
        if low <= min(numbers) <= down and up <= max(numbers) <= high:
            return low, high
    return None


def _on_scale(labels: Collection[str]) -> Meaning | None:
    if not (scale := scale_of(labels)):
        return None
    middle = sum(scale) / 2
    above, below = ([x for x in labels if side * ((number(x) or 0) - middle) > 0] for side in (1, -1))
    how = f"on a scale from {scale[0]} to {scale[1]}, above {middle:g} is positive and below it negative"
    return Meaning(above, below, how)


def usual_meaning(counts: Mapping[str, int]) -> Meaning | None:
    """What the labels say by themselves, if that is unmistakable. `counts` has the rows of each label."""
    known, rows = [label for label in counts if is_label(label)], sum(counts.values())
    if sum(counts[label] for label in known) < 0.9 * rows:
        return None
    if known == ["-1"]:  # as in a test split whose labels are withheld
        return None
    if all(label in WORDS for label in known):
        positive, negative = ([x for x in known if x in words] for words in (POSITIVE + YES, NEGATIVE + NO))
        return Meaning(positive, negative, "each label is taken to mean what it says")
    if not (meaning := _on_scale(known)):
        return None
    # A stray number must not set the scale: among many 0s and 1s, one 4 would turn every 1 negative.
    common = [label for label in known if counts[label] > max(1, RARE * rows)]
    ends = [min(known, key=lambda x: number(x) or 0), max(known, key=lambda x: number(x) or 0)]
    for rest in ([x for x in known if x != end] for end in ends if common and end not in common):
        other = _on_scale(rest) if len(rest) > 1 else None
        if other and not set(other.positive) <= set(meaning.positive):
            return None
    if len(common) > 1 and sum(counts[x] for x in common) >= 0.9 * rows and (other := _on_scale(common)):
        return meaning if set(other.positive) <= set(meaning.positive) else None
    return meaning


def choose_meaning(
    file: Reader, counts: Mapping[str, int], positive: Labels | None, negative: Labels | None
) -> Meaning:
    """The labels that the user names, and the usual meaning of the others. With no usual one, the user is asked."""
    labels = sorted(counts, key=lambda label: (number(label) is None, number(label) or 0, label))
    usual = usual_meaning({label: counts[label] for label in labels})
    good, bad = _given(positive), _given(negative)
    if len(labels) > MOST_LABELS and good is None and bad is None:  # scores such as 0.73, or no labels at all
        if usual is None:
            raise InputError(
                f"The labels of {file.name} have {len(labels):,} different values, on no usual scale. "
                "Choose another column, or none (in Python, label=False)."
            )
        return usual

    def rest(other_side: list[str] | None, usual_side: list[str] | None) -> list[str] | None:
        """One side's labels, if they follow from the other side or from their usual meaning."""
        others = [label for label in labels if label not in (*NEUTRAL, *(other_side or ()))]
        if other_side and len(others) <= 1:
            return others
        return None if usual_side is None else [x for x in usual_side if x not in (other_side or ())]

    doubt = "does not make clear which labels are"
    guess = rest(bad, usual.positive if usual else None)
    chosen = file.choose("positive", labels, good, guess, f"{doubt} positive", several=True)
    guess = rest(chosen if good is not None or not usual else None, usual.negative if usual else None)
    if good and isinstance(positive, Label):  # one label, and not a list, stands against all others
        guess = [label for label in labels if label not in (*NEUTRAL, *good)]
    against = file.choose("negative", labels, bad, guess, f"{doubt} negative", several=True)
    if both := [label for label in chosen if label in against]:
        raise InputError(f"{quoted(both)} cannot be both positive and negative.")
    if usual and (set(chosen), set(against)) == (set(usual.positive), set(usual.negative)):
        return usual
    return Meaning(chosen, against, f"positive is {_listed(chosen)} and negative is {_listed(against)}")


def _given(labels: Labels | None) -> list[str] | None:
    if labels is None or labels == "":
        return None
    return [
        plain(label)
        for label in (labels if isinstance(labels, Iterable) and not isinstance(labels, str) else [labels])
    ]


def _listed(labels: list[str]) -> str:
    return quoted(labels, 6) or "none"

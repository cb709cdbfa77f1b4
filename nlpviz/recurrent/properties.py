"""Properties of a text that a unit might track. Each gives one number for each character."""

import re
from collections.abc import Callable
from itertools import accumulate

import numpy as np

from nlpviz.recurrent.traces import Floats

# A quotation that is never closed ends with its paragraph. A straight mark after a digit means inches.
_IN_PARAGRAPH = r"(?:(?!\n\n).)"
_MARKS = ((r'(?<!\d)"', '"'), ("“", '[”"]'), ("„", "[“”]"), ("«", "»"), ("»", "«"), ("「", "」"))
_DOUBLE = [rf"{opens}{_IN_PARAGRAPH}*?(?:{closes}|(?=(\n\n|\Z)))" for opens, closes in _MARKS]

# A single mark may be an apostrophe, so it counts only as one of a pair round whole words. After an s it
# may mark a plural's possession ("the boys' hats"), and closes only where no other mark does.
_OPENS, _CLOSES = r"(?<![\w.,;!?])['‘](?=\S)", r"(?<=\S)['’](?!\w)"
_BETWEEN = rf"(?:(?!{_OPENS}\w|(?<=\s)'|‘){_IN_PARAGRAPH})+?"
_SINGLE = [rf"{_OPENS}{_BETWEEN}(?<!s){_CLOSES}", rf"{_OPENS}{_BETWEEN}{_CLOSES}"]

QUOTATION = re.compile("|".join(_DOUBLE + _SINGLE), re.DOTALL)
SENTENCE_END = re.compile(r"(?<!\b[DM]r)(?<!\bM[rs]s)(?<!\b(?:St|Ms))\.(?!\w)|[?!。？！]")


def inside_quotes(text: str) -> Floats:
    """1 from an opening mark up to its closing mark, and 0 elsewhere."""
    y = np.zeros(len(text), np.float32)
    for quotation in QUOTATION.finditer(text):
        is_closed = quotation.lastindex is None
        y[quotation.start() : quotation.end() - is_closed] = 1
    return y


def position_in_sentence(text: str) -> Floats:
    """The point in "Mr." or "3.14" ends no sentence."""
    ends = {end.start() for end in SENTENCE_END.finditer(text)}
    counts = accumulate(range(len(text)), lambda n, t: 0 if t in ends else n + 1, initial=0)
    return np.array(list(counts)[1:], np.float32)


def _running(rule: Callable[[int, str], int]) -> Callable[[str], Floats]:
    """A signal whose value at each character follows from its last value and that character."""
    return lambda text: np.array(list(accumulate(text, rule, initial=0))[1:], np.float32)


COUNT, QUOTES, LINE = "a's minus b's", "inside quotes", "position in the line"
PROPERTIES = {
    COUNT: _running(lambda n, c: n + (c == "a") - (c == "b")),
    QUOTES: inside_quotes,
    "bracket depth": _running(lambda n, c: max(n + (c in "([{") - (c in ")]}"), 0)),
    LINE: _running(lambda n, c: 0 if c == "\n" else n + 1),
    "position in the word": _running(lambda n, c: n + 1 if c.isalpha() else 0),
    "position in the sentence": position_in_sentence,
}


def properties_of(text: str) -> list[str]:
    """The properties that vary in this text."""
    counts = set(text) <= set("ab \n")
    return [name for name, f in PROPERTIES.items() if (counts or name != COUNT) and np.ptp(f(text))]

"""Text in the letters that a speech model knows."""

import re
import unicodedata
from collections.abc import Sequence

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.speech.traces import Integers


def plain(text: str) -> str:
    """Text as a speech model writes it: lower case, with no accents or punctuation."""
    letters = unicodedata.normalize("NFKD", text.replace("\u2019", "'").casefold())
    letters = "".join(c for c in letters if not unicodedata.combining(c))
    return " ".join(re.findall(r"[^\W_]+(?:'[^\W_]+)*", letters))


def spell(text: str, symbols: Sequence[str]) -> Integers:
    for letter in text:
        if letter not in symbols[1:]:
            advice = "write numbers as words" if letter.isdigit() else "it knows only these"
            known = "".join(sorted(symbols[1:])).strip()
            raise InputError(f"The model has no letter “{letter}”; {advice} ({known}).")
    return np.array([symbols.index(letter) for letter in text], int)

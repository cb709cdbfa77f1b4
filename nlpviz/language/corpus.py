"""Text as one stream of word numbers, the same for counting models and for networks."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from itertools import chain, repeat

import numpy as np
import regex
from numpy.typing import NDArray

UNKNOWN, START, END = "<unk>", "<s>", "</s>"

Ids = NDArray[np.int64]

_WORD = regex.compile(
    r"""<unk>
      | [\p{Han}\p{Hiragana}\p{Katakana}]  # scripts without spaces: a character at a time
      | (?:\p{L}\.){2,}                    # u.s.
      | '(?:s|t|re|ve|ll|d|m)\b            # don 't, as WikiText cuts it
      | [\w--[\p{Han}\p{Hiragana}\p{Katakana}]]+
      | \X""",
    regex.VERBOSE | regex.VERSION1,
)
_SAME = {"\u2019": "'", "\u201c": '"', "\u201d": '"', "@-@": "-", "@,@": ",", "@.@": "."}
_SAME |= dict.fromkeys("\u00ad\u200b\ufeff", "")  # invisible


def split_words(text: str) -> list[str]:
    """Lower-case words and punctuation, with END after each line that has any."""
    text = unicodedata.normalize("NFC", text).lower()
    for written, plain in _SAME.items():
        text = text.replace(written, plain)
    pieces = cache(_WORD.findall)  # each distinct chunk meets the pattern once
    words: list[str] = []
    for line in text.splitlines():
        if chunks := line.split():
            words += chain.from_iterable(map(pieces, chunks))
            words.append(END)
    return words


def prefix_tokens(prefix: str | Sequence[str]) -> Sequence[str]:
    """The tokens of a text whose last line goes on. A list of tokens stays as it is."""
    if not isinstance(prefix, str):
        return prefix
    return split_words(prefix)[: None if prefix.endswith("\n") else -1]


@dataclass(frozen=True)
class Vocabulary:
    """The words that a model can predict. UNKNOWN stands for all others."""

    words: tuple[str, ...]

    @classmethod
    def of(cls, words: Sequence[str], size: int | None = None) -> "Vocabulary":
        """UNKNOWN, END and the commonest words: `size` in all."""
        common = (word for word, _ in Counter(words).most_common())
        return cls(tuple(dict.fromkeys([UNKNOWN, END, *common]))[:size])

    @cached_property
    def index(self) -> dict[str, int]:
        return {word: i for i, word in enumerate(self.words)}

    @property
    def end(self) -> int:
        return self.index[END]

    @property
    def unknown(self) -> int:
        return self.index[UNKNOWN]

    def __len__(self) -> int:
        return len(self.words)

    def encode(self, words: Sequence[str]) -> Ids:
        return np.fromiter(map(self.index.get, words, repeat(self.unknown)), np.int64, len(words))

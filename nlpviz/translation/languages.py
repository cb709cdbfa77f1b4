"""Whether a text is in a translator's source language. A language that it never saw breaks into many pieces."""

from collections.abc import Sequence
from typing import NamedTuple

import regex

from nlpviz.translation.translator import Translator

SAMPLE = 200  # texts, and words of each
# A word in a script with no spaces is about two letters long.
WORD = regex.compile(r"[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]{1,2}|[\p{L}\p{M}]+(?:['’][\p{L}\p{M}]+)?")


class LanguageFit(NamedTuple):
    words: int
    source_pieces: int  # that the words break into
    target_pieces: int  # that they would break into on the target side

    @property
    def is_target(self) -> bool:
        return self.words > 1 and self.target_pieces <= min(0.75 * self.source_pieces, 1.8 * self.words)

    @property
    def is_foreign(self) -> bool:
        is_broken = self.source_pieces > 2 * self.words and self.target_pieces < 1.15 * self.source_pieces
        return self.is_target or (is_broken and self.words > 2)


def language_fit(model: Translator, texts: Sequence[str]) -> LanguageFit:
    words = [word for text in texts[:SAMPLE] for word in WORD.findall(text[: 20 * SAMPLE])[:SAMPLE]]
    source, target = (len(side.encode([" ".join(words)])[0]) - 1 for side in (model.source, model.target))
    return LanguageFit(len(words), source, target)

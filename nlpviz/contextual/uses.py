"""Finding a word's uses: in typed sentences, or in a long text."""

import re
from collections.abc import Iterator
from itertools import islice

from nlpviz import limits
from nlpviz.contextual.splitting import PLAIN, sentences_of, spans_of, words_of
from nlpviz.contextual.traces import Use
from nlpviz.errors import InputError

MOST = 24  # more cannot be told apart in a matrix
REACH = 200  # characters of context kept on each side


def _checked(word: str) -> str:
    if len(words_of(word)) != 1:
        raise InputError("Give one word to follow, with no spaces or punctuation.")
    return word.strip().translate(PLAIN).lower()


def _within(sentence: str, word: str, group: int = 0) -> Iterator[Use]:
    for start, end in spans_of(sentence):
        if sentence[start:end].translate(PLAIN).lower() == word:
            first = max(start - REACH, 0)
            yield Use(sentence[first : end + REACH], start - first, end - first, group)


def typed_uses(word: str, text: str) -> tuple[list[Use], str]:
    """One sentence a line, and an empty line between senses. Also says what was left out."""
    word, uses, lacking = _checked(word), [], 0
    groups = re.split(r"\n\s*\n", limits.check_text(text).strip())
    for group, lines in enumerate(groups):
        for line in lines.splitlines():
            found = list(_within(line.strip(), word, group))
            uses += found
            lacking += not found
    note = f"Lines without “{word}” are left out: {lacking}. " if lacking else ""
    return _enough(uses, word), note + _cut(uses)


def found_uses(word: str, text: str) -> tuple[list[Use], str]:
    """The first uses in running text, whose lines may be broken anywhere."""
    word = _checked(word)

    def search() -> Iterator[Use]:
        for match in re.finditer(rf"(?<!\w){re.escape(word)}(?!\w)", text, re.IGNORECASE):
            before = re.split(r"\n\s*\n", text[max(match.start() - REACH, 0) : match.start()])[-1]
            after = re.split(r"\n\s*\n", text[match.end() : match.end() + REACH])[0]
            before, after = re.sub(r"\s+", " ", before).lstrip(), re.sub(r"\s+", " ", after)
            before = sentences_of(before + match[0])[-1]
            sentence = before + sentences_of(match[0] + after)[0][len(match[0]) :].rstrip()
            yield Use(sentence, len(before) - len(match[0]), len(before))

    uses = list(islice(search(), MOST + 1))
    return _enough(uses, word), _cut(uses)


def _enough(uses: list[Use], word: str) -> list[Use]:
    if len(uses) < 2:
        raise InputError(
            f"“{word[:40]}” must occur at least twice, and occurs {'once' if uses else 'nowhere'}."
        )
    return uses[:MOST]


def _cut(uses: list[Use]) -> str:
    return f"Only the first {MOST} uses are shown." if len(uses) > MOST else ""

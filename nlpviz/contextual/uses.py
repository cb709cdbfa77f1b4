"""Finding a word's uses: in typed sentences, or in a long text."""

import re
from collections.abc import Iterator
from itertools import islice

import regex

from nlpviz.contextual.traces import Use, in_turns
from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.text.tokenisers import SENTENCE_END, elmo_sentences

MOST = 240  # uses that are compared, each with every other
REACH = 500  # characters of context kept on each side
LONGEST = 100  # characters in the word; a search in any case takes time that grows with the cube of this
BLOCK = 1_000_000  # characters searched between two reports
_SPACED = regex.compile(r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]]", regex.VERSION1)


def _pattern(word: str) -> regex.Pattern[str]:
    """Finds the whole word in any case; in a script without spaces, finds it anywhere."""
    if len(word.split()) != 1:
        raise InputError("Give one word to follow, with no spaces.")
    word = word.strip().replace("’", "'")
    if len(word) > LONGEST:
        raise InputError(f"The word has {len(word):,} characters, and the limit is {LONGEST}.")
    letters = regex.escape(word).replace("'", "['’]")
    before = f"(?<!{_SPACED.pattern})" if _SPACED.match(word[0]) else ""
    after = f"(?!{_SPACED.pattern})" if _SPACED.match(word[-1]) else ""
    return regex.compile(before + letters + after, regex.IGNORECASE | regex.VERSION1)


def typed_uses(word: str, text: str) -> tuple[list[Use], str]:
    """One sentence a line, and an empty line between senses. Also says what was left out."""
    pattern, uses, lacking = _pattern(word), [], 0
    groups = re.split(r"\n\s*\n", limits.check_text(text).strip())
    for group, lines in enumerate(groups):
        for line in lines.splitlines():
            sentence = line.strip()
            spans = [match.span() for match in pattern.finditer(sentence)]
            lacking += not spans
            for start, end in spans:
                first = max(start - REACH, 0)
                uses.append(Use(sentence[first : end + REACH], start - first, end - first, group))
    note = f"Lines without “{word}” are left out: {lacking}. " if lacking else ""
    if len(uses) > MOST:
        note += f"Of the {len(uses):,} uses, {MOST} are compared: the first of each sense."
    return _at_least_two([uses[i] for i in sorted(in_turns(uses)[:MOST])], word), note


def found_uses(word: str, text: str, report: Report = ignore) -> tuple[list[Use], str]:
    """The first uses in running text, whose lines may be broken anywhere."""
    spans = list(islice(_spans(_pattern(word), text, report), MOST + 1))
    note = f"The first {MOST} uses are compared." if len(spans) > MOST else ""
    return _at_least_two([_in_its_sentence(text, *span) for span in spans[:MOST]], word), note


def _spans(pattern: regex.Pattern[str], text: str, report: Report) -> Iterator[tuple[int, int]]:
    """Where the word is. The search goes a block at a time, so that it can be cancelled."""
    for first in range(0, len(text), BLOCK):
        report(Progress(first / len(text), "Looking for the word"))
        left = max(first - REACH, 0)  # with margins, so that a word on a block's edge is seen whole
        for match in pattern.finditer(text[left : first + BLOCK + REACH]):
            if first <= left + match.start() < first + BLOCK:
                yield left + match.start(), left + match.end()


def _in_its_sentence(text: str, start: int, end: int) -> Use:
    word = text[start:end]
    before = re.split(r"\n\s*\n", text[max(start - REACH, 0) : start])[-1]
    after = re.split(r"\n\s*\n", text[end : end + REACH])[0]
    before, after = re.sub(r"\s+", " ", before).lstrip(), re.sub(r"\s+", " ", after)
    before, rest = elmo_sentences(before + word[0])[-1][:-1], word + after
    stop = SENTENCE_END.search(rest, len(word))
    return Use(before + rest[: stop.start() if stop else None].rstrip(), len(before), len(before) + len(word))


def _at_least_two(uses: list[Use], word: str) -> list[Use]:
    if len(uses) < 2:
        times = "once" if uses else "nowhere"
        raise InputError(f"“{word.strip()[:40]}” must occur at least twice, and occurs {times}.")
    return uses

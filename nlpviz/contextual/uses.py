"""Finding a word's uses: in typed sentences, or in a long text."""

import re
from collections.abc import Iterator
from itertools import islice

import regex

from nlpviz.contextual.traces import Use
from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.text.tokenisers import SENTENCE_END, elmo_sentences

MOST = 24  # more cannot be told apart in a matrix
REACH = 200  # characters of context kept on each side
_SPACED = regex.compile(r"[\w--[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]]", regex.VERSION1)


def _pattern(word: str) -> regex.Pattern[str]:
    """Finds the whole word in any case; in a script without spaces, finds it anywhere."""
    if len(word.split()) != 1:
        raise InputError("Give one word to follow, with no spaces.")
    word = word.strip().replace("’", "'")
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
    return _within_limits(uses, word, note)


def found_uses(word: str, text: str) -> tuple[list[Use], str]:
    """The first uses in running text, whose lines may be broken anywhere."""
    pattern = _pattern(word)

    def search() -> Iterator[Use]:
        for match in pattern.finditer(text):
            before = re.split(r"\n\s*\n", text[max(match.start() - REACH, 0) : match.start()])[-1]
            after = re.split(r"\n\s*\n", text[match.end() : match.end() + REACH])[0]
            before, after = re.sub(r"\s+", " ", before).lstrip(), re.sub(r"\s+", " ", after)
            before, rest = elmo_sentences(before + match[0][0])[-1][:-1], match[0] + after
            stop = SENTENCE_END.search(rest, len(match[0]))
            sentence = before + rest[: stop.start() if stop else None].rstrip()
            yield Use(sentence, len(before), len(before) + len(match[0]))

    return _within_limits(list(islice(search(), MOST + 1)), word)


def _within_limits(uses: list[Use], word: str, note: str = "") -> tuple[list[Use], str]:
    if len(uses) < 2:
        times = "once" if uses else "nowhere"
        raise InputError(f"“{word.strip()[:40]}” must occur at least twice, and occurs {times}.")
    return uses[:MOST], note + (f"Only the first {MOST} uses are shown." if len(uses) > MOST else "")

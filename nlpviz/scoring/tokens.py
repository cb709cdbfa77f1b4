"""sacreBLEU's tokenisers, chosen to suit the script, and texts turned into numbers."""

from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import cache
from itertools import chain, count

import numpy as np
import regex
from sacrebleu.metrics.bleu import BLEU

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.scoring.traces import Settings, Tokens

TOKENISERS = ("13a", "intl", "zh", "char", "none")
BETWEEN_REPORTS = 50_000  # tokens and segments

LETTER = regex.compile(r"\p{L}")
HAN = regex.compile(r"\p{Han}")
HAN_RUN = regex.compile("([\u4e00-\u9fa5]+)")  # the common characters, each of which `zh` makes a token
UNSPACED = regex.compile(r"[\p{Hiragana}\p{Katakana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}\p{Tibetan}]")


def suitable_tokeniser(reference: Sequence[str]) -> str:
    """`zh` for Chinese, `char` for other scripts that put no space between words, otherwise `13a`."""
    sample = "".join(line[:200] for line in reference[:: 1 + len(reference) // 100])
    letters, han, unspaced = (len(script.findall(sample)) for script in (LETTER, HAN, UNSPACED))
    if 5 * (han + unspaced) <= letters:  # a quoted name does not change the language
        return "13a"
    return "char" if 10 * unspaced > han else "zh"


def splitter(settings: Settings) -> Callable[[str], list[str]]:
    """A function from a segment to its tokens."""
    if settings.tokenize not in TOKENISERS:
        raise InputError(f"There is no tokeniser {settings.tokenize!r}; choose from {', '.join(TOKENISERS)}.")
    tokenise = BLEU(tokenize=settings.tokenize).tokenizer

    @cache
    def split_word(word: str) -> list[str]:
        return [word] if word.isalnum() else list(tokenise(word).split())

    @cache
    def split_between(text: str, first: bool, last: bool) -> list[str]:
        """What stands between runs of Chinese. No rule of `zh` looks further than one character."""
        before, after = "" if first else "中", "" if last else "中"
        words = tokenise(before + text + after).split()
        return list(words[len(before) : len(words) - len(after)])

    def split(segment: str) -> list[str]:
        segment = (segment.lower() if settings.lowercase else segment).rstrip()
        if settings.tokenize == "13a" and "\n" not in segment:
            # No rule of 13a looks across a space, so each distinct word needs splitting only once.
            return list(chain.from_iterable(map(split_word, segment.split())))
        if settings.tokenize == "zh":
            parts, words = HAN_RUN.split(segment), list[str]()
            for i, part in enumerate(parts):
                words += part if i % 2 else split_between(part, i == 0, i == len(parts) - 1)
            return words
        return list(tokenise(segment).split())

    return split


def word_tokens(texts: Sequence[Sequence[str]], settings: Settings, report: Report = ignore) -> Tokens:
    """Number the words of parallel texts."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    ids = array("i")
    lengths, due = [], BETWEEN_REPORTS
    for words in map(splitter(settings), chain.from_iterable(zip(*texts, strict=True))):
        ids.extend(map(numbers.__getitem__, words))
        lengths.append(len(words))
        if len(lengths) + len(ids) > due:
            due += BETWEEN_REPORTS
            report(Progress(len(lengths) / (len(texts) * len(texts[0])), "tokenising"))
    return Tokens(
        np.frombuffer(ids, np.int32), np.array(lengths, np.int64).reshape(-1, len(texts)), tuple(numbers)
    )


def character_tokens(texts: Sequence[Sequence[str]], *, lowercase: bool, report: Report = ignore) -> Tokens:
    """Number the characters of parallel texts, leaving out spaces."""
    codes, lengths = bytearray(), list[int]()
    for segment in chain.from_iterable(zip(*texts, strict=True)):
        if len(lengths) % 500 == 0:
            report(Progress(0, "splitting into characters"))
        characters = "".join((segment.lower() if lowercase else segment).split())
        codes += characters.encode("utf-32-le", "surrogatepass")
        lengths.append(len(characters))
    return Tokens(np.frombuffer(codes, np.int32), np.array(lengths, np.int64).reshape(-1, len(texts)))

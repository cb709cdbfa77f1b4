"""Cutting text into words as a treebank cuts its own: L'homme -> L' homme, du -> de le, 我们去 -> 我们 去.

A space always ends a word. Between any two other characters, logistic regression decides from the
characters on each side. A table then opens the contractions whose words are not just their letters.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, pairwise
from typing import TypedDict

from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.syntax.trees import Sentence

MOST_GAPS, MOST_WEIGHTS = 100_000, 50_000  # that are learnt from, and kept
SPANS = ((-1, 0), (0, 1), (-2, -1), (1, 2), (-1, 1), (-2, 0), (0, 2), (-3, 0), (0, 3))  # round a gap
ENDS, CLOSES = ".!?…。！？؟।", "”’»)]」』"
UNSPACED = re.compile(r"[\u0e00-\u0eff\u3000-\u30ff\u4e00-\u9fff]")  # Thai, Lao, Japanese and Chinese


class Splitter(TypedDict):
    """Plain data, which is saved with a parser."""

    weights: dict[str, float]  # a gap is cut where the weights of its features sum to over 0
    contractions: dict[str, list[str]]
    marks: str  # the punctuation that the treebank has; any other mark is a word by itself


def features(chunk: str, i: int) -> list[str]:
    """Facts about the gap before character i of a run of characters with no space."""
    around = f"   {chunk[max(0, i - 3) : i]}"[-3:] + f"{chunk[i : i + 3]}   "[:3]
    letters = around.replace("’", "'").lower()
    a, b, c, d = ("Sp" if each == " " else unicodedata.category(each) for each in around[1:5])
    classes = [b + c, a + b + c + d, f"{b[0]}|", f"|{c[0]}", f"{letters[2]}|{c}", f"{b}|{letters[3]}"]
    return ["bias", *classes, *(f"{start} {letters[3 + start : 3 + end]}" for start, end in SPANS)]


def learn_splitter(sentences: Sequence[Sentence], report: Report = ignore) -> Splitter:
    from sklearn.feature_extraction.text import CountVectorizer
    from sklearn.linear_model import LogisticRegression

    has_spacing = any(sentence.joined for sentence in sentences)
    # Two gaps that hold in any language, so that even a tiny treebank has both answers.
    gaps, cuts = [features("ab,", 1), features("ab,", 2)], [False, True]
    opened: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for number, sentence in enumerate(sentences):
        if number % 500 == 0:
            report(Progress(0, "Learning to cut words"))
        pieces: list[str] = []
        for form, words, joined in _written(sentence, has_spacing):
            parts = words if "".join(words) == form else [form]
            opened[form.lower()][() if parts is words else tuple(map(str.lower, words))] += 1
            pieces += parts
            if not joined:
                chunk, ends = "".join(pieces), set(accumulate(map(len, pieces)))
                gaps += [features(chunk, i) for i in range(1, len(chunk))]
                cuts += [i in ends for i in range(1, len(chunk))]
                pieces = []
        if len(gaps) > MOST_GAPS:
            break
    report(Progress(0.3, "Learning to cut words"))
    columns = CountVectorizer(analyzer=list)
    model = LogisticRegression(C=10, solver="liblinear", fit_intercept=False, random_state=0)
    x = columns.fit_transform(gaps)
    report(Progress(0.5, "Learning to cut words"))
    w = model.fit(x, cuts).coef_[0]
    heaviest = sorted(columns.vocabulary_.items(), key=lambda item: -abs(w[item[1]]))[:MOST_WEIGHTS]
    usual = {form: counts.most_common(1)[0][0] for form, counts in opened.items()}
    return {
        "weights": {feature: round(float(w[k]), 2) for feature, k in heaviest},
        "marks": "".join(sorted(filter(_is_mark, set("".join(opened).replace("’", "'"))))),
        "contractions": {form: list(words) for form, words in usual.items() if words},
    }


def _is_mark(character: str) -> bool:
    return unicodedata.category(character).startswith("P")


def _written(sentence: Sentence, has_spacing: bool) -> Iterator[tuple[str, list[str], bool]]:
    """Each token as it is written, its words, and whether the next follows with no space."""
    starts = {first: (last, form) for first, last, form in sentence.contractions}
    words, i = sentence.words, 1
    while i <= len(words):
        last, form = starts.get(i, (i, words[i - 1]))
        following = words[last] if last < len(words) else ""
        joined = last in sentence.joined if has_spacing else _usually_joined(form, following)
        yield form, words[i - 1 : last], joined and bool(following)
        i = last + 1


def _usually_joined(word: str, following: str) -> bool:
    """For a treebank that does not record its spaces."""
    is_mark_next = not following[:1].isalnum() and following[:1] not in "([«“"
    return is_mark_next or following == "n't" or word[-1] in "'’([«“" or bool(UNSPACED.match(word))


def split_like(splitter: Splitter, text: str) -> list[Sentence]:
    """The sentences of a text. One ends at an empty line, or after a full stop or the like."""
    sentences = []
    for paragraph in re.split(r"\n\s*\n", text):
        tokens: list[tuple[str, bool]] = []  # each with whether the next follows with no space
        ended = False
        for chunk in paragraph.split():
            pieces = _cut(chunk, splitter)
            for k, piece in enumerate(pieces):
                closes = not piece.strip(ENDS + CLOSES + ('"' if k else ""))
                if ended and not closes:
                    sentences.append(_sentence(tokens, splitter["contractions"]))
                    tokens = []
                ended = not piece.strip(ENDS) or (ended and closes)
                tokens.append((piece, k + 1 < len(pieces)))
        if tokens:
            sentences.append(_sentence(tokens, splitter["contractions"]))
    return sentences


def _cut(chunk: str, splitter: Splitter) -> list[str]:
    weights = splitter["weights"]

    def is_cut(i: int) -> bool:
        if any(_is_mark(c) and c not in splitter["marks"] for c in chunk[i - 1 : i + 1].replace("’", "'")):
            return True
        is_accent = unicodedata.category(chunk[i]).startswith("M")
        return not is_accent and sum(weights.get(feature, 0) for feature in features(chunk, i)) > 0

    return [chunk[a:b] for a, b in pairwise([0, *filter(is_cut, range(1, len(chunk))), len(chunk)])]


def _sentence(tokens: list[tuple[str, bool]], contractions: dict[str, list[str]]) -> Sentence:
    words: list[str] = []
    joined, opened = set(), []
    for form, is_joined in tokens:
        first, *rest = contractions.get(form.lower(), [form])
        words += [first.capitalize() if rest and form[0].isupper() else first, *rest]
        if rest:
            opened.append((len(words) - len(rest), len(words), form))
        if is_joined:
            joined.add(len(words))
    return Sentence(words, joined=frozenset(joined), contractions=tuple(opened))

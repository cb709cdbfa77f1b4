"""Lemmas by suffix rules: the longest ending known for a word's tag says what to cut and add."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from itertools import takewhile
from operator import eq

# "tag ending" -> (keep capitals?, letters to cut, letters to add); "^" marks a word's start
Rules = Mapping[str, tuple[bool, int, str]]


def lemmatise(rules: Rules, word: str, tag: str) -> str:
    capitals, cut, ending = _rule(rules, "^" + word.lower(), tag)
    stem = word if capitals else word.lower()
    return stem[: max(len(stem) - cut, 0)] + ending or word


def learn_rules(examples: Iterable[tuple[str, str, str]]) -> Rules:
    """From (word, tag, lemma). A rule is kept only where a shorter ending would mislead."""
    lemmas: dict[tuple[str, str], Counter[tuple[bool, int, str]]] = defaultdict(Counter)
    for word, tag, lemma in examples:
        shared = len(list(takewhile(bool, map(eq, word.lower(), lemma.lower()))))
        edit = lemma != lemma.lower(), len(word.lower()) - shared, lemma[shared:]
        lemmas["^" + word.lower(), tag][edit] += 1
    votes: dict[tuple[str, str], Counter[tuple[bool, int, str]]] = defaultdict(Counter)
    for (word, tag), edits in lemmas.items():  # each word votes once: new words are like rare ones
        [(edit, _)] = edits.most_common(1)
        for size in {*range(edit[1], min(len(word), 6)), len(word)}:
            votes[word[len(word) - size :], tag][edit] += 1
    rules: dict[str, tuple[bool, int, str]] = {}
    for ending, tag in sorted(votes, key=lambda key: (len(key[0]), key)):
        [(edit, count)] = votes[ending, tag].most_common(1)
        if (count > 1 or ending.startswith("^")) and edit != _rule(rules, ending, tag):
            rules[f"{tag} {ending}"] = edit
    return rules


def _rule(rules: Rules, word: str, tag: str) -> tuple[bool, int, str]:
    for start in (0, *range(max(len(word) - 5, 1), len(word) + 1)):
        if rule := rules.get(f"{tag} {word[start:]}"):
            return rule
    return False, 0, ""

"""Lemmas: a known word is looked up, and a new word's ending says what to cut and add."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cached_property
from itertools import takewhile
from operator import eq

Edit = tuple[bool, int, str]  # keep capitals?, how many letters to cut, the letters to add
# "tag ending" -> edit. "^" marks a word's start. A tag is a part of speech, with or without its features.
Rules = Mapping[str, Edit]
LONGEST_ENDING = 5


class Lemmatiser:
    def __init__(self, rules: Rules, words: Container[str] = ()) -> None:
        """`words` are further words of the language, in lower case."""
        self.rules, self.words = rules, words

    def lemma(self, word: str, tag: str) -> str:
        w, part_of_speech = word.lower(), tag.partition(" ")[0]
        if edit := self.rules.get(f"{tag} ^{w}"):
            return _edited(word, edit)
        guesses = [*self._guesses(word, tag), *self._guesses(word, part_of_speech), w]
        is_base_form = guesses[0].lower() == w  # as far as its tag and ending tell
        if edit := self.rules.get(
            f"{part_of_speech} ^{w}"
        ):  # "fed" may be known under another person or tense
            is_own_lemma = (
                is_base_form and edit[1] and (w, part_of_speech) in self._lemmas
            )  # "to found a city"
            return guesses[0] if is_own_lemma else _edited(word, edit)
        if is_base_form:
            return guesses[0]

        # "baked" may be "bak" or "bake". The better guess is a known lemma, or else a real word.
        changes = self._changes.get(part_of_speech, [])
        unlikely = [_edited(word, edit) for cut, edit in changes if w.endswith(cut)]
        for some in (guesses, unlikely):
            changed = [guess for guess in some if guess.lower() != w]
            known = [guess for guess in changed if (guess.lower(), part_of_speech) in self._lemmas]
            real = [guess for guess in changed if guess.lower() in self.words and len(guess) > 2]
            if known or real:
                return (known or real)[0]
        return next((guess for guess in guesses if len(guess) > 1), w)

    def _guesses(self, word: str, tag: str) -> Iterator[str]:
        """What the rules for this tag make of the word, from its longest ending to none."""
        w = word.lower()
        for start in range(max(len(w) - LONGEST_ENDING, 0), len(w) + 1):
            if edit := self.rules.get(f"{tag} {w[start:]}"):
                yield _edited(word, edit)

    @cached_property
    def _lemmas(self) -> set[tuple[str, str]]:
        """The known words' lemmas in lower case, each with its tag."""
        parts = ((*key.partition(" ^")[::2], edit) for key, edit in self.rules.items())
        return {(_edited(word, edit).lower(), tag) for tag, word, edit in parts if word}

    @cached_property
    def _changes(self) -> dict[str, list[tuple[str, Edit]]]:
        """For each tag, the letters that its endings' rules cut, each with its edit. The commonest come first."""
        counts: dict[str, Counter[tuple[str, Edit]]] = defaultdict(Counter)
        for key, (capitals, cut, added) in self.rules.items():
            if cut and " ^" not in key:
                counts[key.rpartition(" ")[0]][key[-cut:], (capitals, cut, added)] += 1
        return {tag: [change for change, _ in each.most_common()] for tag, each in counts.items()}


def learn_rules(examples: Iterable[tuple[str, str, str]]) -> Rules:
    """From (word, tag, lemma): a rule for each word, and for each ending that two words or more share."""
    seen: dict[tuple[str, str], Counter[Edit]] = defaultdict(Counter)
    for (word, tag, lemma), count in Counter(examples).items():
        shared = len(list(takewhile(bool, map(eq, word.lower(), lemma.lower()))))
        edit = lemma != lemma.lower(), len(word.lower()) - shared, lemma[shared:]
        seen[tag, word.lower()][edit] += count
        if "Typo=Yes" not in tag:  # "loose" written for "lose" says nothing about the word "loose"
            seen[tag.partition(" ")[0], word.lower()][edit] += count
    usual = {key: edits.most_common(1)[0][0] for key, edits in seen.items()}

    rules: dict[str, Edit] = {}
    votes: dict[str, Counter[Edit]] = defaultdict(Counter)
    for (tag, word), edit in usual.items():  # each word votes once: new words are like rare ones
        part_of_speech = tag.partition(" ")[0]
        if tag == part_of_speech or edit[1] or edit != usual.get((part_of_speech, word)):
            rules[f"{tag} ^{word}"] = edit
        for size in range(edit[1], min(len(word), LONGEST_ENDING) + 1):
            votes[f"{tag} {word[len(word) - size :]}"][edit] += 1
    for key, edits in votes.items():
        [(edit, count)] = edits.most_common(1)
        if count > 1:
            rules[key] = edit
    return rules


def _edited(word: str, edit: Edit) -> str:
    capitals, cut, ending = edit
    stem = word if capitals else word.lower()
    return stem[: max(len(stem) - cut, 0)] + ending or word

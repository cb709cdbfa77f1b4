"""A sentence's words, with how they were written."""

from dataclasses import KW_ONLY, dataclass

from nlpviz.core.errors import InputError
from nlpviz.text.tokenisers import spacy_sentences

MAX_WORDS = 600  # in one sentence: every step of a parse keeps its own stack and buffer


@dataclass(frozen=True)
class Sentence:
    words: list[str]  # word i, counted from 1, is `words[i - 1]`
    _: KW_ONLY
    joined: frozenset[int] = frozenset()  # the words that no space follows
    contractions: tuple[tuple[int, int, str], ...] = ()  # first word, last word, written form
    name: str = ""

    def __len__(self) -> int:
        return len(self.words)

    @property
    def text(self) -> str:
        forms = dict(enumerate(self.words, 1))
        for first, last, form in self.contractions:
            for i in range(first, last):
                forms.pop(i, None)
            forms[last] = form
        return "".join(form if i in self.joined else f"{form} " for i, form in forms.items()).strip()


def split_sentences(text: str) -> list[Sentence]:
    """English text as sentences for a parser. Each has `.words`, and keeps its spacing for `to_conllu`."""
    sentences, end = [], 0
    for words in spacy_sentences(text):
        joined = set()
        for i, word in enumerate(words, 1):
            end = text.index(word, end) + len(word)
            if text[end : end + 1].strip():
                joined.add(i)
        sentences.append(Sentence(words, joined=frozenset(joined)))
    return sentences


def check_length(words: int) -> None:
    if words > MAX_WORDS:
        raise InputError(f"A sentence has {words:,} words, and the limit is {MAX_WORDS}.")

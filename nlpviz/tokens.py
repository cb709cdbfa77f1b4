"""Typed English as sentences and words, by spaCy's rules. No trained pipeline is needed."""

from functools import cache
from typing import Any


@cache
def _english() -> Any:
    import spacy

    nlp = spacy.blank("en")
    nlp.add_pipe("sentencizer")
    return nlp


def sentences(text: str) -> list[list[str]]:
    """The words of each sentence. An empty line also ends a sentence."""
    found = (
        [token.text for token in sentence if not token.is_space]
        for paragraph in _english().pipe(text.split("\n\n"))
        for sentence in paragraph.sents
    )
    return [sentence for sentence in found if sentence]


def words(text: str) -> list[str]:
    return [token.text for token in _english().tokenizer(text) if not token.is_space]

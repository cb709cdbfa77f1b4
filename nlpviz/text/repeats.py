"""Sentences that occur twice. One that a model has learnt from is no test of that model."""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from hashlib import blake2b

LENGTH = 8  # characters in a sentence's fingerprint


def fingerprint(words: Sequence[str]) -> str:
    """A short code that two sentences share if they have the same words, whatever their capitals."""
    text = " ".join(words).casefold().encode(errors="replace")
    return b64encode(blake2b(text, digest_size=LENGTH * 6 // 8).digest()).decode()


def fingerprints(sentences: Iterable[Sequence[str]]) -> str:
    """The sentences' codes, end to end. A model keeps these, and not the sentences that it learnt from."""
    return "".join(sorted(set(map(fingerprint, sentences))))


def unseen(sentences: Iterable[Sequence[str]], known: str) -> list[int]:
    """The places of the sentences that are not among these `fingerprints`."""
    codes = {known[start : start + LENGTH] for start in range(0, len(known), LENGTH)}
    return [i for i, words in enumerate(sentences) if fingerprint(words) not in codes]


def first_places(codes: Iterable[str]) -> list[int]:
    """Where each different code first stands."""
    places: dict[str, int] = {}
    for i, code in enumerate(codes):
        places.setdefault(code, i)
    return list(places.values())

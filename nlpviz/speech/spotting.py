"""Spotting any typed phrase, with no training."""

import re
from collections.abc import Sequence

import numpy as np

from nlpviz import limits
from nlpviz.errors import InputError
from nlpviz.progress import Progress, Report, ignore, part
from nlpviz.speech.ctc import BLANK, WAV2VEC2, plain, spell
from nlpviz.speech.peaks import peaks
from nlpviz.speech.phrase_search import search
from nlpviz.speech.traces import Audio, Posteriors, Span, Spotting

HUB_MODELS = (WAV2VEC2,)
THRESHOLD, LOWEST = -4.0, -8.0
MOST_PHRASES, MOST_LETTERS = 8, 80
LETTERS = (BLANK, *" abcdefghijklmnopqrstuvwxyz'")


def split_phrases(phrases: str | Sequence[str]) -> list[str]:
    """Phrases as the model spells them. In one string, commas, semicolons or new lines separate them."""
    if isinstance(phrases, str):
        phrases = re.split(r"[,;\n]", phrases.strip() and limits.check_text(phrases))
    cleaned = list(dict.fromkeys(filter(None, map(plain, phrases))))
    if not cleaned:
        raise InputError("There is no phrase yet: type an English word to listen for.")
    if len(cleaned) > MOST_PHRASES:
        raise InputError(f"There are {len(cleaned):,} phrases, and the limit is {MOST_PHRASES}.")
    for phrase in cleaned:
        if len(phrase) > MOST_LETTERS:
            raise InputError(f"A phrase has {len(phrase):,} letters, and the limit is {MOST_LETTERS}.")
        spell(phrase, LETTERS)
    return cleaned


def spot(audio: Audio, phrase: str | Sequence[str], *, report: Report = ignore) -> Spotting:
    """Where an English word or phrase, or each of several, is said."""
    phrases = split_phrases(phrase)
    from nlpviz.speech.listening import listen

    return find(audio, listen(audio, part(report, 0, 0.9)), phrases, part(report, 0.9, 1))


def find(audio: Audio, posteriors: Posteriors, phrases: Sequence[str], report: Report = ignore) -> Spotting:
    """`spot`, for a clip that wav2vec2 has already heard."""
    curves, found = [], []
    for i, phrase in enumerate(phrases):
        report(Progress(i / len(phrases), f"Phrase {i + 1} of {len(phrases)}"))
        scores, starts = search(posteriors, phrase)
        for t in peaks(scores, starts, floor=LOWEST):
            found.append(
                Span(phrase, int(starts[t]) * posteriors.hop, (t + 1) * posteriors.hop, float(scores[t]))
            )
        curves.append(np.maximum(scores, LOWEST).astype(np.float32))
    candidates = tuple(sorted(found, key=lambda span: span.start))
    return Spotting(
        tuple(phrases), np.stack(curves), posteriors.seconds, candidates, THRESHOLD, "score", (LOWEST, 0)
    )

"""Spotting any typed phrase, with no training: wav2vec2 proposes, and Whisper checks."""

import math
import re
from collections.abc import Sequence

import numpy as np
import scipy.special

from nlpviz import limits
from nlpviz.errors import InputError
from nlpviz.progress import Progress, Report, ignore, part
from nlpviz.speech.ctc import BLANK, WAV2VEC2, plain, spell
from nlpviz.speech.peaks import peaks
from nlpviz.speech.phrase_search import search, whole_words
from nlpviz.speech.traces import Audio, Posteriors, Span, Spotting

WHISPER = "openai/whisper-base"
HUB_MODELS = (WAV2VEC2, WHISPER)
PROPOSED = -6.5  # the search score from which a match is worth checking
THRESHOLD, LOWEST = -6.0, -14.0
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
    hop, found = posteriors.hop, []
    curves = np.full((len(phrases), len(posteriors.log_probabilities)), LOWEST, np.float32)
    for i, phrase in enumerate(phrases):
        match, starts = search(posteriors, phrase)
        # A word of two letters half fits everywhere, so only the best matches are checked.
        most = 5 + int(audio.duration / 3)
        ends = sorted(peaks(match, starts, floor=PROPOSED), key=lambda t: -match[t])[:most]
        for n, t in enumerate(ends):
            report(Progress((i + n / len(ends)) / len(phrases), f"Checking match {n + 1:,} of {len(ends):,}"))
            first = int(starts[t])
            score = float(match[t]) / 4 + _check(audio, phrase, whole_words(posteriors, first, t))
            curves[i, first : t + 1] = max(score, LOWEST)
            if score > LOWEST:
                found.append(Span(phrase, first * hop, (t + 1) * hop, score))
    candidates = tuple(sorted(found, key=lambda span: span.start))
    return Spotting(tuple(phrases), curves, posteriors.seconds, candidates, THRESHOLD, "score", (LOWEST, 0))


def _check(audio: Audio, phrase: str, heard: Span) -> float:
    """Whisper's log-probability of the phrase, weighed against what wav2vec2 wrote there."""
    from nlpviz.speech.second_opinion import log_probabilities

    n = len(phrase.split())
    rivals = [heard.text] if heard.text != phrase and len(heard.text.split()) == n else []
    own, *others = log_probabilities(audio.between(heard.start, heard.end), [phrase, *rivals])
    score = own / math.sqrt(n)  # more words have more ways to be written
    if heard.text == phrase:  # Whisper's doubt about a rare word cannot outweigh its exact spelling
        return max(score, THRESHOLD / 2)
    # "Computed" is nearly "computer". It loses if Whisper likes wav2vec2's spelling as well or better.
    return score + sum(5 * float(scipy.special.log_expit(own - rival)) for rival in others)

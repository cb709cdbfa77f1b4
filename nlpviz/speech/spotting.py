"""Spotting any typed phrase, with no training: wav2vec2 proposes, and Whisper checks."""

import re
from collections.abc import Sequence

import numpy as np
from scipy.special import log_expit

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore, part
from nlpviz.speech.alphabet import plain, spell
from nlpviz.speech.detections import Spotting, peaks
from nlpviz.speech.phrase_search import search, whole_words
from nlpviz.speech.posteriors import Posteriors
from nlpviz.speech.traces import Audio, Span
from nlpviz.text.pronunciation import phones
from nlpviz.textbook.ctc import BLANK

PROPOSED = -6.5  # the search score from which a match is worth checking
THRESHOLD, LOWEST = -6.0, -14.0
WEAK = -0.7  # about ln ½: the evidence is as much against the phrase as for it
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


def spot(
    audio: Audio,
    phrase: str | Sequence[str],
    *,
    posteriors: Posteriors | None = None,
    report: Report = ignore,
) -> Spotting:
    """Where an English word or phrase, or each of several, is said.

    Give `posteriors`, from `listen(audio)`, to search a clip again without hearing it again.
    """
    phrases = split_phrases(phrase)
    if posteriors is None:
        from nlpviz.speech.wav2vec2 import listen

        posteriors, report = listen(audio, part(report, 0, 0.9)), part(report, 0.9, 1)
    hop, found = posteriors.hop, []
    curves = np.full((len(phrases), len(posteriors.log_probabilities)), LOWEST, np.float32)
    for i, phrase in enumerate(phrases):
        match, starts = search(posteriors, phrase)
        # A word of two letters half fits everywhere, so only the best matches are checked.
        most = 5 + int(audio.duration / 3)
        ends = sorted(peaks(match, starts, floor=PROPOSED), key=lambda t: -match[t])[:most]
        for n, t in enumerate(ends):
            report(Progress((i + n / len(ends)) / len(phrases), f"checking match {n + 1:,} of {len(ends):,}"))
            first = int(starts[t])
            score = _score(audio, phrase, float(match[t]), whole_words(posteriors, first, t))
            curves[i, first : t + 1] = max(score, LOWEST)
            if score > LOWEST:
                found.append(Span(phrase, first * hop, (t + 1) * hop, score))
    candidates = tuple(sorted(found, key=lambda span: span.start))
    return Spotting(
        tuple(phrases), curves, posteriors.seconds, candidates, THRESHOLD, "score", (LOWEST, 0), audio, WEAK
    )


def _score(audio: Audio, phrase: str, match: float, heard: Span) -> float:
    """The evidence for the phrase, squeezed into scores below 0. `heard` is what wav2vec2 wrote there."""
    from nlpviz.speech.whisper import log_probabilities, prior

    rivals = [(heard.text, "")] if is_rival(heard.text, phrase) else []
    sound = audio.between(heard.start, heard.end)
    own, hinted, *others = log_probabilities(sound, [(phrase, ""), (phrase, phrase), *rivals])
    # A rare name is unlikely whatever is said, so what counts is how much the sound raised its chances.
    evidence = match / 4 + (own - 0.6 * prior(phrase)) + hinted / 2 + 8 * (heard.text == phrase)
    # "Computed" is nearly "computer". The phrase loses unless Whisper likes it better than the rival.
    return float(log_expit(evidence - 4) + sum(4 * log_expit(own - rival - 1) for rival in others))


def is_rival(heard: str, phrase: str) -> bool:
    """Whether wav2vec2 wrote real words that sound unlike the phrase's, rather than a name by ear."""
    theirs, ours = ([[p.rstrip("012") for p in phones(w)] for w in text.split()] for text in (heard, phrase))
    return len(theirs) == len(ours) and all(theirs) and theirs != ours

"""Many sentences through several translators, with their BLEU."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from itertools import accumulate
from typing import Any

import nlpviz
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Report, ignore, part
from nlpviz.io.tatoeba import Pair
from nlpviz.translation.pairs import Rows
from nlpviz.translation.traces import Translations

MOST_SENTENCES, MOST_CHARACTERS = 20_000, 4_000_000  # of the sources, in one run


def count_that_fit(sentences: Sequence[str] | Sequence[Pair], limit: int = MOST_SENTENCES) -> int:
    """How many of the first sentences one run takes."""
    lengths = [len(each if isinstance(each, str) else each[0]) for each in sentences[:limit]]
    return bisect_right(list(accumulate(lengths)), MOST_CHARACTERS)


def translate_test_set(
    sentences: Sequence[str] | Sequence[Pair],
    models: Mapping[str, Any],
    *,
    beam: int = 5,
    start: int = 0,
    limit: int = MOST_SENTENCES,
    report: Report = ignore,
) -> Translations:
    """Each named model's outputs for `limit` sentences from `start`. (source, reference) pairs are scored too."""
    if isinstance(sentences, str):
        raise InputError("translate_test_set takes a list of sentences or of pairs, not one string.")
    if not any(sentences):
        raise InputError("There are no sentences to translate.")
    if not 0 <= start < len(sentences):
        raise InputError(
            f"There are {len(sentences):,} sentences, so start must be from 0 to {len(sentences) - 1}."
        )
    chosen = sentences[start : start + limit]
    if not (count := count_that_fit(chosen, limit)):
        raise InputError(f"Sentence {start + 1:,} has over {MOST_CHARACTERS:,} characters: give one a line.")
    rows = [(each,) if isinstance(each, str) else each for each in chosen[:count]]
    sources, *references = map(list, zip(*rows, strict=True))
    systems = {
        name: model.translate(sources, beam, report=part(report, i / len(models), (i + 1) / len(models)))
        for i, (name, model) in enumerate(models.items())
    }
    scores = {name: nlpviz.bleu(outputs, references).score for name, outputs in systems.items() if references}
    if isinstance(sentences, Rows):
        places = sentences.places[start : start + count]
        return Translations(sources, systems, references, scores, sentences.cells, places)
    return Translations(sources, systems, references, scores)

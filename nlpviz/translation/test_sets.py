"""Many sentences through several translators, with their BLEU."""

from collections.abc import Mapping, Sequence
from typing import Any

import nlpviz
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Report, ignore, part
from nlpviz.io.tatoeba import Pair
from nlpviz.translation.traces import Translations


def translate_test_set(
    sentences: Sequence[str] | Sequence[Pair],
    models: Mapping[str, Any],
    *,
    beam: int = 5,
    limit: int = 20_000,
    report: Report = ignore,
) -> Translations:
    """Each named model's outputs for the first `limit` sentences. (source, reference) pairs are scored too."""
    if isinstance(sentences, str):
        raise InputError("translate_test_set takes a list of sentences or of pairs, not one string.")
    if not any(sentences):
        raise InputError("There are no sentences to translate.")
    rows = [(each,) if isinstance(each, str) else each for each in sentences[:limit]]
    sources, *references = map(list, zip(*rows, strict=True))
    systems = {
        name: model.translate(sources, beam, report=part(report, i / len(models), (i + 1) / len(models)))
        for i, (name, model) in enumerate(models.items())
    }
    scores = {name: nlpviz.bleu(outputs, references).score for name, outputs in systems.items() if references}
    return Translations(sources, systems, references, scores)

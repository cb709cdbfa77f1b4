"""Opinion spans as a tag for each word, and how well two sets of spans agree."""

from collections.abc import Sequence

import numpy as np

from nlpviz.sentiment.traces import Agreement, Span
from nlpviz.text.vocabulary import Ids

TAGS = ("O", "B-negative", "I-negative", "B-positive", "I-positive")


def to_tags(spans: Sequence[Span], length: int) -> Ids:
    tags = np.zeros(length, np.int64)
    for span in spans:
        tags[span.start : span.end] = TAGS.index(f"I-{span.polarity}")
        tags[span.start] = TAGS.index(f"B-{span.polarity}")
    return tags


def to_spans(tags: Ids) -> list[Span]:
    """An I that continues nothing starts a span, as in the CoNLL scorer."""
    spans: list[Span] = []
    for t, tag in enumerate(TAGS[k] for k in tags.tolist()):
        if spans and spans[-1].end == t and tag == f"I-{spans[-1].polarity}":
            spans[-1] = spans[-1]._replace(end=t + 1)
        elif tag != "O":
            spans.append(Span(t, t + 1, tag.endswith("positive")))
    return spans


def agreement(found: Sequence[Sequence[Span]], true: Sequence[Sequence[Span]], *, exact: bool) -> Agreement:
    """Precision and recall over sentences. Polarity must match. Unless `exact`, a span earns the
    share of its words that the other side covers ("proportional overlap")."""

    def credit(a: Span, b: Span) -> float:
        shared = max(min(a.end, b.end) - max(a.start, b.start), 0) if a.positive == b.positive else 0
        return float(a == b) if exact else shared / (a.end - a.start)

    def covered(these: Sequence[Sequence[Span]], those: Sequence[Sequence[Span]]) -> float:
        pairs = zip(these, those, strict=True)
        earned = sum(credit(a, b) for mine, theirs in pairs for a in mine for b in theirs)
        return earned / max(sum(map(len, these)), 1)

    return Agreement(covered(found, true), covered(true, found))

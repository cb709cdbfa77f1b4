"""Detections and word timings as files."""

from collections.abc import Sequence

from nlpviz.io.tables import Columns
from nlpviz.speech.traces import Span


def span_table(spans: Sequence[Span], name: str = "phrase") -> Columns:
    return {
        name: [span.text for span in spans],
        "start": [round(span.start, 2) for span in spans],
        "end": [round(span.end, 2) for span in spans],
        "score": [round(span.score, 3) for span in spans],
    }


def audacity_labels(spans: Sequence[Span]) -> str:
    """The text of a label track, for Audacity's File > Import > Labels."""
    return "".join(f"{span.start:.6f}\t{span.end:.6f}\t{' '.join(span.text.split())}\n" for span in spans)

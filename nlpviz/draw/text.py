"""Running text with marks on its tokens: painted values, entities, matched n-grams."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from nlpviz.draw.figures import Drawing
from nlpviz.draw.svg import Canvas, Mark, text_width
from nlpviz.draw.theme import INK, MUTED, WIDTH, shade
from nlpviz.io.tables import Columns


@dataclass(frozen=True)
class Span:
    text: str  # "\n" ends the line
    fill: str | None = None
    label: str = ""  # small, under the text: a tag or a number, so that colour is not the only sign
    outline: str | None = None
    mark: Mark = field(default_factory=lambda: Mark())


def right_to_left(text: str) -> bool:
    """Whether the first letter is of a script such as Hebrew or Arabic."""
    strong = (way for way in map(unicodedata.bidirectional, text) if way in ("L", "R", "AL"))
    return next(strong, "L") != "L"


def facing(text: str, mirrored: bool) -> str:
    """Text as it stands in its sentence: if that runs from right to left, so does this, and brackets turn."""
    return f"\u2067{text}\u2069" if mirrored else text


def flow(
    canvas: Canvas,
    spans: Sequence[Span],
    x: float,
    y: float,
    width: float,
    *,
    size: float = 18,
    characters: bool = False,
) -> float:
    """Lay spans out in lines from (x, y), and return the y below the last. `characters` sets them edge to edge."""
    pad, gap = (0, 0) if characters else (4, 3)
    height, below = 1.55 * size, 17 if any(span.label for span in spans) else 0
    mirrored, left = right_to_left("".join(span.text for span in spans[:50])), 0.0
    for span in spans:
        shown = span.text.replace("\n", "↵")
        if text_width(shown, size) > width - 20:
            shown = shown[: int(width / size) - 3] + "…"
        across = max(text_width(shown, size, mono=characters), text_width(span.label, 12)) + 2 * pad
        if left and left + across > width:
            left, y = 0, y + height + below + 4
        at = x + (width - left - across if mirrored else left)
        with canvas.group(**span.mark):
            if span.fill or span.outline or span.mark:
                fill = span.fill or "transparent"
                canvas.box(at, y, across, height, fill=fill, stroke=span.outline, thickness=2, radius=pad)
            colour = MUTED if span.text == "\n" else INK
            shown = facing(shown, mirrored)
            canvas.text(at + across / 2, y + height / 2, shown, size=size, colour=colour, mono=characters)
            if span.label:
                canvas.text(at + across / 2, y + height + 9, span.label, size=12, colour=MUTED)
        left = width if span.text == "\n" else left + across + gap
    return y + height + below + 4


def marked_text(
    spans: Sequence[Span], *, alt: str, table: Columns | None = None, width: float = WIDTH, **options: Any
) -> Drawing:
    """Spans as a figure of their own. `options` go to `flow`."""
    canvas = Canvas()
    bottom = flow(canvas, spans, 2, 2, width - 4, **options)
    table = table or {"text": [span.text for span in spans], "label": [span.label for span in spans]}
    return canvas.drawing(width, bottom, alt=alt, table=table)


def painted_text(
    tokens: Sequence[str],
    values: Any,
    *,
    alt: str,
    value: str,
    limit: float = 1.0,
    numbers: str = "",
    chosen: int | None = None,
    width: float = WIDTH,
    **options: Any,
) -> Drawing:
    """Each token shaded by its value, over a key to the shades. A click reports its position as `.value`."""
    spans = [
        Span(
            token,
            shade(number, limit),
            format(number, numbers) if numbers else "",
            INK if i == chosen else None,
            Mark(pick=i, tip=f"{token}: {number:.3g}"),
        )
        for i, (token, number) in enumerate(zip(tokens, values, strict=True))
    ]
    canvas = Canvas()
    y = flow(canvas, spans, 2, 2, width - 4, **options) + 12
    low = -limit if min(values, default=0) < 0 else 0
    x = text_width(value, 14) + 50
    canvas.text(2, y, value, size=14, colour=MUTED, anchor="start")
    canvas.text(x - 6, y, f"{low:.3g}", size=14, colour=MUTED, anchor="end")
    canvas.vector(x, y - 6, [low + (limit - low) * i / 10 for i in range(11)], cell=(12, 12), limit=limit)
    canvas.text(x + 138, y, f"{limit:.3g}", size=14, colour=MUTED, anchor="start")
    return canvas.drawing(width, y + 12, alt=alt, table={"token": tokens, value: values})

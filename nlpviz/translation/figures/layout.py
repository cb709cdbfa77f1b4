"""Room for long sentences: in a grid with a word on each row and column, and in lines of text."""

from collections.abc import Sequence
from typing import Any

from nlpviz.draw import literals, text_width

FEW_ROWS = 14  # more make the grid taller


def grid_layout(rows: Sequence[str], columns: Sequence[str], height: int) -> dict[str, Any]:
    """Options for `heatmap` that keep every label of a long sentence legible."""
    if max(len(rows), len(columns)) <= FEW_ROWS:
        return {"height": height}
    font = {"size": 13 if len(columns) <= 45 else 11}
    return {
        "height": max(height, 130 + 15 * len(rows)),
        "xaxis": {"side": "top", "tickangle": -90, "tickfont": font} | _every(columns),
        "yaxis": {"tickfont": {"size": 13}} | _every(rows),
    }


def wrapped(text: str, size: float, width: float) -> list[str]:
    """The text in lines that fit the width."""
    lines: list[str] = []
    for word in text.split():
        if lines and text_width(f"{lines[-1]} {word}", size) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


def _every(labels: Sequence[str]) -> dict[str, Any]:
    return {"tickmode": "array", "tickvals": list(range(len(labels))), "ticktext": literals(labels)}

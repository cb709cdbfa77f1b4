"""`save_figure`: a figure, or one of its panels, as the file that a page's button saves."""

from pathlib import Path
from typing import Any

import plotly.graph_objects as go

from nlpviz.core.errors import InputError
from nlpviz.draw import export, headless
from nlpviz.draw.figures import Portable, Table
from nlpviz.draw.parts import panels_of
from nlpviz.draw.plot import model_line, opened_at, plot
from nlpviz.io.files import replacing
from nlpviz.io.pdf import svg_to_pdf

KINDS = ("SVG", "PNG", "PDF")


def save_figure(
    result: Any,
    path: str | Path,
    figure: str = "",
    *,
    panel: int | None = None,
    step: int | None = None,
    model: str | None = None,
    **options: Any,
) -> None:
    """Save what `plot` makes as SVG, PNG or PDF, by the ending of `path`. It needs Chrome, Edge or Chromium.

    `panel` counts from 1, as in a lesson; `step` counts from 0, as in `plot`. `model` is the name to write under
    the figure: by default that of the result's own model, if it has one, and with "" none.
    `result` may also be a figure that `plot` has made.
    """
    kind = Path(path).suffix.removeprefix(".").upper()
    if kind not in KINDS:
        raise InputError(
            f"A figure's file name must end in .svg, .png or .pdf, and “{Path(path).name}” does not."
        )
    made = result if isinstance(result, go.Figure | Portable) else plot(result, figure, **options)
    if isinstance(made, Table):
        raise InputError("This figure is a table: save its `columns` with write_file.")
    made = made if step is None else opened_at(made, step)
    page = export.alone(made, model_line(result, model))
    content = headless.picture(page, kind, _panel_number(made, panel))
    with replacing(path) as partial:
        partial.write_bytes(svg_to_pdf(content) if kind == "PDF" else content)


def _panel_number(made: Any, panel: int | None) -> int:
    """The panel as the browser counts it: 0 is the whole figure, as is the first panel of a figure that is all one."""
    names = panels_of(made)
    if panel is None or (panel == 1 and not names):
        return 0
    if panel not in range(1, len(names) + 1):
        listed = (
            "; ".join(f"{n}: {name.rstrip('.')}" for n, name in enumerate(names, 1)) or "1: the whole figure"
        )
        raise InputError(f"This figure has no panel {panel!r}. It has {listed}.")
    return int(panel)

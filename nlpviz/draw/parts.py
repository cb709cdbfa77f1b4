"""The parts of a figure that a lesson can choose among: its panels and its steps."""

from collections.abc import Sequence

import plotly.graph_objects as go

from nlpviz.draw.figures import Figure, Panels, Scripted, Stepper, Table

# These modules draw several panels by themselves, and show one alone when `host.panel()` names it.
SCRIPTED_PANELS = {
    "attention": ("All heads", "One head as a heatmap", "One head as lines"),
    "gates": ("One unit, painted on the text", "All units, or the cell"),
}


def alt_text(figure: Figure | Table) -> str:
    if isinstance(figure, Stepper):
        return alt_text(_first_frame(figure))
    if isinstance(figure, Panels):
        return alt_text(figure.figures[0])
    return (figure.layout.meta or {}).get("alt", "A chart") if isinstance(figure, go.Figure) else figure.alt


def panels_of(figure: Figure | Table) -> Sequence[str]:
    """What each of the figure's outermost panels shows. A figure that is all one has none."""
    if isinstance(figure, Stepper):
        return panels_of(_first_frame(figure))
    if isinstance(figure, Panels):
        return [alt_text(panel) for panel in figure.figures]
    return SCRIPTED_PANELS.get(figure.module, ()) if isinstance(figure, Scripted) else ()


def count_steps(figure: Figure | Table) -> int:
    """The number of steps of the figure's first stepper, or 0."""
    if isinstance(figure, Panels):
        return next(filter(None, map(count_steps, figure.figures)), 0)
    return len(figure.captions) if isinstance(figure, Stepper) else 0


def _first_frame(stepper: Stepper) -> Figure:
    return stepper.frames[0] if isinstance(stepper.frames, Sequence) else stepper.frames

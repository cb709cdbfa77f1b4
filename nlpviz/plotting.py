"""The page's view of any result, for notebooks and programs."""

from pkgutil import resolve_name
from typing import Any

from nlpviz import topics
from nlpviz.errors import InputError


def plot(result: Any, **options: Any) -> Any:
    """A Plotly figure, or a drawing or stepper that shows itself in a notebook and has `write_html`."""
    figures = topics.table("PLOTS")
    for kind in type(result).__mro__:
        if kind.__name__ in figures:
            return resolve_name(figures[kind.__name__])(result, **options)
    raise InputError(f"There is no figure for a {type(result).__name__}; plot takes {', '.join(figures)}.")


class Plotted:
    """A result that draws itself in a notebook."""

    def _repr_html_(self) -> str:
        from nlpviz.draw.export import notebook_html

        return notebook_html(plot(self))

"""The page's view of any result, for notebooks and programs."""

from pkgutil import resolve_name
from typing import Any

from nlpviz import topics
from nlpviz.errors import InputError


def plot(result: Any, **options: Any) -> Any:
    """A Plotly figure, or a drawing or stepper that shows itself in a notebook and has `write_html`."""
    for kind in type(result).__mro__:
        topic = tuple(name for name in topics.TOPICS if kind.__module__.startswith(f"nlpviz.{name}."))
        if figure := topics.table("PLOTS", topic).get(kind.__name__):
            return resolve_name(figure)(result, **options)
    raise InputError(
        f"There is no figure for a {type(result).__name__}: plot takes what nlpviz's calls return."
    )


class Plotted:
    """A result that draws itself in a notebook."""

    def _repr_html_(self) -> str:
        from nlpviz.draw.export import notebook_html

        return notebook_html(plot(self))

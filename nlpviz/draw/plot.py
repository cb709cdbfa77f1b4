"""`plot`: from any result to its figure. A figure function declares with `@draws` what it draws."""

import contextlib
import importlib
import importlib.util
import sys
import tempfile
import webbrowser
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import cache, singledispatch
from pathlib import Path
from typing import Any, TypeVar

from nlpviz.core.errors import InputError
from nlpviz.draw.export import notebook_html, write_html
from nlpviz.draw.figures import Panels, Stepper
from nlpviz.io import models

Function = TypeVar("Function", bound=Callable[..., Any])
Picks = Mapping[
    str, Callable[[str], Any]
]  # an option that the browser sets -> how to read it from the address


def _no_figure(result: Any) -> None:
    """Stands for every type that has no figure of a given name."""


_FIGURES: dict[str, Any] = defaultdict(lambda: singledispatch(_no_figure))  # by the figure's name
_PICKS: dict[Callable[..., Any], Picks] = {}


def draws(kind: type, figure: str = "", *, picks: Picks | None = None) -> Callable[[Function], Function]:
    """Make a function the main figure of a kind of result, or its further figure named `figure`.

    `picks` lists the function's options that a user can also set inside the figure, such as a unit.
    """

    def register(function: Function) -> Function:
        _FIGURES[figure].register(kind, function)
        _PICKS[function] = picks or {}
        return function

    return register


def plot(result: Any, figure: str = "", *, step: int | None = None, **options: Any) -> Any:
    """A Plotly figure, or a drawing, stepper or table that shows itself in a notebook and has `write_html`.

    `figure` names one of the result's further figures. A stepper opens at `step`, counted from 0.
    """
    made = figure_function(result, figure)(result, **options)
    return made if step is None else opened_at(made, step)


def opened_at(figure: Any, step: int) -> Any:
    if isinstance(figure, Panels):
        return replace(figure, figures=[opened_at(panel, step) for panel in figure.figures])
    if isinstance(figure, Stepper):
        return replace(figure, start=max(-len(figure.captions), min(step, len(figure.captions) - 1)))
    return figure


def show(result: Any, figure: str = "", **options: Any) -> None:
    """Show what `plot` makes: under the cell in a notebook, and in the web browser from a script."""
    made = plot(result, figure, **options)
    if (ipython := sys.modules.get("IPython")) and hasattr(ipython.get_ipython(), "kernel"):
        from IPython.display import display_html

        display_html(notebook_html(made, model_line(result)), raw=True)
        return
    path = Path(tempfile.mkdtemp(prefix="nlpviz-"), "figure.html")
    write_html(made, path, model_line(result))
    print(f"The figure is in {path}")
    webbrowser.open(path.as_uri())


def to_html(result: Any, figure: str = "", **options: Any) -> str:
    """What `plot` makes, as one HTML element that works offline in any web page."""
    return notebook_html(plot(result, figure, **options), model_line(result))


def model_line(result: Any, name: str | None = None) -> str:
    """What stands under a saved picture: `name`, or else that of the result's `model`, if it has one."""
    name = models.title(getattr(result, "model", "")) if name is None else name
    return f"Model: {name}" if name else ""


def picked_options(result: Any, figure: str, picked: Mapping[str, str]) -> dict[str, Any]:
    """The options of `plot` that open a figure as the browser has it. `picked` is text from the address."""
    options = {}
    for name, read in {**_PICKS[figure_function(result, figure)], "step": int}.items():
        with contextlib.suppress(KeyError, ValueError):  # the browser also ignores what it cannot read
            options[name] = read(picked[name])
    return options


def figure_function(result: Any, figure: str) -> Callable[..., Any]:
    kind = type(result)
    for base in kind.__mro__:
        _import_figures(base.__module__)
    found = {name: each.dispatch(kind) for name, each in list(_FIGURES.items())}
    found = {name: function for name, function in found.items() if function is not _no_figure}
    if figure in found:
        return found[figure]
    if not found:
        raise InputError(f"There is no figure for a {kind.__name__}: plot takes what nlpviz's calls return.")
    names = ", ".join(f"“{name}”" if name else "its main one" for name in sorted(found))
    raise InputError(f"A {kind.__name__} has no figure “{figure}”: it has {names}.")


@cache
def _import_figures(module: str) -> None:
    """A topic's figures register themselves as they are imported, so import those of the module's topic."""
    package = ".".join([*module.split(".")[:2], "figures"])
    if package.startswith("nlpviz.") and importlib.util.find_spec(package):
        importlib.import_module(package)

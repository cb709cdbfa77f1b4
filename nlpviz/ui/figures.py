"""Figures and tables on a page."""

import html
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields
from functools import partial
from itertools import islice
from numbers import Integral, Real
from typing import Any

import streamlit as st

import nlpviz
from nlpviz.draw.export import TABLE_ROWS
from nlpviz.draw.figures import Figure, Table
from nlpviz.draw.plot import figure_function, picked_options, plot
from nlpviz.draw.wire import to_json
from nlpviz.io.tables import as_bytes
from nlpviz.ui import bridge, walk
from nlpviz.ui.address import tie
from nlpviz.ui.calls import recall
from nlpviz.ui.controls import widget_key
from nlpviz.ui.expressions import public, without_defaults
from nlpviz.ui.saving import save_button
from nlpviz.ui.session import session
from nlpviz.ui.sizes import size_of

FEW_ROWS = 8


@dataclass(frozen=True)
class Pick:
    """A click. Fields that do not apply are None."""

    value: Any = None  # a drawn mark's `pick`, a Plotly point's `customdata`, or what a module sends
    row: Any = None  # of a heatmap or a table; for other charts, the point's position in its trace
    column: Any = None
    x: Any = None
    y: Any = None
    trace: Any = None
    selected: Sequence[Any] | None = None  # after a lasso or box: the points' `customdata`, or positions
    box: Any = None  # after a box: {"x": [from, to], "y": [from, to]}
    panel: Any = None  # within Panels
    step: Any = None  # within a Stepper


OnPick = Callable[[Pick], object]


def show(
    result: Any,
    figure: str = "",
    /,
    *,
    key: str = "main",
    on_pick: OnPick | None = None,
    picks_of: Mapping[str, Any] | None = None,
    **options: Any,
) -> None:
    """Draw `nlpviz.plot(result, figure, **options)`, and put the same call in the view's program.

    `on_pick` runs before the page does, and mostly calls `remember`. What the browser keeps of the figure (its
    step, zoom, playhead or unit) is in the address under `key`, and lasts as long as `result`. For a pick that
    points into something else, `picks_of` says what: `{"unit": network}`; "" stands for all the others.
    """
    run, arguments = session().run, (result, figure) if figure else (result,)
    options = without_defaults(figure_function(result, figure), options)
    expression = public(run.record.call(plot, arguments, options))
    made, drawn = recall(expression, lambda: _with_json(plot(*arguments, **options)), _size)

    subjects, prefix = {"": result, **(picks_of or {})}, f"{key}."
    for setting in [each for each in session().view if each.startswith(prefix)]:
        tie(setting, to=subjects.get(setting.removeprefix(prefix), subjects[""]))
    picked = {
        each.removeprefix(prefix): text for each, text in session().view.items() if each.startswith(prefix)
    }
    run.shown[key] = run.record.call(nlpviz.show, arguments, options | picked_options(result, figure, picked))

    stale = not run.stale.isdisjoint(expression.walk())
    about = models_line() if len(run.shown) == 1 else ""
    run.results[key], cue = result, walk.cue(key, made)
    run.parts.append(("figure", (key, made)))
    if isinstance(made, Table):
        _table(made, key, on_pick, stale, about, alone="alone" in cue)
        return
    stamps = {name: str(hash(run.record.express(subject))) for name, subject in subjects.items()}
    _mount(
        made,
        drawn,
        key,
        on_pick,
        {"subjects": {} if run.awaits_file else stamps, "stale": stale, "models": about, "cue": cue},
    )


def show_live(figure: Figure, *, key: str) -> None:
    """A picture of work under way, which is no result yet."""
    _mount(figure, to_json(figure), key, None, {"subjects": {}, "cue": {}})


def models_line() -> str:
    titles = session().run.models
    return f"{'Models' if len(titles) > 1 else 'Model'}: {' · '.join(titles)}" if titles else ""


def _with_json(figure: Figure | Table) -> tuple[Figure | Table, str]:
    return figure, "" if isinstance(figure, Table) else to_json(figure)


def _size(made: tuple[Figure | Table, str]) -> int:
    """A figure holds about as much as its JSON, in more objects than can be measured quickly."""
    return 3 * len(made[1]) or size_of(made)


def _mount(figure: Figure, drawn: str, key: str, on_pick: OnPick | None, about: dict[str, Any]) -> None:
    run = session().run
    run.figures[key], run.drawn[key] = figure, drawn

    def picked(event: dict[str, Any]) -> None:
        if on_pick:
            on_pick(Pick(**{each.name: event.get(each.name) for each in fields(Pick)}))

    data = {
        "key": key,
        "name": widget_key(key),
        "picks": on_pick is not None,
        "credit": models_line(),
        **about,
    }
    bridge.mount("figure", data, key=widget_key(f"figure-{key}"), on_event=picked, figure=drawn)


def _table(table: Table, key: str, on_pick: OnPick | None, stale: bool, models: str, *, alone: bool) -> None:
    """A table that shows text as typed and saves as CSV. A click reports its `.row`."""
    name, columns = widget_key(f"table-{key}"), {title: list(cells) for title, cells in table.columns.items()}
    session().run.tables.append(columns)
    # A new table is a new grid, so that no row stays selected from the last.
    grid, options = f"grid-{name}-{id(table)}", _grid_options(table)

    def picked() -> None:
        if on_pick and (rows := st.session_state[grid].selection.rows):
            on_pick(Pick(row=rows[0]))

    if on_pick:
        options |= {"on_select": picked, "selection_mode": "single-row"}
    with st.container(key=name):
        if stale:
            st.html('<p class="nlpviz-note nlpviz-outdated">From earlier settings</p>')
        if alone:
            st.html("<i data-alone></i>")
        if session().presenting and not on_pick:  # the grid's text cannot be made larger
            st.html(plain_table(first_rows(table)))
        elif options or max(map(len, columns.values()), default=0) > FEW_ROWS:
            st.dataframe(columns, hide_index=True, key=grid, **options)
        else:  # nothing to scroll or sort, and Streamlit's grid takes longer to draw than a figure
            st.html(plain_table(columns))
        if models:
            st.html(f'<p class="nlpviz-models">{html.escape(models)}</p>')
    save_button("Save as CSV", lambda: as_bytes(columns), f"{widget_key(key)}.csv", type="tertiary")


def first_rows(table: Table) -> dict[str, list[Any]]:
    """The table's first rows, with its numbers in their formats."""

    def written(cell: Any, form: str) -> Any:
        return (
            form % cell if isinstance(cell, Real) and re.fullmatch(r"%\+?[.\d]*[defg](%%)?", form) else cell
        )

    columns = {
        title: [written(cell, table.formats.get(title, "")) for cell in islice(cells, TABLE_ROWS + 1)]
        for title, cells in table.columns.items()
    }
    return {
        title: [*cells[:TABLE_ROWS], "…"] if len(cells) > TABLE_ROWS else cells
        for title, cells in columns.items()
    }


def _grid_options(table: Table) -> dict[str, Any]:
    config = {title: st.column_config.NumberColumn(format=form) for title, form in table.formats.items()}
    config |= {title: st.column_config.TextColumn(width=width) for title, width in table.widths.items()}
    options = {"height": table.height, "row_height": table.row_height, "column_config": config}
    return {name: value for name, value in options.items() if value}


def plain_table(columns: Mapping[str, Sequence[Any]]) -> str:
    def cell(tag: str, value: Any, numeric: bool) -> str:
        rounded = isinstance(value, Real) and not isinstance(value, Integral)
        text = "" if value is None else f"{round(float(value), 4):,.10g}" if rounded else str(value)
        return f'<{tag} dir="auto"{" data-number" if numeric else ""}>{html.escape(text)}</{tag}>'

    numeric = [any(isinstance(value, Real) for value in values) for values in columns.values()]
    rows = [("th", tuple(columns)), *(("td", row) for row in zip(*columns.values(), strict=True))]
    body = "".join(f"<tr>{''.join(map(partial(cell, tag), row, numeric))}</tr>" for tag, row in rows)
    return f'<div class="nlpviz-table"><table>{body}</table></div>'

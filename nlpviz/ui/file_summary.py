"""Reading a user's file for a page: what was read is shown, with a control for each choice that the reader made."""

import inspect
import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from nlpviz.core.summary import CHOICES, Choice, Summary
from nlpviz.io.files import Upload
from nlpviz.io.reader import TableOptions
from nlpviz.ui.address import remember, setting, tie
from nlpviz.ui.controls import row, widget_key
from nlpviz.ui.expressions import public
from nlpviz.ui.figures import plain_table
from nlpviz.ui.messages import Pending, ask, error, note, plain
from nlpviz.ui.saving import save_button
from nlpviz.ui.session import session
from nlpviz.ui.work import run_once

T = TypeVar("T")
SMALL = 2_000_000  # bytes; a guest's larger file goes straight to the lane of slow work
MOST_FILES, MOST_FAULTS, LONGEST_CELL = 6, 5, 70  # that are shown


def read(
    reader: Callable[..., T],
    /,
    *args: Any,
    key: str,
    settings: Mapping[str, str] | None = None,
    **kwargs: Any,
) -> T:
    """`call` for a reader of uploads. It runs once, in the background, and the view stops here until it has ended.

    Call it outside any `row`, since it draws the summary. The user's corrections become the reader's keywords.
    The address holds them as `key-encoding` and the like, or under the names that `settings` gives.
    """
    record, files = session().run.record, _uploads([*args, *kwargs.values()])
    taken = {*inspect.signature(reader).parameters, *TableOptions.__annotations__} - kwargs.keys()
    keys = {name: f"{key}-{name}" for name in CHOICES if name in taken} | dict(settings or {})
    tie(*keys.values(), to=files)
    corrections = {name: _parsed(text) for name, each in keys.items() if (text := setting(each, ""))}
    work = partial(reader, *args, **kwargs, **corrections)
    expression = public(record.call(reader, args, work.keywords))
    is_slow = sum(len(file.data) for file in files) > SMALL
    job = run_once("Reading", work, expression, key=widget_key(f"{key}-read"), is_slow=is_slow)
    if not job.done.is_set() or job.cancelled:
        raise Pending

    summaries = job.summaries[-1:] if job.error else job.summaries
    session().run.summaries[key] = summaries
    choices = {
        name: choice for each in summaries[::-1] for name, choice in each.choices.items() if name in keys
    }
    if len(summaries) > 1:  # a change drops the answers after it, so a sheet must stand before its columns
        choices = {name: choices[name] for name in CHOICES if name in choices}
    if job.error:
        (ask if any(choice.value is None for choice in choices.values()) else error)(job.error)
    if summaries and (choices or corrections or not job.error) and (files or job.error):
        is_open = bool(job.error) or _is_new(key, files, keys)
        with st.container(key=widget_key(f"{key}-was-read")), st.expander(_headline(summaries), is_open):
            _controls(key, choices, keys, corrected=bool(corrections))
            _contents(key, summaries)
    if job.error:
        raise Pending
    return record.add(job.result, expression)


def _uploads(values: Sequence[Any]) -> list[Upload]:
    lists = (value if isinstance(value, list) else [value] for value in values)
    return [each for items in lists for each in items if isinstance(each, Upload)]


def _parsed(text: str) -> Any:
    """A setting is JSON, or else plain text."""
    try:
        value = json.loads(text)
    except (ValueError, RecursionError):
        return text
    items = value if isinstance(value, list) else [value]
    return value if all(isinstance(item, str | int) for item in items) else text


def _written(value: Any) -> str:
    is_plain = isinstance(value, str) and value.strip() and _parsed(value) == value
    return value if is_plain else json.dumps(value, ensure_ascii=False)


def _is_new(key: str, files: list[Upload], keys: Mapping[str, str]) -> bool:
    """The summary stands open from an upload until the user turns to something else."""
    state = session()
    view = {name: text for name, text in state.view.items() if "." not in name and name not in keys.values()}
    known, first_view = state.first_seen.get(widget_key(key), (None, None))
    first_view = view if known != hash(tuple(files)) else first_view if first_view == view else None
    state.first_seen[widget_key(key)] = hash(tuple(files)), first_view
    return first_view is not None


def _headline(summaries: Sequence[Summary]) -> str:
    first, left_out = summaries[0], sum(each.left_out_count for each in summaries)
    facts = [first.format, first.encoding, first.amount]
    if len(summaries) > 1:
        facts = list(dict.fromkeys(fact for each in summaries for fact in (each.format, each.encoding)))
    name = first.name if len(summaries) == 1 else f"{len(summaries):,} files"
    warning = f" · :orange[**{left_out:,} left out**]" if left_out else ""
    return f"**{plain(name)}** · {plain(' · '.join(filter(None, facts)) or 'not read')}{warning}"


def _controls(key: str, choices: Mapping[str, Choice], keys: Mapping[str, str], *, corrected: bool) -> None:
    def changed(name: str, widget: str) -> None:
        value, later = st.session_state[widget], list(choices)[list(choices).index(name) + 1 :]
        is_list = isinstance(value, list)
        outdated = [] if is_list or name == "encoding" else later  # they were made for other columns
        written = _written([_parsed(each) for each in value]) if is_list else value
        remember(**dict.fromkeys(keys[each] for each in outdated), **{keys[name]: written})

    with row():
        for name, choice in choices.items():
            titles, widget = (
                {_written(v): title for v, title in choice.options.items()},
                widget_key(keys[name]),
            )
            if choice.several:
                st.session_state[widget] = [_written(each) for each in choice.value or []]
            else:
                st.session_state[widget] = None if choice.value is None else _written(choice.value)
            control: Any = st.multiselect if choice.several else st.selectbox
            control(
                CHOICES[name],
                list(titles),
                format_func=titles.__getitem__,
                placeholder="Choose",
                key=widget,
                on_change=changed,
                args=(name, widget),
                width=280 if choice.several or len(choices) < 3 else 168,
            )
        if corrected:
            st.button(
                "Reset",
                key=widget_key(f"{key}-reset"),
                on_click=remember,
                kwargs=dict.fromkeys(keys.values()),
            )


def _contents(key: str, summaries: Sequence[Summary]) -> None:
    if len(summaries) == 1:
        columns = dict(summaries[0].first)
    else:
        facts = [
            (
                each.name,
                each.format,
                each.encoding,
                each.amount,
                " | ".join(c[0] for c in each.first.values() if c and isinstance(c[0], str)),
            )
            for each in summaries[:MOST_FILES]
        ]
        columns = dict(
            zip(("File", "Format", "Encoding", "Holds", "Starts"), zip(*facts, strict=True), strict=True)
        )
        columns = {title: cells for title, cells in columns.items() if any(cells)}
    if columns:
        st.html(plain_table({title: list(map(_clipped, cells)) for title, cells in columns.items()}))
    lines = [
        f"{each.name}: {line}" if len(summaries) > 1 else line
        for each in summaries
        for line in (*each.notes, *each.faults(MOST_FAULTS))
    ]
    for line in lines[: 2 * MOST_FAULTS]:
        note(line)
    if len(lines) > 2 * MOST_FAULTS or any(each.left_out_count > MOST_FAULTS for each in summaries):
        faults = (f"{each.name}: {line}\n" for each in summaries for line in each.faults(len(each.left_out)))
        save_button(
            "Save the list of what was left out",
            "".join(faults).encode,
            f"{key}-left-out.txt",
            type="tertiary",
        )


def _clipped(cell: Any) -> Any:
    return f"{cell[: LONGEST_CELL - 1]}…" if isinstance(cell, str) and len(cell) > LONGEST_CELL else cell

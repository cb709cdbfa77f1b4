"""Streamlit's widgets, bound to the address. `key` is the setting's lasting name there.

Where `options` is a mapping, its keys go in the address and are returned, and its values are shown.
Further keyword arguments (`help`, `width`, `disabled`, ...) go to the Streamlit widget.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeVar

import streamlit as st

from nlpviz.ui.address import remember, setting
from nlpviz.ui.session import session

N = TypeVar("N", int, float)
Options = Sequence[str] | Mapping[str, str]


def widget_key(key: str) -> str:
    return f"{session().page}-{key}"


def _bind(key: str, value: Any, default: Any, store: Callable[[Any], Any] = lambda v: v) -> dict[str, Any]:
    """Arguments that make a widget show `value` and write any change to the address."""
    name = widget_key(key)
    if name not in st.session_state or st.session_state[name] != value:
        st.session_state[name] = value

    def changed() -> None:
        new = st.session_state[name]
        remember(**{key: None if new is None or new == default else store(new)})

    return {"key": name, "on_change": changed}


def _one_of(options: Options, key: str, default: str | None) -> dict[str, Any]:
    default = default if default is not None and default in options else next(iter(options), "")
    value = setting(key, default)
    return _bind(key, value if value in options else default, default)


def _labels(options: Options) -> Callable[[str], str]:
    return options.__getitem__ if isinstance(options, Mapping) else str


def row(**more: Any) -> Any:
    """A container that sets controls side by side."""
    return st.container(**{"horizontal": True, "vertical_alignment": "bottom", **more})


def tabs(names: Sequence[str], *, key: str = "view") -> str:
    """A strip of tabs, and the name of the open one. The page draws only that view, under the strip."""
    bound = _one_of(names, key, None)
    st.tabs(list(names), **bound)
    if key == "view":
        session().run.tabs = tuple(names)
    return st.session_state[bound["key"]]


def choice(label: str, options: Options, *, key: str, default: str | None = None, **more: Any) -> str:
    """A few short options, all in sight. They are read as Markdown, so users' text needs `select`."""
    bound = _one_of(options, key, default)
    return str(
        st.segmented_control(
            label, list(options), format_func=_labels(options), required=True, **bound, **more
        )
    )


def select(label: str, options: Options, *, key: str, default: str | None = None, **more: Any) -> str:
    """One of many options, in a searchable list that shows text as typed."""
    return st.selectbox(
        label, list(options), format_func=_labels(options), **_one_of(options, key, default), **more
    )


def choices(label: str, options: Options, *, key: str, default: Sequence[str] = (), **more: Any) -> list[str]:
    """Any number of the options. The address holds them as a JSON list."""
    try:
        value = [name for name in json.loads(setting(key, json.dumps(list(default)))) if name in options]
    except (ValueError, TypeError):
        value = list(default)
    bound = _bind(key, value[: more.get("max_selections")], list(default), json.dumps)
    return st.multiselect(label, list(options), format_func=_labels(options), **bound, **more)


def slider(label: str, low: N, high: N, default: N, *, key: str, **more: Any) -> N:
    if high <= low:
        return low
    value = min(max(setting(key, default), low), high)
    return st.slider(label, low, high, **_bind(key, value, default), **more)


def scale(label: str, values: Sequence[N], default: N, *, key: str, **more: Any) -> N:
    """A slider over chosen numbers, such as powers of two."""
    wanted = setting(key, float(default))
    value = min(values, key=lambda each: abs(each - wanted))
    return st.select_slider(label, values, **_bind(key, value, default), **more)


def number(label: str, low: N, high: N, default: N, *, key: str, **more: Any) -> N:
    value = min(max(setting(key, default), low), high)
    return st.number_input(label, low, high, **_bind(key, value, default), **more)


def toggle(label: str, default: bool = False, *, key: str, **more: Any) -> bool:
    return st.toggle(label, **_bind(key, setting(key, default), default), **more)


def text(label: str, default: str = "", *, key: str, lines: int = 1, **more: Any) -> str:
    """Typed text. Pass it to `limits.check_text` before any work."""
    bound = _bind(key, setting(key, default), default)
    if lines == 1:
        return st.text_input(label, **bound, **more)
    return st.text_area(label, height=44 + 24 * lines, **bound, **more)

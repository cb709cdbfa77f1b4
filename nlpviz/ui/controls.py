"""Streamlit's widgets, bound to the address. `key` is the setting's lasting name there.

Where `options` is a mapping, its keys go in the address and are returned, and its values are shown.
Further keyword arguments (`help`, `width`, `disabled`, ...) go to the Streamlit widget.
"""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeVar

import streamlit as st

from nlpviz.core import limits
from nlpviz.ui.address import remember, setting
from nlpviz.ui.session import session

N = TypeVar("N", int, float)
Options = Sequence[str] | Mapping[str, str]


def widget_key(key: str) -> str:
    return f"{session().page}-{key}"


def _bind(key: str, value: Any, default: Any, store: Callable[[Any], Any] = lambda v: v) -> dict[str, Any]:
    """Arguments that make a widget show `value` and write any change to the address.

    The value is sent only when it differs, so as not to overwrite typing. Each widget also takes it as
    its default, which is what the browser shows if it builds the widget anew.
    """
    name = widget_key(key)
    if name not in st.session_state or st.session_state[name] != value:
        st.session_state[name] = value

    def changed() -> None:
        new = st.session_state[name]
        remember(**{key: None if new is None or new == default else store(new)})

    return {"key": name, "on_change": changed}


def _record(label: str, value: Any, options: Options = ()) -> None:
    """The static site has no controls, and states their values."""
    session().run.parts.append(
        ("setting", (label, options.get(value, value) if isinstance(options, Mapping) else value))
    )


def _one_of(label: str, options: Options, key: str, default: str | None) -> tuple[str, dict[str, Any]]:
    default = default if default is not None and default in options else next(iter(options), "")
    value = wanted if (wanted := setting(key, default)) in options else default
    session().run.options[key] = list(options)
    _record(label, value, options)
    return value, _bind(key, value, default)


def _labels(options: Options) -> dict[str, Any]:
    return {"format_func": options.__getitem__} if isinstance(options, Mapping) else {}


def row(**more: Any) -> Any:
    """A container that sets controls side by side."""
    return st.container(**{"horizontal": True, "vertical_alignment": "bottom", **more})


def choice(label: str, options: Options, *, key: str, default: str | None = None, **more: Any) -> str:
    """A few short options, all in sight. They are read as Markdown, so users' text needs `select`."""
    value, bound = _one_of(label, options, key, default)
    st.segmented_control(
        label, list(options), default=value, required=True, **_labels(options), **bound, **more
    )
    return value


def select(label: str, options: Options, *, key: str, default: str | None = None, **more: Any) -> str:
    """One of many options, in a searchable list that shows text as typed."""
    names, (value, bound) = list(options), _one_of(label, options, key, default)
    st.session_state[bound["key"]] = value  # sent every time, or the box keeps a label that has changed
    st.selectbox(label, names, names.index(value) if names else None, **_labels(options), **bound, **more)
    return value


def choices(label: str, options: Options, *, key: str, default: Sequence[str] = (), **more: Any) -> list[str]:
    """Any number of the options. The address holds them as a JSON list."""
    try:
        wanted = list(dict.fromkeys(json.loads(setting(key, json.dumps(list(default))))))
    except (ValueError, TypeError):
        wanted = list(default)
    value = [name for name in wanted if name in options][: more.get("max_selections")]
    bound = _bind(key, value, list(default), json.dumps)
    _record(label, ", ".join(value))
    return st.multiselect(label, list(options), value, **_labels(options), **bound, **more)


def slider(label: str, low: N, high: N, default: N, *, key: str, **more: Any) -> N:
    if high <= low:
        return low
    value = min(max(setting(key, default), low), high)
    _record(label, value)
    return st.slider(label, low, high, value, **_bind(key, value, default), **more)


def scale(label: str, values: Sequence[N], default: N, *, key: str, **more: Any) -> N:
    """A slider over chosen numbers, such as powers of two."""
    wanted = setting(key, float(default))
    value = min(values, key=lambda each: abs(each - wanted))
    _record(label, value)
    st.select_slider(label, values, value, **_bind(key, value, default), **more)
    return value


def number(label: str, low: N, high: N, default: N, *, key: str, **more: Any) -> N:
    value = min(max(setting(key, default), low), high)
    _record(label, value)
    return st.number_input(label, low, high, value, **_bind(key, value, default), **more)


def toggle(label: str, default: bool = False, *, key: str, **more: Any) -> bool:
    value = setting(key, default)
    _record(label, "on" if value else "off")
    return st.toggle(label, value, **_bind(key, value, default), **more)


def text(label: str, default: str = "", *, key: str, lines: int = 1, **more: Any) -> str:
    """Typed text, within the limit. It may be empty."""
    value = setting(key, default)
    is_one_line = lines == 1 and "\n" not in value
    box = st.text_input if is_one_line else partial(st.text_area, height=44 + 24 * lines)
    session().run.parts.append(("text", (label, value)))
    box(label, value, **_bind(key, value, default), **more)
    return limits.check_length(value)

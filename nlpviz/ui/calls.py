"""Calls that a page makes through the shell, which caches each result and records how it was made."""

from collections.abc import Callable, Hashable
from typing import Any, NamedTuple, ParamSpec, TypeVar

import streamlit as st

from nlpviz.ui.expressions import Expression, public
from nlpviz.ui.session import session
from nlpviz.ui.visitors import held, visitor

P = ParamSpec("P")
T = TypeVar("T")
RESULTS_EACH = 3  # kept for each function and visitor, beside those that the view is using
READY: dict[Expression, Any] = {}  # the warm-up's results for the default views, which serve every visitor


def call(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """`function(*args, **kwargs)`, cached and recorded, so that its result can be shown or passed on.

    `function` is a public name of nlpviz or a method of a result. Arguments are plain values, uploads, public
    records such as `nlpviz.Clamp`, and results or their parts.
    """
    record = session().run.record
    expression = public(record.call(function, args, kwargs))
    return record.add(
        recall(function.__qualname__, expression, lambda: function(*args, **kwargs)), expression
    )


def cached(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """The same for any named function, but not recorded: for a control's options or a note, never a figure."""
    expression = session().run.record.call(function, args, kwargs)
    return recall(function.__qualname__, expression, lambda: function(*args, **kwargs))


def recall(group: Hashable, expression: Expression, compute: Callable[[], T], most: int = RESULTS_EACH) -> T:
    """The value of `expression` from this visitor's cache, which keeps the newest few of each group."""
    if expression in READY:
        return READY[expression]
    results, in_use = visitor().cache.setdefault(group, {}), session().run.in_use
    in_use.add(expression)
    try:
        results[expression] = value = results.pop(expression)
    except KeyError:
        with st.spinner("Working…"):  # appears only after half a second
            results[expression] = value = compute()
    for old in list(results)[:-most]:
        if old not in in_use and old not in session().run.used_before:
            results.pop(old, None)
    return value


class Kept(NamedTuple):
    """A result that outlasts the view that made it."""

    value: Any
    expression: Expression
    need: str = ""  # how a lesson asks for it, since no link can carry it

    def use(self) -> Any:
        run = session().run
        if self.need:
            run.needs.append(self.need)
        return run.record.add(self.value, self.expression)


def keep(name: str, value: Any) -> None:
    """Hold a result for this visitor's other tabs and pages, which get it from `kept`."""
    held()[name] = Kept(value, public(session().run.record.express(value)))


def kept(name: str) -> Any:
    """What `keep` holds under this name, with the calls that made it; or None."""
    return held()[name].use() if name in held() else None

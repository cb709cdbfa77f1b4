"""Calls that a page makes through the shell, which caches each result and records how it was made."""

from collections.abc import Callable
from typing import Any, NamedTuple, ParamSpec, TypeVar

import streamlit as st

from nlpviz.ui.cache import CACHE
from nlpviz.ui.expressions import Expression, public
from nlpviz.ui.scheduler import SCHEDULER
from nlpviz.ui.session import session
from nlpviz.ui.visitors import held, visitor

P = ParamSpec("P")
T = TypeVar("T")


def call(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """`function(*args, **kwargs)`, cached and recorded, so that its result can be shown or passed on.

    `function` is a public name of nlpviz or a method of a result. Arguments are plain values, uploads, public
    records such as `nlpviz.Clamp`, and results or their parts.
    """
    record = session().run.record
    expression = public(record.call(function, args, kwargs))
    return record.add(recall(expression, lambda: function(*args, **kwargs)), expression)


def cached(function: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """The same for any named function, but not recorded: for a control's options or a note, never a figure."""
    expression = session().run.record.call(function, args, kwargs)
    return recall(expression, lambda: function(*args, **kwargs))


def recall(expression: Expression, compute: Callable[[], T], size: Callable[[T], int] | None = None) -> T:
    """The value of `expression` from the cache; or else computed in this thread, when its turn has come."""
    me = visitor()
    on_screen(expression)
    if entry := CACHE.get(expression, me.account):
        return entry.value
    # The spinner appears only after half a second. A look at the session ends a run that a click has replaced.
    with st.spinner("Working…"), SCHEDULER.taking(me.turn(session().run.lane), check=session):
        if entry := CACHE.get(expression, me.account):  # another visitor was just ahead
            return entry.value
        value = compute()
        return CACHE.put(expression, value, me.account, size=size and size(value)).value


def on_screen(expression: Expression) -> None:
    """Keep this result in the cache for as long as the view uses it."""
    state = session()
    state.run.in_use.add(expression)
    visitor().account.screens.setdefault(id(state), set()).add(expression)


def end_view() -> None:
    """A page has run to its end, so what it did not use is no longer on its screen."""
    state, me = session(), visitor()
    screens = me.account.screens
    screens.pop(id(state), None)
    screens[id(state)] = set(state.run.in_use)
    for closed in list(screens)[: -max(me.tabs, 1)]:
        screens.pop(closed, None)
    for key, job in list(me.jobs.items()):
        is_unwanted = isinstance(key, Expression) and not me.account.shows(key)
        if is_unwanted and (me.guest or job.done.is_set()):  # the lecturer's may go on behind another page
            me.drop_job(key)
    if not state.run.waiting:
        me.waiting_since = None
    CACHE.trim(me.account)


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

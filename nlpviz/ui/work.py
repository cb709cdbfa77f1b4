"""Work that runs in the background, with progress and a way to cancel it."""

import contextlib
from collections.abc import Callable, Hashable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple, TypeVar

import numpy as np
import streamlit as st

from nlpviz.core.progress import Cancelled, Progress, Report
from nlpviz.draw import Figure, Panels, lines
from nlpviz.ui.cache import CACHE
from nlpviz.ui.calls import Kept, call, on_screen
from nlpviz.ui.controls import row, widget_key
from nlpviz.ui.expressions import Expression, public
from nlpviz.ui.figures import show_live
from nlpviz.ui.jobs import Job
from nlpviz.ui.messages import ask, error, note, plain
from nlpviz.ui.models import Own, name_model
from nlpviz.ui.scheduler import SCHEDULER, Lane
from nlpviz.ui.session import session
from nlpviz.ui.visitors import Visitor, held, visitor

T = TypeVar("T")
Picture = Callable[[Any], Figure]
POLL_SECONDS = 0.6
FAR_BACK = 4  # a job behind this many others asks less often whether it is done
PATIENCE = 0.35  # seconds to wait for background work before showing its progress


class Finished(NamedTuple):
    """What a `job` leaves."""

    result: Kept
    page: str
    makes: Own | None


def background(label: str, function: Callable[..., T], /, *args: Any, **kwargs: Any) -> T | None:
    """`call` for a function that takes `report=`. It starts at once, and gives None until it is done.

    Calling it with other arguments cancels the work that is under way under the same label.
    """
    record, key = session().run.record, widget_key(label.replace(" ", "-"))
    expression = public(record.call(function, args, kwargs))
    work = run_once(label, partial(function, *args, **kwargs), expression, key=key)
    if work.error:
        error(work.error)
    return record.add(work.result, expression) if work.succeeded else None


def run_once(
    label: str, function: partial, expression: Expression, *, key: str, is_slow: bool = False
) -> Job:
    """The job that computes `expression`, and its progress. It replaces the work of this `key` for other inputs."""
    me, run = visitor(), session().run
    on_screen(expression)
    for other, each in list(me.jobs.items()):
        if each.label == key and other not in run.in_use and not _on_another_screen(other):
            me.drop_job(other)
            me.waiting_since = None
    if found := _from_cache(expression, me):
        me.drop_job(expression)
        return found

    def start() -> Job:
        turn = me.turn(Lane.SLOW if is_slow else run.lane)
        turn.asked = me.waiting_since = me.waiting_since or turn.asked
        me.jobs[expression] = made = Job(key, turn)
        return made.start(partial(_compute, function, expression, me, made))

    def start_again() -> None:
        start()

    # A newer run of the page, or another tab, may drop the job at any moment, so it is looked up only once.
    if not (current := me.jobs.get(expression)):
        current = start()
        current.done.wait(PATIENCE)
    if not (current.done.is_set() or current.cancelled):
        _watch(current, key, label, None)
    elif current.cancelled or (current.error and not current.summaries):
        if current.cancelled:
            note("Cancelled.")
        st.button("Start again", key=f"{key}-again", on_click=start_again)
    return current


def _on_another_screen(expression: Hashable) -> bool:
    screens = list(visitor().account.screens.items())
    return any(expression in screen for tab, screen in screens if tab != id(session()))


def _from_cache(expression: Expression, me: Visitor) -> Job | None:
    entry = CACHE.get(expression, me.account)
    if entry is None or entry.summaries is None:
        return None
    finished = Job(summaries=list(entry.summaries), result=entry.value)
    finished.done.set()
    return finished


def _compute(function: partial, expression: Expression, me: Visitor, job: Job, report: Report) -> Any:
    """Another visitor with the same input may finish first, even while this one waits its turn."""

    def report_or_stop(progress: Progress) -> None:
        report(progress)
        if _from_cache(expression, me):
            raise Cancelled

    with contextlib.suppress(Cancelled):
        if not _from_cache(expression, me):
            value = function(report=report_or_stop)
            if not job.cancelled:
                CACHE.put(expression, value, me.account, summaries=job.summaries)
    if not (found := _from_cache(expression, me)):
        job.cancel()
        raise Cancelled
    job.summaries = found.summaries
    return found.result


def job(
    label: str,
    work: "partial[T]",
    *,
    key: str,
    makes: Own | None = None,
    at_once: bool = False,
    picture: Picture | None = None,
    x: str = "step",
) -> T | None:
    """A button that starts `work`, a public call that takes `report=`; then its progress and live curves.

    Returns the last result, or None while the work runs. A result that the current arguments would not give is
    marked as stale, with all that is drawn from it. With `makes`, its model becomes the visitor's own.
    With `at_once`, the work is quick and needs no click: until the button has run it, it is a `call`.
    `picture` draws the newest `Progress.snapshot` beside the curves.
    """
    run, page = session().run, session().page
    asked = public(run.record.call(work.func, work.args, work.keywords))
    run.jobs.append(key)

    def finish(report: Report) -> Finished:
        # Two runs of one call may differ, as on several threads, so each gets an identity of its own.
        result = Kept(work(report=report), replace(asked, identity=object()), f"the result of “{label}”")
        return Finished(result, page, makes)

    running = task(label, finish, key=key, picture=picture, x=x)
    collect()
    last = held().get(f"result {widget_key(key)}")
    if at_once and not running and not (last and last.expression.pieces == asked.pieces):
        return call(work.func, *work.args, **work.keywords)
    if running or not last:
        run.lacks.append("a training run" if makes or picture else f"a run of “{label}”")
        return None
    if makes:
        name_model("yours, trained here")
    if last.expression.pieces != asked.pieces:
        run.stale.add(last.expression)
        ask(f"These results come from earlier settings or data. Press “{label}” to use those chosen now.")
    elif makes and makes.opened:
        run.stale.add(last.expression)
        ask(f"These results are of the model trained here. The model in use is from {makes.opened.need}.")
    return last.use()


def task(
    label: str, work: Callable[[Report], Any], *, key: str, picture: Picture | None = None, x: str = "step"
) -> bool:
    """A button that starts `work`, which must not touch Streamlit. Returns whether it is under way."""
    name = widget_key(key)
    me = visitor()
    current = me.jobs.get(name)
    if current and not (current.done.is_set() or current.cancelled):
        _watch(current, name, label, picture, x)
        return True
    if st.button(label, key=name, type="primary", icon=":material/play_arrow:"):
        me.jobs[name] = Job(turn=me.turn(Lane.TRAINING)).start(work)
        st.rerun()
    if current and current.error:
        error(current.error)
    return False


def collect() -> None:
    """Take in what jobs have finished, on any page. One that fails or is cancelled leaves the result before it."""
    for name, each in list(visitor().jobs.items()):
        if each.succeeded and isinstance(each.result, Finished):
            (result, page, makes), each.result = each.result, None
            held()[f"result {name}"] = result
            if makes:
                makes.take(page, trained=_part(result, makes.part))


def _part(result: Kept, name: str) -> Kept:
    if not name:
        return result
    whole = replace(result.expression, name="trained")
    return Kept(getattr(result.value, name), Expression((whole, f".{name}")), result.need)


def result_of(key: str, page: str = "") -> Any:
    """The last result of the `job` with this key, on this page or another; or None."""
    last = held().get(f"result {page or session().page}-{key}")
    return last.use() if last else None


def _watch(job: Job, key: str, label: str, picture: Picture | None, x: str = "step") -> None:
    session().run.waiting = True
    is_far_back = SCHEDULER.place(job.turn) > FAR_BACK

    @st.fragment(run_every=POLL_SECONDS * (5 if is_far_back else 1))
    def poll() -> None:
        place = SCHEDULER.place(job.turn)
        if job.done.is_set() or job.cancelled or (is_far_back and place <= FAR_BACK):
            st.rerun()
        status = f"number {place} in the queue" if place else job.progress.note or "starting"
        with row(key=f"{key}-progress"):
            st.progress(min(max(float(job.progress.fraction), 0.0), 1.0), plain(f"{label}: {status}"))
            st.button("Cancel", key=f"{key}-cancel", on_click=job.cancel)
        figures = [picture(job.snapshot)] if picture and job.snapshot is not None else []
        if job.curves:
            figures.insert(0, _curves({name: list(points) for name, points in list(job.curves.items())}, x))
        if figures:
            show_live(Panels(figures), key=f"{key}-live")

    poll()


def _curves(curves: Mapping[str, list[tuple[float, float]]], x: str) -> Figure:
    """Losses share one chart; other measures, which have other units, get a second."""
    series = {name: (np.array(points)[:, 0], np.array(points)[:, 1]) for name, points in curves.items()}
    losses = {name: curve for name, curve in series.items() if "loss" in name}
    groups = [group for group in (losses, {n: c for n, c in series.items() if n not in losses}) if group]
    charts = [
        lines(
            group,
            alt=f"{', '.join(group)} as the work goes on",
            x=x,
            y="loss" if group is losses else next(iter(group)) if len(group) == 1 else "score",
            height=360 // len(groups),
        )
        for group in groups
    ]
    return Panels(charts, stacked=True)

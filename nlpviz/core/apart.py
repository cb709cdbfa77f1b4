"""Running a library's long call in another process, where it can be stopped and cannot hold up the app."""

import atexit
import contextlib
import os
import threading
from collections.abc import Callable
from concurrent.futures import wait
from dataclasses import replace
from typing import Any, TypeVar

from nlpviz.core.progress import Progress, Report, ignore

T = TypeVar("T")
IDLE_SECONDS = 600  # for which a process stays, with its imports, for the next call
_idle: list[Any] = []
_lock = threading.Lock()


def run_apart(function: Callable[..., T], *args: Any, report: Report, progress: Progress) -> T:
    """`function(*args)`. Until it ends, `progress` is reported again and again, so that `report` can cancel it.

    The function's module is imported there, and its arguments and result are copied. If nobody watches, it
    runs in this process.
    """
    if report is ignore:
        return function(*args)
    from loky import ProcessPoolExecutor

    report(replace(progress, cannot_pause=True))
    with _lock:
        process = _idle.pop() if _idle else None
    process = process or ProcessPoolExecutor(
        1, timeout=IDLE_SECONDS, initializer=_end_with, initargs=(os.getpid(),)
    )
    try:
        future = process.submit(function, *args)
        while not wait([future], 0.1).done:
            report(progress)
        result = future.result()
    except BaseException:
        process.shutdown(wait=False, kill_workers=True)
        raise
    with _lock:
        _idle.append(process)
    return result


@atexit.register
def close() -> None:
    """End the idle processes. loky cannot do so later, when Python is taking its modules apart."""
    with _lock:
        while _idle:
            _idle.pop().shutdown(kill_workers=True)


def _end_with(parent: int) -> None:
    """Runs in the other process. A parent that is killed cannot tell it to stop."""
    import psutil

    def watch() -> None:
        with contextlib.suppress(psutil.NoSuchProcess):
            psutil.Process(parent).wait()
        psutil.Process().kill()

    threading.Thread(target=watch, daemon=True).start()

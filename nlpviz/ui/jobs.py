"""A piece of work: what it has reported, and how it ended."""

import logging
import os
import sys
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from nlpviz.core import threads
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Cancelled, Progress, Report
from nlpviz.core.summary import Summary
from nlpviz.ui.scheduler import QUICK_LANES, SCHEDULER, Lane, Turn


@dataclass(eq=False)
class Job:
    """Work in a thread of its own. It takes its turns, and can be cancelled, each time that it reports."""

    label: Hashable = ""
    turn: Turn = field(default_factory=lambda: Turn(None, is_guest=False, lane=Lane.TRAINING))
    progress: Progress = field(default_factory=lambda: Progress(0))
    curves: dict[str, list[tuple[float, float]]] = field(default_factory=dict)
    snapshot: Any = None
    summaries: list[Summary] = field(default_factory=list)  # of the files that it has read
    result: Any = None
    error: str | None = None
    cancelled: bool = False
    done: threading.Event = field(default_factory=threading.Event)

    @property
    def succeeded(self) -> bool:
        return self.done.is_set() and not self.cancelled and self.error is None

    def start(self, work: Callable[[Report], Any]) -> "Job":
        SCHEDULER.in_a_thread(lambda: self._run(work), self.cancel)
        return self

    def cancel(self) -> None:
        self.cancelled = self.cancelled or not self.done.is_set()

    def _check(self) -> None:
        if self.cancelled:
            raise Cancelled

    def _report(self, progress: Progress) -> None:
        self._check()
        for name, value in progress.curves.items():
            step = progress.fraction if progress.step is None else progress.step
            self.curves.setdefault(name, []).append((step, value))
        if progress.snapshot is not None:
            self.snapshot = progress.snapshot
        if progress.summary:
            self.summaries.append(progress.summary)
        self.progress = progress
        if progress.fraction < 1:  # work that has ended need not wait to say so
            SCHEDULER.renew(self.turn, self._check, will_be_slow=progress.cannot_pause)

    def _run(self, work: Callable[[Report], Any]) -> None:
        # Elsewhere this would slow the whole process, and not only the thread.
        if sys.platform == "linux" and self.turn.lane is Lane.TRAINING:
            os.nice(5)
        try:
            with SCHEDULER.taking(self.turn, self._check):
                self._check()
                self.result = work(self._report)
        except Cancelled:
            pass
        except InputError as error:
            self.error = str(error)
        except MemoryError:
            self.error = "There is not enough memory for this. Try a smaller input."
        except Exception as error:
            logging.getLogger(__name__).exception("A background job failed")
            self.error = f"The work stopped on a fault in nlpviz ({type(error).__name__}); the log has more."
        finally:
            self.snapshot = None
            self.done.set()
            if self.turn.lane not in QUICK_LANES:
                threads.return_free_memory()

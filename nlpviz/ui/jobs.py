"""Background work: threads that report, can be cancelled, and take fair turns."""

import itertools
import logging
import os
import sys
import threading
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Cancelled, Progress, Report
from nlpviz.core.summary import Summary


@dataclass(eq=False)
class Job:
    work: Callable[[Report], Any]
    owner: Hashable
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

    def report(self, progress: Progress) -> None:
        if self.cancelled:
            raise Cancelled
        for name, value in progress.curves.items():
            step = progress.fraction if progress.step is None else progress.step
            self.curves.setdefault(name, []).append((step, value))
        if progress.snapshot is not None:
            self.snapshot = progress.snapshot
        if progress.summary:
            self.summaries.append(progress.summary)
        self.progress = progress

    def run(self) -> None:
        try:
            self.result = self.work(self.report)
        except Cancelled:
            pass
        except InputError as error:
            self.error = str(error)
        except Exception as error:
            logging.getLogger(__name__).exception("A background job failed")
            self.error = f"The work stopped on a fault in nlpviz ({type(error).__name__}); the log has more."


class Queue:
    """Runs `slots` jobs at a time. The next turn goes to the owner whose last turn is longest ago."""

    def __init__(self, slots: int) -> None:
        self.slots = slots
        self._lock = threading.RLock()
        self._waiting: list[Job] = []
        self._running: dict[Job, threading.Thread] = {}
        self._last_turn: dict[Hashable, int] = {}
        self._turns = itertools.count()

    def add(self, job: Job, *, at_once: bool = False) -> Job:
        with self._lock:
            if at_once:
                self._start(job)
            else:
                self._waiting.append(job)
                self._fill()
        return job

    def place(self, job: Job) -> int:
        """1 for the next job to start; 0 for one that is not waiting."""
        with self._lock:
            return self._order().index(job) + 1 if job in self._waiting else 0

    def cancel(self, job: Job) -> None:
        with self._lock:
            job.cancelled = job.cancelled or not job.done.is_set()
            if job in self._waiting:
                self._waiting.remove(job)
                job.done.set()

    def forget(self, owner: Hashable) -> None:
        with self._lock:
            self._last_turn.pop(owner, None)

    def close(self) -> None:
        """Stop all work. A thread that is inside torch when Python exits aborts the process."""
        with self._lock:
            threads = list(self._running.values())
            for job in [*self._waiting, *self._running]:
                self.cancel(job)
        for thread in threads:
            thread.join(10)

    def _order(self) -> list[Job]:
        earlier = {
            job: sum(o.owner == job.owner for o in self._waiting[:i]) for i, job in enumerate(self._waiting)
        }
        return sorted(self._waiting, key=lambda job: (earlier[job], self._last_turn.get(job.owner, -1)))

    def _fill(self) -> None:
        while self._waiting and len(self._running) < self.slots:
            self._waiting.remove(job := self._order()[0])
            self._start(job)

    def _start(self, job: Job) -> None:
        def run() -> None:
            if sys.platform == "linux":  # elsewhere this would slow the whole process, not just the thread
                os.nice(5)
            job.run()
            with self._lock:
                del self._running[job]
                job.done.set()
                self._fill()

        self._last_turn[job.owner] = next(self._turns)
        self._running[job] = threading.Thread(target=run, name="nlpviz job", daemon=True)
        self._running[job].start()


QUEUE = Queue(max(1, (os.cpu_count() or 2) - 1))  # one core stays free for clicks

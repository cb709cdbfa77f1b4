"""Who may compute now. All work that grows with a visitor's input takes a turn here.

The lecturer's work always runs. A guest's needs a free slot in its lane, and each lane has slots of its own. So a
quick view never waits behind a long file, and neither waits behind training.
"""

import contextlib
import os
import threading
import time
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, field
from enum import Enum

from nlpviz.core import limits
from nlpviz.core.errors import InputError

QUICK_SECONDS = 0.25  # after which a view's work counts as slow
ROUND_SECONDS = 30  # after each of these, work lets in any that has had fewer of them
GIVE_WAY_SECONDS = 1  # for which guests stand still while the lecturer's page runs
LOOK_SECONDS = 0.2  # how often waiting work asks whether it is still wanted
EACH = 2  # slots that one guest may hold in a lane

Check = Callable[[], object]  # raises if the work is no longer wanted


class Lane(Enum):
    PAGE = "a run of a page, which arranges results"
    QUICK = "a view's work, at first"
    HUB = "the same with a hub model, which can pause neither while it loads nor while it reads a prompt"
    SLOW = "a view's work that has taken long"
    TRAINING = "work that a button started"


QUICK_LANES = Lane.QUICK, Lane.HUB
# Work that has overrun its quick turn and cannot pause. So many of these in a lane take up no slot.
OVERRUNS = {Lane.PAGE: 1000, Lane.QUICK: 4, Lane.HUB: 2}


@dataclass(eq=False)
class Turn:
    visitor: Hashable
    is_guest: bool
    lane: Lane
    asked: float = field(default_factory=time.monotonic)  # when its view began to wait
    own_ahead: int = 0  # the same visitor's turns in the lane when this one joined it
    earlier: float = 0  # seconds that it ran before it last paused
    since: float | None = None  # when it last went on; None while it waits
    admitted: threading.Event = field(default_factory=threading.Event)

    @property
    def seconds(self) -> float:
        since = self.since
        return self.earlier + (0 if since is None else time.monotonic() - since)

    @property
    def round(self) -> int:
        return int(self.seconds // ROUND_SECONDS)


class Scheduler:
    def __init__(self, slots: int) -> None:
        self.slots = {lane: slots + 1 if lane in QUICK_LANES else slots for lane in Lane} | {Lane.PAGE: 2}
        self._lock = threading.RLock()
        self._waiting: list[Turn] = []
        self._running: list[Turn] = []
        self._threads: dict[threading.Thread, Callable[[], None]] = {}
        self._lecturer_done = threading.Event()  # with their last run of a page
        self._give_way_until = 0.0

    @contextlib.contextmanager
    def taking(self, turn: Turn, check: Check) -> Iterator[None]:
        """Wait for a slot, and hold it through the block."""
        try:
            if turn.is_guest:
                self._wait(turn, check)
            yield
        finally:
            self._leave(turn)

    def renew(self, turn: Turn, check: Check, *, will_be_slow: bool = False) -> None:
        """Work that can pause calls this a few times a second."""
        if not turn.is_guest:
            return
        if turn.seconds > limits.GUEST_SECONDS:
            raise InputError(
                f"On a shared app, one piece of work may run for {limits.GUEST_SECONDS // 60} minutes. "
                "Ask for less, or run nlpviz on your own computer."
            )
        with self._lock:
            is_slow = turn.lane in QUICK_LANES and (will_be_slow or turn.seconds > QUICK_SECONDS)
            if pauses := is_slow or any(each.round < turn.round for each in self._queue(turn.lane)):
                self._leave(turn)
                turn.lane = Lane.SLOW if is_slow else turn.lane
        if pauses:
            self._wait(turn, check)
        self._give_way()

    def place(self, turn: Turn) -> int:
        """1 for the next to go on in its lane; 0 for one that is not waiting."""
        with self._lock:
            return self._queue(turn.lane).index(turn) + 1 if turn in self._waiting else 0

    @contextlib.contextmanager
    def page_run(self, turn: Turn, check: Check) -> Iterator[None]:
        """All threads share Python's one lock, so a lecturer's click is quick only if the guests pause."""
        if turn.is_guest:
            with self.taking(turn, check):
                self._give_way()
                yield
            return
        self._lecturer_done = done = threading.Event()
        self._give_way_until = time.monotonic() + GIVE_WAY_SECONDS
        try:
            yield
        finally:
            done.set()

    def in_a_thread(self, run: Callable[[], None], stop: Callable[[], None]) -> None:
        def target() -> None:
            try:
                run()
            finally:
                del self._threads[thread]

        thread = threading.Thread(target=target, name="nlpviz job", daemon=True)
        with self._lock:
            self._threads[thread] = stop
            thread.start()

    def close(self) -> None:
        """Stop all work. A thread that is inside torch when Python exits aborts the process."""
        with self._lock:
            threads = self._threads.copy()
        for stop in threads.values():
            stop()
        for thread in threads:
            thread.join(10)

    def _give_way(self) -> None:
        self._lecturer_done.wait(max(0, self._give_way_until - time.monotonic()))

    def _wait(self, turn: Turn, check: Check) -> None:
        self._give_way()
        with self._lock:
            present = (*self._running, *self._waiting)
            turn.own_ahead = sum(each.visitor == turn.visitor and each.lane is turn.lane for each in present)
            self._waiting.append(turn)
            self._admit()
        while not turn.admitted.wait(LOOK_SECONDS):
            check()
            if turn.lane in OVERRUNS:  # another turn may have overrun meanwhile
                self._admit()

    def _leave(self, turn: Turn) -> None:
        with self._lock:
            for turns in (self._waiting, self._running):
                if turn in turns:
                    turns.remove(turn)
            turn.earlier, turn.since = turn.seconds, None
            turn.admitted.clear()
            self._admit()

    def _queue(self, lane: Lane) -> list[Turn]:
        """Work that has had the fewest rounds comes first, and each guest's first before anyone's second."""
        waiting = (turn for turn in self._waiting if turn.lane is lane)
        return sorted(waiting, key=lambda turn: (turn.round, turn.own_ahead, turn.asked))

    def _admit(self) -> None:
        with self._lock:
            for lane, slots in self.slots.items():
                running = [turn for turn in self._running if turn.lane is lane]
                overruns = sum(turn.seconds > QUICK_SECONDS for turn in running)
                slots += min(overruns, OVERRUNS.get(lane, 0))
                for turn in self._queue(lane) if len(running) < slots else []:
                    own = sum(each.visitor == turn.visitor for each in running)
                    if len(running) < slots and (own < EACH or lane is Lane.PAGE):
                        self._waiting.remove(turn)
                        self._running.append(turn)
                        running.append(turn)
                        turn.since = time.monotonic()
                        turn.admitted.set()


# One core stays free for clicks. The threads share one interpreter, so more than a few gain nothing.
SCHEDULER = Scheduler(min(max(1, (os.cpu_count() or 2) - 1), 3))

"""What belongs to one browser: its uploads, jobs and results. A cookie ties them to it across reloads."""

import threading
import uuid
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from nlpviz.ui.cache import CACHE, Account
from nlpviz.ui.jobs import Job
from nlpviz.ui.scheduler import Lane, Turn
from nlpviz.ui.streamlit_internals import in_a_session

COOKIE = "nlpviz-visitor"
GUEST_GRACE = 120  # seconds after a guest's last tab closes until their things are freed
OWNER_GRACE = 12 * 60 * 60


@dataclass(eq=False)
class Visitor:
    guest: bool = False  # came over the network to a shared app
    held: dict[str, Any] = field(default_factory=dict)
    jobs: dict[Hashable, Job] = field(default_factory=dict)  # by a button's key, or a view's expression
    account: Account = field(default_factory=Account)
    waiting_since: float | None = None  # a view that needs several jobs keeps its place in the queue
    tabs: int = 0
    farewell: threading.Timer | None = None

    def __post_init__(self) -> None:
        self.account.is_guest = self.guest

    def turn(self, lane: Lane) -> Turn:
        return Turn(id(self), self.guest, lane)

    def drop_job(self, key: Hashable) -> None:
        if job := self.jobs.pop(key, None):
            job.cancel()


VISITORS: dict[str, Visitor] = {}
NOBODY = Visitor()  # runs pages outside any session, to warm them up
_lock = threading.Lock()


def connect(name: str, *, guest: bool) -> None:
    with _lock:
        each = VISITORS.setdefault(name, Visitor())
        each.guest = each.account.is_guest = each.guest or guest
        each.tabs += 1
        if each.farewell:
            each.farewell.cancel()


def disconnect(name: str) -> None:
    with _lock:
        each = VISITORS[name]
        each.tabs -= 1
        if not each.tabs:
            each.farewell = threading.Timer(GUEST_GRACE if each.guest else OWNER_GRACE, _forget, [name])
            each.farewell.daemon = True
            each.farewell.start()


def _forget(name: str) -> None:
    with _lock:
        if name not in VISITORS or VISITORS[name].tabs:
            return
        gone = VISITORS.pop(name)
    for key in list(gone.jobs):
        gone.drop_job(key)
    gone.held.clear()
    CACHE.close(gone.account)


def visitor() -> Visitor:
    """The server lets in no WebSocket without the cookie, so only a page run by a test has none."""
    if not in_a_session():
        return NOBODY
    name = st.context.cookies.get(COOKIE)
    if isinstance(name, str):
        return VISITORS.get(name) or Visitor(guest=True)
    return VISITORS.setdefault(st.session_state.setdefault(COOKIE, uuid.uuid4().hex), Visitor())


def held() -> dict[str, Any]:
    """This visitor's own things by name, shared by all pages: a model that they trained, a clip."""
    return visitor().held


def is_guest() -> bool:
    return visitor().guest

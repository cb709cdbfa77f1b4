"""The one cache of results, which all visitors share.

A result's key is its expression, which holds the whole of each input. So only someone who has the same input
can get it, and nothing says who had it first. What is on a screen stays. Other results stay within a bound for
each visitor and one for all guests, and the longest unused go first.
"""

import threading
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass, field
from typing import Any

from nlpviz.core.summary import Summary
from nlpviz.io.files import Upload
from nlpviz.ui.expressions import Expression
from nlpviz.ui.sizes import size_of

GUEST_BYTES, ALL_GUESTS_BYTES, OWNER_BYTES = 100_000_000, 400_000_000, 2_000_000_000
MOST_EACH = 150  # results of any size


@dataclass(eq=False)
class Entry:
    expression: Expression
    value: Any
    summaries: Sequence[Summary] | None  # of the files that a job read for it
    size: int
    inputs: list["Entry"]  # the results that it was made from, and may hold parts of
    uses: set["Entry"] = field(default_factory=set)  # the results that were made from it
    accounts: set["Account"] = field(default_factory=set)


@dataclass(eq=False)
class Account:
    """One visitor's share."""

    is_guest: bool = False
    entries: dict[Entry, None] = field(default_factory=dict)  # the longest unused first
    screens: dict[Hashable, set[Expression]] = field(default_factory=dict)  # what each browser tab shows

    def shows(self, expression: Expression) -> bool:
        return any(expression in screen for screen in list(self.screens.values()))


class Cache:
    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._entries: dict[Expression, Entry] = {}
        self._guests: dict[Entry, None] = {}  # those of any guest, the longest unused first
        self.lasting: set[Entry] = set()  # the default views' results
        self.versions: dict[str, Hashable] = {}  # of the hub models that results were made with

    def get(self, expression: Expression, account: Account) -> Entry | None:
        with self._lock:
            if entry := self._entries.get(expression):
                self._touch(entry, account)
            return entry

    def put(
        self,
        expression: Expression,
        value: Any,
        account: Account,
        *,
        summaries: Sequence[Summary] | None = None,
        size: int | None = None,
    ) -> Entry:
        """If another visitor has just stored the same result, that one serves."""
        inputs, files = self._parts(expression)
        if size is None:
            size = size_of((value, *files), apart_from=[each.value for each in inputs])
        with self._lock:
            entry = self._entries.setdefault(expression, Entry(expression, value, summaries, size, inputs))
            entry.summaries = summaries if entry.summaries is None else entry.summaries
            for each in entry.inputs:
                each.uses.add(entry)
            self._touch(entry, account)
            return entry

    def trim(self, account: Account) -> None:
        """Bring a visitor's results that are on no screen within their bounds, and then all guests'."""
        with self._lock:
            bound = GUEST_BYTES if account.is_guest else OWNER_BYTES
            for entry in self._surplus(account.entries, bound, MOST_EACH):
                self._release(entry, account)
            for entry in self._surplus(self._guests, ALL_GUESTS_BYTES, len(self._guests)):
                for each in [each for each in entry.accounts if each.is_guest]:
                    self._release(entry, each)

    def close(self, account: Account) -> None:
        """A visitor has left."""
        with self._lock:
            account.screens.clear()
            for entry in list(account.entries):
                self._release(entry, account)

    def drop(self, is_unwanted: Callable[[Entry], bool]) -> None:
        with self._lock:
            for entry in list(filter(is_unwanted, self._entries.values())):
                self._drop(entry)

    def is_spare(self, entry: Entry) -> bool:
        return entry not in self.lasting and not any(each.shows(entry.expression) for each in entry.accounts)

    def make_lasting(self, account: Account) -> None:
        with self._lock:
            self.lasting.update(account.entries)
            self.close(account)

    def _parts(self, expression: Expression) -> tuple[list[Entry], list[Upload]]:
        """The results and the uploads that an expression takes."""
        inputs, files = [], []
        for piece in expression.pieces:
            if isinstance(piece, str):
                continue
            if entry := self._entries.get(piece):
                inputs.append(entry)
            elif isinstance(piece.identity, Upload):
                files.append(piece.identity)
            else:
                inner_inputs, inner_files = self._parts(piece)
                inputs += inner_inputs
                files += inner_files
        return inputs, files

    def _touch(self, entry: Entry, account: Account) -> None:
        """An input counts as used after what was made from it, so that it goes last."""
        if entry in self.lasting or self._entries.get(entry.expression) is not entry:
            return
        entry.accounts.add(account)
        for order in (account.entries, self._guests) if account.is_guest else (account.entries,):
            order.pop(entry, None)
            order[entry] = None
        for each in entry.inputs:
            self._touch(each, account)

    def _surplus(self, entries: dict[Entry, None], most_bytes: int, most: int) -> list[Entry]:
        """The longest unused entries that are on no screen, until the rest of those are within both bounds."""
        if len(entries) <= most and sum(entry.size for entry in entries) <= most_bytes:
            return []
        shown = {
            self._entries.get(expression)
            for account in {account for entry in entries for account in entry.accounts}
            for screen in list(account.screens.values())
            for expression in list(screen)
        }
        spare = [entry for entry in entries if entry not in shown]
        excess = sum(entry.size for entry in spare) - most_bytes
        surplus: list[Entry] = []
        for entry in spare:
            if excess <= 0 and len(spare) - len(surplus) <= most:
                break
            surplus.append(entry)
            excess -= entry.size
        return surplus

    def _release(self, entry: Entry, account: Account) -> None:
        account.entries.pop(entry, None)
        entry.accounts.discard(account)
        if not any(each.is_guest for each in entry.accounts):
            self._guests.pop(entry, None)
        if not entry.accounts and entry not in self.lasting:
            self._drop(entry)

    def _drop(self, entry: Entry) -> None:
        if self._entries.get(entry.expression) is entry:
            del self._entries[entry.expression]
        self._guests.pop(entry, None)
        self.lasting.discard(entry)
        for account in entry.accounts:
            account.entries.pop(entry, None)
        for each in entry.inputs:
            each.uses.discard(entry)
        for each in list(entry.uses):
            self._drop(each)


CACHE = Cache()

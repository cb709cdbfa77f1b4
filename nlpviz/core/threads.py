"""Settings for a server process, in which many threads import and compute."""

import builtins
import ctypes
import gc
import importlib
import importlib.util
import os
import sys
import threading
from collections.abc import Callable, Iterable
from functools import cache
from types import ModuleType
from typing import Any

PATIENCE = 30  # seconds that a thread waits for another's import


@cache
def prepare() -> None:
    """Call this before NumPy or torch is imported."""
    # Visitors and jobs are the parallelism. On busy cores, two torch threads are many times slower than one.
    for library in ("OMP", "MKL", "OPENBLAS"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")
    # torch keeps a oneDNN kernel for each length of input. The usual 1,024 come to over a gigabyte.
    os.environ.setdefault("ONEDNN_PRIMITIVE_CACHE_CAPACITY", "256")
    os.environ.setdefault("LRU_CACHE_CAPACITY", "128")
    os.environ.setdefault("HF_HUB_DISABLE_TELEMETRY", "1")
    # A thread that wants Python's lock waits this long, and a page gives it up hundreds of times in a run.
    sys.setswitchinterval(0.0005)
    # A full collection stops every thread, for a second once thirty guests hold large files. So make them rare.
    gc.set_threshold(5000, 10, 25)
    imports = ImportLock()
    builtins.__import__, importlib.import_module = imports.statement, imports.by_name


def return_free_memory() -> None:
    """glibc keeps what each thread has freed, for that thread, until it is asked."""
    if sys.platform == "linux" and (trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        trim(0)


class ImportLock:
    """Lets one thread at a time load new modules, wherever in a page or job that happens.

    Python locks each module by itself, and when two threads meet in a package with circular imports (torch,
    transformers, spaCy), it hands one of them a half-made module. This lock is taken before any of Python's.
    """

    def __init__(self) -> None:
        self._statement, self._by_name = builtins.__import__, importlib.import_module
        self._lock = threading.Lock()
        self._owner: int | None = None
        self._whole = sys.modules.copy()  # the modules as they were when no import was under way

    def statement(
        self, name: str, globals: Any = None, locals: Any = None, fromlist: Any = (), level: int = 0
    ) -> ModuleType:
        """Stands in for `__import__`, which every import statement calls."""
        package = globals.get("__package__") if level and globals else None
        if self._is_free("." * level + name, package, fromlist or ()):
            return self._statement(name, globals, locals, fromlist, level)
        return self._in_turn(self._statement, name, globals, locals, fromlist, level)

    def by_name(self, name: str, package: str | None = None) -> ModuleType:
        """Stands in for `importlib.import_module`, which packages that load lazily call."""
        if self._is_free(name, package, ()):
            return self._by_name(name, package)
        return self._in_turn(self._by_name, name, package)

    def _is_free(self, name: str, package: str | None, members: Iterable[str]) -> bool:
        """Whether this import need not wait: it is part of this thread's own, or all that it names is loaded."""
        if self._owner == threading.get_ident():
            return True
        module = self._whole.get(importlib.util.resolve_name(name, package) if package else name)
        return module is not None and all(member in getattr(module, "__dict__", ()) for member in members)

    def _in_turn(self, load: Callable[..., ModuleType], *arguments: Any) -> ModuleType:
        # The owner may itself be waiting for this thread, say for a module that compiled code began to import
        # without this lock. So in the end go ahead, under Python's own locks alone.
        if not self._lock.acquire(timeout=PATIENCE):
            return load(*arguments)
        try:
            self._owner = threading.get_ident()
            return load(*arguments)
        finally:
            self._owner, self._whole = None, sys.modules.copy()
            self._lock.release()

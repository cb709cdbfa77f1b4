"""Settings for a server process, in which many threads import and compute."""

import importlib._bootstrap
import os
import sys
import threading
from functools import cache
from typing import Any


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
    # Packages with circular imports (torch, transformers, spaCy) break when two threads import at once.
    # Every first import of a module passes through this function, wherever in a page or job it happens.
    find_and_load, lock = importlib._bootstrap._find_and_load, threading.RLock()  # type: ignore[attr-defined]

    def one_at_a_time(*arguments: Any) -> Any:
        if arguments[0] in sys.modules:
            return find_and_load(*arguments)
        with lock:
            return find_and_load(*arguments)

    importlib._bootstrap._find_and_load = one_at_a_time  # type: ignore[attr-defined]

"""Whether there is memory for a new upload."""

import ctypes
import os
import platform

import psutil

from nlpviz.core.errors import InputError
from nlpviz.ui.cache import CACHE

GROWTH = 4  # what a file takes once it is read, in times its size
RESERVE = 300_000_000  # bytes that must stay free for views


def free_bytes() -> float:
    """In a container, the machine's free memory says little: NLPVIZ_MEMORY_GB gives the app's own bound."""
    bound = float(os.environ.get("NLPVIZ_MEMORY_GB") or "inf") * 1e9
    return min(psutil.virtual_memory().available, bound - psutil.Process().memory_info().rss)


def make_room(name: str, size: int) -> None:
    """Drop the results that are on no screen if need be, and refuse the file if that is not enough."""
    needed = GROWTH * size + RESERVE
    if free_bytes() >= needed:
        return
    CACHE.drop(CACHE.is_spare)
    if platform.libc_ver()[0] == "glibc":  # it keeps freed memory until it is asked
        ctypes.CDLL(None).malloc_trim(0)
    if free_bytes() < needed:
        raise InputError(
            f"The app is short of memory, so it did not take {name} ({size / 1e6:,.1f} MB). "
            "Try a smaller file, or try again in a few minutes. Nothing that you had is lost."
        )

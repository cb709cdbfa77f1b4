"""Memory for uploads: equal files are held once, a guest's are bounded, and one that cannot fit is refused."""

import logging
import os

import psutil

from nlpviz.core import limits, threads
from nlpviz.core.errors import InputError
from nlpviz.io.files import Upload
from nlpviz.ui import visitors
from nlpviz.ui.cache import CACHE

GROWTH = 4  # what a file takes once it is read, in times its size
RESERVE = 300_000_000  # bytes that must stay free for views


def take(name: str, data: bytes, limit: int) -> Upload:
    """A new upload. If any visitor holds the same bytes, it shares them."""
    slots = (files for each in list(visitors.VISITORS.values()) for files in _slots(each).values())
    same = [file for files in slots for file in files if file.data == data]
    upload = Upload(name, same[0].data if same else data, limit)
    if upload not in same:  # under another name it is read again, and that takes most of the room
        _make_room(name, len(data))
    return upload


def check_total(files: list[Upload]) -> None:
    """`bound_files` never lets go of a guest's newest files, so these alone must be within the limit."""
    if sum(len(file.data) for file in files) > limits.VISITOR_FILES_BYTES:
        most = limits.VISITOR_FILE_BYTES // 10**6
        raise InputError(f"The new files were not taken: all together may have {most} MB.")


def bound_files(guest: visitors.Visitor, newest: str) -> None:
    """Let go of a guest's largest other files, if all together pass the limit. Their views ask for them again."""
    sizes = {slot: sum(len(file.data) for file in files) for slot, files in _slots(guest).items()}
    for slot in sorted(sizes.keys() - {newest}, key=sizes.__getitem__, reverse=True):
        if sum(sizes.values()) > limits.VISITOR_FILES_BYTES:
            del guest.held[slot], sizes[slot]


def _slots(visitor: visitors.Visitor) -> dict[str, list[Upload]]:
    return {slot: files for slot, files in visitor.held.copy().items() if slot.startswith("files ")}


def _free_bytes() -> float:
    """In a container, the machine's free memory says little: NLPVIZ_MEMORY_GB gives the app's own bound."""
    bound = float(os.environ.get("NLPVIZ_MEMORY_GB") or "inf") * 1e9
    return min(psutil.virtual_memory().available, bound - psutil.Process().memory_info().rss)


def _make_room(name: str, size: int) -> None:
    """Drop the results that are on no screen if need be, and refuse the file if that is not enough."""
    needed = GROWTH * size + RESERVE
    if _free_bytes() >= needed:
        return
    CACHE.drop(CACHE.is_spare)
    threads.return_free_memory()
    if (free := _free_bytes()) < needed:
        logging.getLogger(__name__).warning(
            "An upload was refused: it needs %d MB of memory, and %d MB are free. See NLPVIZ_MEMORY_GB.",
            needed / 1e6,
            max(free, 0) / 1e6,
        )
        advice = "Try a smaller file, or try again" if free > RESERVE else "Try again"
        raise InputError(
            f"The app is short of memory, so it did not take {name}. "
            f"{advice} in a few minutes. Nothing that you had is lost."
        )

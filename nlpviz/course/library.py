"""The lessons that every visitor is offered: the host's own course, one for each chapter, and the pages' tours."""

import logging
import os
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from nlpviz.core.errors import InputError
from nlpviz.core.places import ASSETS
from nlpviz.course.guides import PAGES
from nlpviz.course.lessons import Lesson, View, read_lesson

TOURS = ASSETS / "tours"
log = logging.getLogger(__name__)


class Offer(NamedTuple):
    group: str
    lesson: Lesson  # shared by all visitors, so never change it


def offered() -> dict[str, Offer]:
    """By the name that an address gives each. The folder in NLPVIZ_LESSONS may change while the app runs."""
    course = os.environ.get("NLPVIZ_LESSONS")
    groups = {
        ("course", "This course"): _files(Path(course).expanduser()) if course else [],
        ("ready", "Ready lessons"): _files(ASSETS / "lessons"),
        ("tour", "Tours"): [TOURS / f"{page}.json" for page in PAGES],
    }
    return {
        f"{prefix}-{path.stem}": Offer(group, lesson)
        for (prefix, group), paths in groups.items()
        for path in paths
        if (lesson := _lesson(path))
    }


def tour(page: str) -> list[View]:
    """The steps of a page's tour, which are views of that page. It may have none."""
    lesson = _lesson(TOURS / f"{page}.json")
    return [view for view in lesson.views if isinstance(view, View) and view.page == page] if lesson else []


def _files(folder: Path) -> list[Path]:
    try:
        return sorted(path for path in folder.iterdir() if path.suffix.lower() == ".json")
    except OSError as error:
        _complain(f"The folder of lessons {folder} cannot be read: {error.strerror}.")
        return []


def _lesson(path: Path) -> Lesson | None:
    try:
        facts = path.stat()
    except OSError:
        return None
    return _read(path, (facts.st_ctime_ns, facts.st_mtime_ns, facts.st_size))


@lru_cache(256)
def _read(path: Path, version: tuple[int, ...]) -> Lesson | None:
    """A file is read again only when its `version` changes."""
    try:
        return read_lesson(path)
    except (InputError, OSError) as error:
        log.warning("The lesson %s is left out. %s", path, error)
        return None


@lru_cache(16)  # so that the log says it once
def _complain(message: str) -> None:
    log.warning(message)

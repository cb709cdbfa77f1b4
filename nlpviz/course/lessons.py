"""A lesson: a captioned list of views, kept as one small JSON file."""

import json
from dataclasses import asdict, dataclass, field

from nlpviz.core.errors import InputError
from nlpviz.course.guides import PAGES
from nlpviz.io.files import Source, name_of
from nlpviz.io.reader import read_text

FORMAT, VERSION = "nlpviz-lesson", 1


@dataclass
class View:
    page: str
    settings: dict[str, str]
    caption: str = ""
    needs: list[str] = field(default_factory=list)  # uploads and trained models, which the file leaves out


@dataclass
class Lesson:
    title: str = "My lesson"
    views: list[View] = field(default_factory=list)

    def to_json(self) -> str:
        return json.dumps({"format": FORMAT, "version": VERSION} | asdict(self), indent=1, ensure_ascii=False)


def read_lesson(source: Source) -> Lesson:
    name, text = name_of(source), read_text(source)
    try:
        content = json.loads(text)
        kind, version = content["format"], int(content["version"])
    except json.JSONDecodeError as error:
        raise InputError(
            f"{name} is not an nlpviz lesson, or is cut short: its JSON breaks on line {error.lineno}."
        ) from error
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError) as error:
        raise InputError(f"{name} is not an nlpviz lesson, or is cut short.") from error
    if kind != FORMAT:
        raise InputError(f"{name} is not an nlpviz lesson.")
    if version > VERSION:
        raise InputError(f"{name} has format version {version}, from a newer nlpviz: upgrade to open it.")
    try:
        lesson = Lesson(str(content["title"]), [_view(**view) for view in content["views"]])
        lesson.to_json().encode()  # JSON can spell half of a character, which no page could show
    except (KeyError, TypeError, AttributeError, UnicodeError) as error:
        raise InputError(
            f"{name} is damaged: it needs a title, and each view a page and settings."
        ) from error
    for view in lesson.views:
        if view.page not in PAGES:
            raise InputError(f"{name} names the page “{view.page}”, which this nlpviz does not have.")
    return lesson


def _view(page: object, settings: dict, caption: object = "", needs: tuple = ()) -> View:
    return View(
        str(page).strip().lower(),
        {key: str(value) for key, value in settings.items()},
        str(caption),
        [*map(str, needs)],
    )

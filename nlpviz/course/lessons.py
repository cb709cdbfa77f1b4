"""A lesson: views with captions, and text slides, kept as one JSON file. `docs/files.md` states the format."""

import json
import re
from dataclasses import asdict, dataclass, field, fields, replace
from typing import Any

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.course.guides import PAGES
from nlpviz.course.pictures import check_picture
from nlpviz.io.files import Source, name_of
from nlpviz.io.reader import read_text

FORMAT, VERSION = "nlpviz-lesson", 2

# Version 1 left out `view` when it was the page's first tab. These are the first tabs of that time.
FIRST_TABS_OF_VERSION_1 = {
    "word_counts": "Window", "word2vec": "Train", "word_vectors": "Map", "backprop": "Flow",
    "window_classifier": "Window", "levels": "Levels", "parser": "Parser", "language_models": "Surprise",
    "gates": "Gates", "gradients": "Through time", "sentiment": "Verdict", "translation": "Steps",
    "decoding": "Tree", "bleu": "Sentence", "attention": "Heads", "contextual": "Senses",
    "spectrogram": "Picture", "ctc": "Letters", "trigger_word": "Detect",
}  # fmt: skip


@dataclass
class View:
    page: str
    settings: dict[str, str]
    caption: str = ""  # Markdown with $maths$
    needs: list[str] = field(default_factory=list)  # uploads and trained models, which the file leaves out
    title: str = ""  # plain text, in place of the page's
    steps: tuple[int, int] | None = None  # first and last, from 1; a negative one counts from the end
    panel: str = ""  # "2", "KEY" or "KEY.2": a panel of the first figure, a figure, or a panel of that


@dataclass
class TextSlide:
    title: str = ""  # plain text
    text: str = ""  # Markdown with $maths$
    picture: str = ""  # "data:image/png;base64,…"


Item = View | TextSlide


@dataclass
class Lesson:
    title: str = "My lesson"
    views: list[Item] = field(default_factory=list)

    def to_json(self) -> str:
        content = {"format": FORMAT, "version": VERSION, "title": self.title}
        return json.dumps(content | {"views": [*map(as_json, self.views)]}, indent=1, ensure_ascii=False)


def as_json(item: Item) -> dict[str, Any]:
    """An item as the file has it, without the optional parts that are empty."""
    required = ("page", "settings") if isinstance(item, View) else ("title", "text")
    return {name: value for name, value in asdict(item).items() if value or name in required}


def read_lesson(source: Source) -> Lesson:
    return parse_lesson(read_text(source), name_of(source))


def parse_lesson(text: str, name: str) -> Lesson:
    """The lesson that a file of this name holds. The text may be a stranger's."""
    if len(text) > limits.LESSON_BYTES:
        raise InputError(f"{name} is larger than a lesson's limit of {limits.LESSON_BYTES // 10**6} MB.")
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
    if "title" not in content or not isinstance(content.get("views"), list):
        raise InputError(f"{name} is damaged: it needs a title and a list of views.")
    if version > 1 and len(content["views"]) > limits.LESSON_SLIDES:
        raise InputError(f"{name} has more than a lesson's limit of {limits.LESSON_SLIDES:,} slides.")

    lesson = Lesson(str(content["title"]))
    for number, entry in enumerate(content["views"], 1):
        try:
            item = parse_item(entry)
            if version > 1:
                limits.check_length(item.caption if isinstance(item, View) else item.text)
        except InputError as error:
            raise InputError(f"{name} is damaged at slide {number}. {error}") from error
        lesson.views.append(_from_version_1(item) if version < 2 and isinstance(item, View) else item)
    try:
        lesson.to_json().encode()  # JSON can spell half of a character, which no page could show
    except UnicodeError as error:
        raise InputError(f"{name} is damaged: its text holds half of a character.") from error
    return lesson


def parse_item(entry: object) -> Item:
    if not isinstance(entry, dict) or not entry.keys() & {"page", "text"}:
        raise InputError("It needs a page and settings, or a title and a text.")
    known = [each.name for each in fields(View if "page" in entry else TextSlide)]
    if unknown := [name for name in entry if name not in known]:
        raise InputError(f"It has “{unknown[0]}”, and takes only: {', '.join(known)}.")
    title = _text(entry, "title")
    if "page" not in entry:
        return TextSlide(title, _text(entry, "text"), check_picture(entry.get("picture") or ""))

    page, settings, needs = str(entry["page"]).strip().lower(), entry.get("settings"), entry.get("needs", [])
    if page not in PAGES:
        raise InputError(f"It names the page “{page}”, which this nlpviz does not have.")
    if not isinstance(settings, dict) or not isinstance(needs, list):
        raise InputError("Its settings must be an object, and its needs a list.")
    settings = {key: str(value) for key, value in settings.items()}
    steps, panel = _steps(entry.get("steps")), _panel(entry.get("panel"))
    return View(page, settings, _text(entry, "caption"), [*map(str, needs)], title, steps, panel)


def _text(entry: dict[str, Any], name: str) -> str:
    return "" if entry.get(name) is None else str(entry[name])


def _steps(steps: object) -> tuple[int, int] | None:
    match steps:
        case None:
            return None
        case [int(first), int(last)] if first and last and (first <= last or last < 0 < first):
            return int(first), int(last)
    raise InputError("Its steps must be [first, last], in order, counted from 1 (or from -1 at the end).")


def _panel(panel: object) -> str:
    if panel in (None, ""):
        return ""
    if not re.fullmatch(r"[1-9]\d?|[a-z][\w-]*(\.[1-9]\d?)?", str(panel), re.ASCII):
        raise InputError('Its panel must be a number from 1, a figure\'s key, or both, as in "main.2".')
    return str(panel)


def _from_version_1(view: View) -> View:
    """Its caption was plain text, and its tab may have been left to the page."""
    tab = {"view": FIRST_TABS_OF_VERSION_1[view.page]} if view.page in FIRST_TABS_OF_VERSION_1 else {}
    return replace(view, settings=tab | view.settings, caption=as_markdown(view.caption))


def as_markdown(plain: str) -> str:
    """Markdown that shows exactly this text, on one line."""
    escaped = re.sub(r"[\\`*_\[\]{}<>$&~|#]|^[-+]", r"\\\g<0>", " ".join(plain.split()))
    return re.sub(r"^(\d+)([.)])", r"\1\\\2", escaped)  # or it would start a numbered list

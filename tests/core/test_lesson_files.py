"""The lesson format, and what it refuses."""

import base64
import html
import io
import json
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from PIL import Image

from nlpviz import InputError
from nlpviz.course.lessons import Lesson, TextSlide, View, parse_lesson, read_lesson

OLD = Path(__file__).with_name("fixtures") / "lesson-v1-first-tabs.json"


def picture(kind="PNG", size=(4, 3), *, called=None, cut=None, padding=0):
    Image.new("RGB", size).save(file := io.BytesIO(), kind)
    data = file.getvalue()[:cut] + bytes(padding)
    return f"data:image/{called or kind.lower()};base64,{base64.b64encode(data).decode()}"


def opened(*items):
    return parse_lesson(
        json.dumps({"format": "nlpviz-lesson", "version": 2, "title": "a", "views": items}), "a"
    )


def test_every_field_outlasts_saving():
    view = View("gates", {"view": "Cell"}, "$f_t$", ["the file a.txt"], "Mine", (3, -1), "main.2")
    slides = [TextSlide("Why?", "**So**", picture(kind)) for kind in ("PNG", "JPEG", "WEBP")]
    lesson = Lesson("Gates", [view, View("bleu", {}), TextSlide(), *slides])
    assert parse_lesson(lesson.to_json(), "a") == lesson
    assert opened({"page": "gates", "settings": {}, "panel": 2}).views[0].panel == "2"


def test_version_1_keeps_its_tabs_and_the_look_of_its_captions():
    views = read_lesson(OLD).views
    assert [view.settings for view in views] == [{"view": "Through time"}, {"view": "Clipping"}]
    for view, before in zip(views, json.loads(OLD.read_text("utf-8"))["views"], strict=True):
        assert MarkdownIt().render(view.caption) == f"<p>{html.escape(before['caption'])}</p>\n"
    assert parse_lesson(read_lesson(OLD).to_json(), "a").views == views  # escaped once only


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ({"text": "", "picture": "pictures/a.png"}, "not an address"),
        ({"text": "", "picture": "data:image/svg+xml;base64,AAAA"}, "PNG, JPEG or WebP"),
        ({"text": "", "picture": picture("GIF", called="png")}, "not a whole PNG"),
        ({"text": "", "picture": picture(cut=50)}, "not a whole PNG"),
        ({"text": "", "picture": picture(size=(5000, 1))}, "4,096 pixels"),
        ({"text": "", "picture": picture(padding=2_000_000)}, "2 MB"),
        ({"page": "gates", "settings": {}, "steps": [0, 3]}, "counted from 1"),
        ({"page": "gates", "settings": {}, "steps": [4, 3]}, "in order"),
        ({"page": "gates", "settings": {}, "panel": "a b"}, "panel must be"),
        ({"page": "gates", "settings": {}, "text": "a"}, "takes only: page, settings, caption"),
        ({"title": "a"}, "a title and a text"),
    ],
)
def test_a_wrong_slide_is_named_with_its_number(item, cause):
    with pytest.raises(InputError, match=f"slide 2.*{cause}"):
        opened({"text": "Fine"}, item)

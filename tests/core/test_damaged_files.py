"""What fuzzing the lesson and model readers turned up."""

from dataclasses import replace
from pathlib import Path

import pytest

import nlpviz
from nlpviz.course.lessons import read_lesson
from nlpviz.io.files import Upload
from nlpviz.io.store import pack, unpack


@pytest.mark.parametrize(("version", "title"), [("Infinity", "a"), ("1", r"\ud800")])
def test_a_lesson_with_odd_json_is_refused(version, title):
    text = f'{{"format": "nlpviz-lesson", "version": {version}, "title": "{title}", "views": []}}'
    with pytest.raises(nlpviz.InputError, match=r"a\.json is"):
        read_lesson(Upload("a.json", text.encode()))


def test_a_model_whose_settings_are_of_the_wrong_type_is_refused():
    stored = unpack((Path(__file__).parent / "fixtures/vectors-v1.safetensors").read_bytes(), "a")
    settings = dict.fromkeys(stored.settings) | {"words": stored.settings["words"]}
    with pytest.raises(nlpviz.InputError, match="damaged"):
        nlpviz.load(Upload("a", pack(replace(stored, settings=settings))))


def test_a_lesson_edited_by_hand_opens_or_names_the_line():
    text = '{"format": "nlpviz-lesson", "version": 1, "title": "a",\n"views": [{"page": " Gates", "settings": {}}]}'
    assert read_lesson(Upload("a.json", text.encode())).views[0].page == "gates"
    with pytest.raises(nlpviz.InputError, match="on line 2"):
        read_lesson(Upload("a.json", text.replace("}]", "},]").encode()))

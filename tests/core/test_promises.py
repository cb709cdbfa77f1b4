"""What users stored or linked keeps opening. These fixtures and links are only ever added to."""

import json
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qsl

import numpy as np
import pytest
import safetensors.numpy

import nlpviz
from nlpviz.core import topics
from nlpviz.core.places import ASSETS
from nlpviz.course import lessons
from nlpviz.course.guides import CHAPTERS
from nlpviz.io import models, store
from nlpviz.io.files import Upload

FIXTURES = Path(__file__).with_name("fixtures")
LINKS = (FIXTURES / "links.txt").read_text(encoding="utf-8").splitlines()


def test_version_1_models_open():
    vectors = nlpviz.load(FIXTURES / "vectors-v1.safetensors")
    assert vectors.words == ("sun", "moon") and vectors.matrix.tolist() == [[1, 0.5], [0, 1]]
    network = nlpviz.load(FIXTURES / "network-v1.safetensors")
    assert (network.settings["alphabet"], network.settings["units"]) == ("?ab", 2)
    assert all((weight == 0.25).all() for weight in network.parameters())


def test_a_version_1_lesson_opens():
    lesson = lessons.read_lesson(FIXTURES / "lesson-v1.json")
    assert lesson == lessons.Lesson(
        "Gates",
        [lessons.View("gates", {"view": "Cell", "text-file": "a.txt"}, "One step", ["the file a.txt"])],
    )
    assert lessons.read_lesson(Upload("again.json", lesson.to_json().encode())) == lesson


@pytest.mark.parametrize("link", LINKS)
def test_a_link_opens_its_view(open_page, link):
    page, _, query = link.partition("?")
    run = open_page(page, settings := dict(parse_qsl(query)))
    assert run.figures and not run.errors
    assert run.tab == settings.pop("view", run.tab)
    settings.pop("example", None)  # it has no widget; the controls that it brings stand for it
    for key, text in settings.items():
        assert str(run.app.session_state[f"{page}-{key}"]) == text


@pytest.mark.parametrize("chapter", CHAPTERS)
def test_each_chapter_has_a_lesson_that_opens(open_page, chapter):
    (path,) = (ASSETS / "lessons").glob(f"*-{chapter.lower()}.json")
    views = [view for view in lessons.read_lesson(path).views if isinstance(view, lessons.View)]
    assert {view.page for view in views} == set(CHAPTERS[chapter])
    for view in views:
        run = open_page(view.page, view.settings)
        assert view.caption and run.figures and not run.errors, view
        assert view.settings.get("view") in (None, *run.tabs)


@pytest.mark.parametrize("name", topics.table("RECIPES"))
def test_each_bundled_model_has_a_card_and_round_trips(name, tmp_path):
    card, model = models.card(name), nlpviz.load(name)
    assert (
        card["scores"] and card["data"] and all(data["licence"] and data["credit"] for data in card["data"])
    )
    assert card["megabytes"] == round((models.FOLDER / f"{name}.safetensors").stat().st_size / 1e6, 2)
    nlpviz.save(model, tmp_path / "copy.safetensors")
    before, after = model.to_stored(), nlpviz.load(tmp_path / "copy.safetensors").to_stored()
    assert json.dumps(before.settings) == json.dumps(after.settings)
    np.testing.assert_equal(before.arrays, after.arrays)


def test_the_assets_are_within_their_budget():
    assert sum(path.stat().st_size for path in ASSETS.rglob("*") if path.is_file()) <= 80e6


def test_a_wrong_model_file_is_named_for_what_it_is():
    good = (FIXTURES / "network-v1.safetensors").read_bytes()
    stored = store.unpack(good, "")
    stored.settings["units"] = 20_000
    for data, cause in [
        (good.replace(b'"version":"1"', b'"version":"9"'), "newer nlpviz"),
        (good[:-9], "cut short"),
        (b"", "not an nlpviz model"),
        (safetensors.numpy.save({"w": np.zeros(1)}), "not a model that nlpviz saved"),
        (store.pack(stored), "damaged"),
    ]:
        with pytest.raises(nlpviz.InputError, match=cause):
            nlpviz.load(Upload("a.safetensors", data))
    with pytest.raises(nlpviz.InputError, match="“recurrent-network”, and this needs “translator”"):
        nlpviz.load(Upload("a.safetensors", good), kind="translator")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"format": "nlpviz-lesson", "version": 3}', "newer nlpviz"),
        ('{"format": "nlpviz-lesson", "version": 1, "title": "a", "views": [3]}', "damaged"),
        (
            '{"format": "nlpviz-lesson", "version": 1, "title": "", "views": [{"page": "x", "settings": {}}]}',
            "“x”",
        ),
        ('{"format": "nlpviz-les', "cut short"),
        ("[]", "not an nlpviz lesson"),
    ],
)
def test_a_wrong_lesson_file_is_named_for_what_it_is(text, cause):
    with pytest.raises(nlpviz.InputError, match=cause):
        lessons.read_lesson(Upload("a.json", text.encode()))


def test_importing_is_light_and_every_public_name_is_documented():
    program = "import sys, nlpviz; print({'torch', 'numpy', 'plotly', 'streamlit'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"
    manual = (ASSETS.parent / "docs/python.md").read_text(encoding="utf-8")
    assert [
        name for name in nlpviz.__all__ if f"`{name}" not in manual or not callable(getattr(nlpviz, name))
    ] == []


def test_saved_vectors_open_on_the_page_that_trains_them(open_page):
    run = open_page("word2vec", files={"model-file": [FIXTURES / "vectors-v1.safetensors"]})
    assert not run.errors and "moon" in run.drawn["saved"]

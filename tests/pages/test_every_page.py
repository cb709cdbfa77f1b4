"""What holds for every tab of every page, with the network cut."""

import gzip
import socket
from xml.etree import ElementTree

import pytest

from nlpviz.course.guides import PAGES, guide
from nlpviz.io.files import Upload
from nlpviz.ui import figures, visitors, warmup

AWKWARD = [
    "",
    "   ",
    "a",
    "the the the the the",
    "🙂 我们明天去湖边 مرحبا بالعالم",
    "x < y <b> <unk> *a* $2 and $3 ![i](http://localhost:1/i.png) =1+1 \\",
    "word " * 2001,
]
BAD_FILES = [
    ("empty.txt", b""),
    ("picture.csv", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256))),
    ("short.txt.gz", gzip.compress(b"one two three\n" * 99)[:25]),
    ("prose.txt", b"Just one line of prose.\n"),
]


@pytest.fixture(autouse=True)
def no_network(monkeypatch, data):
    data("tatoeba")

    def refuse(*arguments):
        raise AssertionError("a page used the network")

    monkeypatch.setattr(socket, "getaddrinfo", refuse)


def tabs(open_page, page):
    first = open_page(page)
    yield {}, first
    for name in first.tabs[1:]:
        yield {"view": name}, open_page(page, {"view": name})


@pytest.mark.parametrize("page", PAGES)
def test_every_tab_opens_offline(open_page, page):
    for view, run in tabs(open_page, page):
        assert not run.errors, view
        assert run.figures or view, "a page opens on a picture"
    names = run.tabs

    words = guide(page)
    assert 2 <= len(words.experiments) <= 4
    for settings in [*words.terms.values(), *(experiment.settings for experiment in words.experiments)]:
        assert settings.get("view") in (None, *names), settings


@pytest.mark.parametrize("page", PAGES)
def test_awkward_text_and_files_raise_no_exception(open_page, page):
    tried = set()
    for view, run in tabs(open_page, page):
        boxes = [box.key for box in (*run.app.text_input, *run.app.text_area) if not box.disabled]
        for key in (box.removeprefix(f"{page}-") for box in boxes):
            # Each box takes every text once, and the short and the strange one again in each further tab.
            for text in AWKWARD[2::2][:2] if key in tried else AWKWARD:
                shown = open_page(page, view | {key: text})
                assert shown.app.session_state[f"{page}-{key}"] == text, "what the user typed is kept"
                assert not [error for error in shown.errors if "fault in nlpviz" in error], (view, key, text)
                assert not [each for each in shown.app.markdown if "localhost:1" in each.value], (view, key)
            tried.add(key)
        for key, shared in run.uploads.items():
            for name, content in [] if (key, shared) in tried else BAD_FILES:
                shown = open_page(page, view, files={f"{key}:{shared}": [Upload(name, content)]})
                assert not [error for error in shown.errors if "fault in nlpviz" in error], (view, key, name)
            tried.add((key, shared))


def test_a_warmed_page_computes_nothing_and_another_input_does(open_page, monkeypatch):
    monkeypatch.setattr(warmup, "PAGES", ["gates"])
    monkeypatch.setattr(warmup, "_make_late_imports", lambda: None)
    monkeypatch.setattr("gc.freeze", lambda: None)
    cold = open_page("gates").drawn
    warmup.warm(lambda progress: None)
    assert open_page("gates", shares_cache=True).drawn == cold
    assert not visitors.VISITORS["test"].account.entries
    assert open_page("gates", {"text": "Something else"}, shares_cache=True).drawn != cold


def test_a_small_table_keeps_text_as_text():
    table = figures.plain_table({"<i>": ["<b>a</b>", "1999"], "p": [0.123456, 1200]})
    cells = [
        cell.text for cell in ElementTree.fromstring(table.replace(" data-number", "")).iter() if cell.text
    ]
    assert cells == ["<i>", "p", "<b>a</b>", "0.1235", "1999", "1200"]


def test_a_link_leaves_out_the_picks_of_a_hidden_tab(open_page):
    run = open_page("translation", {"view": "Steps", "force": "uncle"})
    assert run.app.query_params["force"] == "uncle"
    run = run.change({"view": "Alignment"}).change({"text": "Il neige."})
    assert "force" not in run.app.query_params


def test_the_text_box_shows_what_the_figure_reads(open_page):
    assert open_page("gates", {"text": "one\ntwo"}).app.text_area("gates-text").value == "one\ntwo"
    run = open_page("gates", files={"text-file": [Upload("poem.txt", b"Tyger Tyger")]})
    assert "The text of poem.txt" in [box.value for box in run.app.text_input]

"""The shared cache: its bounds in bytes, what it shares, and what it lets go."""

import gc
import tracemalloc
import weakref

import numpy as np
import pytest

import nlpviz
from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.files import Upload
from nlpviz.ui import cache, memory, visitors
from nlpviz.ui.cache import Account, Cache
from nlpviz.ui.expressions import Expression
from nlpviz.ui.sizes import size_of

MB = 1_000_000


def key(name, *inputs):
    return Expression((name, *inputs))


@pytest.fixture
def small(monkeypatch):
    monkeypatch.setattr(cache, "GUEST_BYTES", 2.5 * MB)
    monkeypatch.setattr(cache, "ALL_GUESTS_BYTES", 3.5 * MB)
    return Cache()


def add(results, account, *names):
    for name in names:
        results.put(key(name), np.zeros(MB, np.uint8), account)
    results.trim(account)


def kept(results, names):
    return "".join(name for name in names if results.get(key(name), Account()))


def test_a_guest_is_bounded_in_bytes_and_keeps_what_is_on_screen(small):
    guest = Account(is_guest=True, screens={"tab": {key("a")}})
    add(small, guest, *"abcde")
    assert kept(small, "abcde") == "ade"


def test_guests_are_bounded_together_and_cannot_push_out_the_lecturer(small):
    add(small, Account(), "z")
    for names in ("ab", "cd", "ef"):
        add(small, Account(is_guest=True), *names)
    assert kept(small, "abcdefz") == "defz"


def test_a_result_lasts_until_its_last_visitor_leaves_and_takes_its_uses_along(small):
    first, second = Account(is_guest=True), Account(is_guest=True)
    samples = small.put(key("read"), np.zeros(MB, np.uint8), first).value
    made = small.put(key("draw", key("read")), [samples], first)
    assert made.size < 1000 and small.get(key("read"), second).value is samples
    small.close(first)
    assert small.get(key("read"), second) and not small.get(made.expression, second)

    small.put(made.expression, made.value, second)
    alive = weakref.ref(samples)
    small.drop(lambda entry: entry.expression == key("read"))
    del samples, made
    gc.collect()
    assert alive() is None and not second.entries


def test_a_results_size_is_near_what_python_allocated(data):
    path = data("ud-english-ewt/en_ewt-ud-dev.conllu.gz")
    for make in (lambda: nlpviz.read_treebank(path), lambda: [str(n) * 9 for n in range(50_000)]):
        make()
        tracemalloc.start()
        value = make()
        allocated = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        assert 0.5 < size_of(value) / allocated < 2


def test_identical_uploads_share_a_reading_and_another_name_is_never_shown(open_page):
    def figures(name):
        file = Upload(name, b"Tyger Tyger, burning bright")
        return open_page("gates", files={"text-file": [file]}, guest=True, shares_cache=True)

    first, same, renamed = figures("mine.txt"), figures("mine.txt"), figures("yours.txt")
    assert same.figures["main"] is first.figures["main"]
    assert same.summaries["text-file"][0] is first.summaries["text-file"][0]
    assert renamed.summaries["text-file"][0].name == "yours.txt" and "mine" not in renamed.python


def test_equal_files_are_held_once_and_a_guests_files_are_bounded(monkeypatch):
    monkeypatch.setattr(limits, "VISITOR_FILES_BYTES", 2.5 * MB)
    first, second = visitors.Visitor(guest=True), visitors.Visitor(guest=True)
    monkeypatch.setattr(visitors, "VISITORS", {"a": first, "b": second})
    first.held["files one"] = [memory.take("a.txt", bytes(MB), 10 * MB)]
    second.held["files one"] = [memory.take("b.txt", bytes(MB), 10 * MB)]
    assert second.held["files one"][0].data is first.held["files one"][0].data

    second.held |= {"files clip": [Upload("c", b"c")], "files two": [Upload("d", bytes(2 * MB))]}
    memory.bound_files(second, "files two")
    assert list(second.held) == ["files clip", "files two"]
    memory.check_total(second.held["files two"])
    with pytest.raises(InputError, match="not taken"):
        memory.check_total(second.held["files two"] + first.held["files one"])


def test_an_upload_is_refused_when_memory_is_short(monkeypatch, caplog):
    monkeypatch.setenv("NLPVIZ_MEMORY_GB", "0.01")
    with pytest.raises(InputError, match=r"short of memory.*novel\.txt"):
        memory.take("novel.txt", b"Call me", 100)
    held = Upload("handout.txt", b"Call me", 100)
    monkeypatch.setattr(visitors, "VISITORS", {"a": visitors.Visitor(held={"files one": [held]})})
    assert memory.take("handout.txt", b"Call me", 100) == held  # its results are shared too
    with pytest.raises(InputError, match="short of memory"):
        memory.take("novel.txt", b"Call me", 100)
    assert "NLPVIZ_MEMORY_GB" in caplog.text and "novel" not in caplog.text

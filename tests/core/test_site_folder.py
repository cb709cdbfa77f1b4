"""An export never destroys a file that it did not write."""

import pytest

from nlpviz.command.cli import main
from nlpviz.core.errors import InputError
from nlpviz.publish import folder


def held(path):
    return {
        each.relative_to(path).as_posix(): each.read_bytes() for each in path.rglob("*") if each.is_file()
    }


def test_an_export_replaces_the_last_and_keeps_all_else(tmp_path):
    folder.write(tmp_path, {"index.html": b"1", "course/old.html": b"1", "course/edited.html": b"1"})
    own = {"notes.txt": b"mine", "course/week1.pdf": b"mine", "course/edited.html": b"mine"}
    for name, data in own.items():
        (tmp_path / name).write_bytes(data)
    new = {"index.html": b"2", "course/figures/new.js": b"2"}
    folder.write(tmp_path, new)
    assert {name: data for name, data in held(tmp_path).items() if name != folder.LIST} == own | new


@pytest.mark.parametrize("name", ["index.html", "course/glossary.html"])
def test_a_file_in_the_way_is_named_and_nothing_is_written(tmp_path, name):
    folder.write(tmp_path, {"index.html": b"1"})
    (tmp_path / name).write_bytes(b"mine")
    before = held(tmp_path)
    with pytest.raises(InputError, match=f"{name.split('/')[-1]} would be replaced"):
        folder.write(tmp_path, {"course/a.html": b"2", "index.html": b"2", "course/glossary.html": b"2"})
    assert held(tmp_path) == before


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["site", "verbs"], "no chapter “Verbs”"),
        (["site", "--app", "example.org"], "--app takes an address"),
        (["index.html"], "cannot be written"),
        (["."], "would be replaced"),
    ],
)
def test_a_mistake_is_told_before_any_work(tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "index.html").write_bytes(b"mine")
    with pytest.raises(SystemExit, match=message):
        main(["export", *arguments])
    assert held(tmp_path) == {"index.html": b"mine"}

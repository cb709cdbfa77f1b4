"""Recorded calls: when two are the same, and the programs that they become."""

import numpy as np
import pytest

import nlpviz
from nlpviz.io.files import Upload
from nlpviz.ui.expressions import Record, public
from nlpviz.ui.snippet import program


def made(record, function, *args, **kwargs):
    return record.add(function(*args, **kwargs), record.call(function, args, kwargs))


def test_a_program_names_results_and_their_parts_and_leaves_out_defaults():
    record = Record()
    parser = made(record, nlpviz.load, "parser")
    trees = made(record, parser.parse, [["Dogs", "bark"]])
    made(record, nlpviz.load, "char-gru")  # not needed for what is shown
    steps = made(record, nlpviz.transitions, trees[0], swap=True)
    assert program([record.call(nlpviz.show, [steps], {"step": np.int64(2)})], []).splitlines() == [
        "import nlpviz",
        "",
        "bi_lstm_parser = nlpviz.load('parser')",
        "trees = bi_lstm_parser.parse([['Dogs', 'bark']])",
        "derivation = nlpviz.transitions(trees[0])",
        "nlpviz.show(derivation, step=2)",
    ]


@pytest.mark.parametrize(
    "value",
    [
        '\'); print("x") # {0}\n\\',
        (1,),
        {"a": [1.5, None]},
        float("-inf"),
        True,
        nlpviz.Clamp("forget", 1.0, (3,)),
    ],
)
def test_a_value_is_written_as_python_that_gives_it_back(value):
    again = eval(public(Record().express(value)).text(), {"nlpviz": nlpviz})
    assert again == value and type(again) is type(value)


def test_calls_are_equal_by_content_and_a_file_by_its_bytes():
    def reading(data):
        return Record().call(nlpviz.read_text, [Upload("a.txt", data)], {})

    assert reading(b"one") == reading(b"one") != reading(b"two")
    assert reading(b"one").text() == "nlpviz.read_text('a.txt')"
    assert len({Record().express(value) for value in (1, 1.0, True, "1")}) == 4


@pytest.mark.parametrize(("function", "argument"), [(made, 1), (nlpviz.plot, np.zeros(3))])
def test_what_a_program_could_not_name_is_refused(function, argument):
    with pytest.raises(TypeError, match="not a public name"):
        public(Record().call(function, [argument], {}))


def test_a_script_shows_its_figure_in_the_browser(monkeypatch, tmp_path, capsys):
    opened = []
    monkeypatch.setattr("webbrowser.open", opened.append)
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    nlpviz.show(nlpviz.gates("Some text"), "cell", unit=3)
    (file,) = tmp_path.glob("*/figure.html")
    assert opened == [file.as_uri()] and str(file) in capsys.readouterr().out
    assert "a diagram of its cell" in file.read_text("utf-8")


def test_plot_says_what_it_takes():
    with pytest.raises(nlpviz.InputError, match=r"no figure “circuit”.*“cell”"):
        nlpviz.plot(nlpviz.gates("Some text"), "circuit")
    with pytest.raises(nlpviz.InputError, match="no figure for a list"):
        nlpviz.plot([])

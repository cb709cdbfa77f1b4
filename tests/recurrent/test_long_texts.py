"""A long text is read a stretch at a time, so that it can be cancelled, and only what is drawn is kept."""

import numpy as np
import pytest

import nlpviz
from nlpviz.core.errors import InputError
from nlpviz.io.files import Upload
from nlpviz.recurrent import network, through_time

TEXT = "We walk to the lake, and back."


def test_stretches_change_no_number(monkeypatch):
    two_ways = network.RecurrentNetwork(alphabet="?ake ", labels="01", units=3, layers=2, bidirectional=True)
    whole, reach, reports = nlpviz.gates(TEXT, two_ways, layer=1), nlpviz.gradient_reach(TEXT), []
    for module in (network, through_time):
        monkeypatch.setattr(module, "STRETCH", 7)
    cut = nlpviz.gates(TEXT, two_ways, layer=1, report=reports.append)
    np.testing.assert_array_equal(cut.values["cell"], whole.values["cell"])
    assert len(reports) == 4 * 4
    again = nlpviz.gradient_reach(TEXT, report=reports.append)
    assert len(reports) == 16 + 2 * (4 + 5)
    for name in reach.to_states:
        np.testing.assert_array_equal(again.to_states[name], reach.to_states[name])
        np.testing.assert_array_equal(again.to_inputs[name], reach.to_inputs[name])


def test_only_the_values_asked_for_are_kept():
    trace = nlpviz.gates(TEXT, keep=["forget"])
    assert list(trace.values) == ["forget"] and trace.units == 192
    assert nlpviz.plot(trace).frames.data["shown"] == "forget"
    with pytest.raises(InputError, match="forget, input"):
        nlpviz.gates(TEXT, keep=["update"])


def test_a_novel_costs_no_more_than_what_is_drawn(open_page):
    run = open_page("gates", files={"text-file": [Upload("novel.txt", b"We walk to the lake.\n" * 30_000)]})
    assert "length=2000, keep=['hidden']" in run.python and len(run.drawn["main"]) < 1e6

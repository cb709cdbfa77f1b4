import numpy as np
import pytest
import torch
from torch import nn

from nlpviz import InputError, gates, gradient_reach, load, plot
from nlpviz.draw.wire import to_json
from nlpviz.nn.training import seeded
from nlpviz.pages.gates.inputs import STORY
from nlpviz.recurrent import slow_units
from nlpviz.recurrent.cells import CELLS
from nlpviz.recurrent.figures.gates import cell_view
from nlpviz.recurrent.network import RecurrentNetwork
from nlpviz.recurrent.properties import PROPERTIES
from nlpviz.recurrent.slow_units import swap_units
from nlpviz.recurrent.traces import Clamp
from nlpviz.recurrent.units import rank_units

TEXT = "the dog saw the dog"


def test_the_bundled_lstm_equals_pytorchs():
    network, trace = load("char-lstm"), gates(STORY[:200])
    theirs = nn.LSTMCell(32, 192).requires_grad_(False)
    W, b = (torch.cat([p.detach().chunk(4)[i] for i in (1, 0, 3, 2)]) for p in network.cells[0].parameters())
    theirs.load_state_dict({"weight_hh": W[:, :192], "weight_ih": W[:, 192:], "bias_ih": b, "bias_hh": 0 * b})
    state = None
    for t, x in enumerate(network.embedding(network.encode(trace.text)).detach()):
        state = theirs(x, state)
        np.testing.assert_allclose(trace.values["hidden"][t], state[0], atol=1e-3)
        np.testing.assert_allclose(trace.values["cell"][t], state[1], atol=1e-3)


def test_the_values_shown_obey_the_equations_shown():
    v = gates(TEXT).values
    np.testing.assert_allclose(
        v["cell"][1:], v["forget"][1:] * v["cell"][:-1] + (v["input"] * v["candidate"])[1:], atol=1e-5
    )
    np.testing.assert_allclose(v["hidden"], v["output"] * np.tanh(v["cell"]), atol=1e-6)
    v = gates(TEXT, model="gru").values
    z = v["update"][1:]
    np.testing.assert_allclose(
        v["hidden"][1:], (1 - z) * v["hidden"][:-1] + z * v["candidate"][1:], atol=1e-6
    )


@pytest.mark.parametrize("model", ["lstm", "gru"])
def test_the_bundled_models_know_english(model):
    trace = gates(STORY, model)
    assert trace.surprise.mean() < 2.1
    np.testing.assert_allclose(np.exp(trace.log_probabilities).sum(1), 1, atol=1e-4)


@pytest.mark.parametrize(
    "text", [TEXT, "x", "tea is $2 and x < y <b> <unk> *a* {cell}", "我们 🙂 مرحبا\0\r\n"]
)
def test_any_text_gives_a_column_a_character(text):
    trace = gates(text)
    assert trace.tokens == tuple(text)
    assert {x.shape for x in trace.values.values()} == {(len(text), 192)}
    for figure in (plot(trace), cell_view(trace)):
        assert len(figure.captions) == len(figure.frames.data["tokens"]) == len(text)
    assert "NaN" not in to_json(plot(trace.compare(trace), "clamp"))


def test_typographic_marks_are_read_as_plain_ones_and_the_rest_named():
    assert np.array_equal(gates("“café’s”").values["cell"], gates('"cafe\'s"').values["cell"])
    assert gates("a 湖 b").unknown == "湖"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({"text": "  "}, "no text"),
        ({"text": "a" * 10_001}, "10,000"),
        ({"model": "lsmt"}, "lsmt"),
        ({"layer": 1}, "no layer 1"),
        ({"clamp": Clamp("reset", 0)}, "no “reset”"),
        ({"clamp": Clamp("forget", 0, (192,))}, "no unit 192"),
    ],
)
def test_refusals(arguments, cause):
    with pytest.raises(InputError, match=cause):
        gates(**{"text": TEXT} | arguments)


def test_a_clamp_acts_inside_the_recurrence():
    v = gates(TEXT, clamp=Clamp("forget", 0.0, (3, 7))).values
    assert np.flatnonzero((v["forget"] == 0).all(0)).tolist() == [3, 7]
    np.testing.assert_allclose(v["cell"][:, 3], (v["input"] * v["candidate"])[:, 3], atol=1e-6)
    assert not np.allclose(v["hidden"][:, 0], gates(TEXT).values["hidden"][:, 0])


@pytest.mark.parametrize("cell", CELLS)
def test_backward_units_come_second_and_see_only_what_follows(cell):
    with seeded(0):
        network = RecurrentNetwork(alphabet="?ab", labels="01", cell=cell, units=3, bidirectional=True)
    a, b = (gates(text, network).values["hidden"] for text in ("aab", "bab"))
    np.testing.assert_array_equal(a[1:, 3:], b[1:, 3:])
    assert not np.allclose(a[1:, :3], b[1:, :3])
    silenced = gates("aab", network, clamp=Clamp("hidden", 0.0, (4,)))
    assert np.flatnonzero(~silenced.values["hidden"].any(0)).tolist() == [4]
    assert "{hidden}" in cell_view(silenced).frames.data["diagram"].body


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("inside quotes", 'a"b"c“d”', "01100110"),
        ("inside quotes", "a 'b' ‘c’", "001100110"),
        ("inside quotes", "'I'm in,' I'd say", "11111111000000000"),
        ("inside quotes", "'tis the boys", "0000000000000"),
        ("inside quotes", "'Boys' hats,' I", "111111111111000"),
        ("inside quotes", "'cats' and 'dog'", "1111100000011110"),
        ("inside quotes", "\"a 'b' c\" d", "11111111000"),
        ("inside quotes", '"a\n\n"b" 5" c', "110011000000"),
        ("inside quotes", "«a» „b“ 「c」", "11001100110"),
        ("position in the sentence", "Mr. A. 3.1", "1234501234"),
        ("bracket depth", "(a[b]))c", "11221000"),
        ("position in the line", "abc\nde", "123012"),
    ],
)
def test_properties(name, text, expected):
    assert PROPERTIES[name](text).tolist() == [int(digit) for digit in expected]


def test_ranking_is_by_pearsons_r():
    trace = gates(STORY, "gru")
    ranking = rank_units(trace, "inside quotes")
    r = np.corrcoef(ranking.signal, trace.values["hidden"].T)[0, 1:]
    np.testing.assert_allclose(ranking.correlations, r[ranking.units], atol=1e-4)
    assert (np.diff(np.abs(ranking.correlations)) <= 0).all()
    with pytest.raises(InputError, match="same all through"):
        rank_units(gates(TEXT), "inside quotes")


def test_selecting_one_quotation_finds_others():
    text = 'He turned to her and said, "I do not know what you mean by that." Then he went out of the room.'
    ranking = rank_units(gates(text, "gru"), range(text.index('"'), text.rindex('"')))
    found = ranking.passages(gates(STORY, "gru")).spans
    inside = PROPERTIES["inside quotes"](STORY)
    assert len(found) == 8
    assert np.concatenate([inside[start:end] for start, end in found]).mean() > 0.85 > 0.45 > inside.mean()


def test_reach_equals_the_whole_networks_gradient():
    network = load("char-gru")
    ids = network.encode("Mr. Holmes")
    logits, _ = network(ids[:-1, None])
    (dE,) = torch.autograd.grad(-logits[-1, 0].log_softmax(-1)[ids[-1]], network.embedding.weight)
    np.testing.assert_allclose(
        gradient_reach("Mr. Holmes", "gru").to_inputs["GRU"][::-1], dE[ids[:-1]].norm(dim=1), rtol=1e-3
    )


@pytest.mark.parametrize("mark", ['"', "'"])
def test_the_bundled_lstm_has_units_for_quotes_and_lines_on_new_text(mark):
    inside = np.array([STORY.count('"', 0, t + 1) % 2 for t in range(len(STORY))])
    column = np.array([t - STORY.rfind("\n", 0, t + 1) for t in range(len(STORY))])
    h = gates(STORY.replace('"', mark)).values["hidden"]
    assert abs(np.corrcoef(inside, h[:, 11])[0, 1]) > 0.8
    assert abs(np.corrcoef(column, h[:, 173])[0, 1]) > 0.8


def test_swapping_two_units_changes_only_their_numbers():
    with seeded(0):
        network = RecurrentNetwork(alphabet="?ab", units=5)
    before = gates("abba", network)
    swap_units(network, 1, 3)
    after = gates("abba", network)
    np.testing.assert_allclose(after.log_probabilities, before.log_probabilities, atol=1e-6)
    np.testing.assert_allclose(after.values["cell"], before.values["cell"][:, [0, 3, 2, 1, 4]], atol=1e-6)


def test_the_recipes_fast_loop_gives_the_textbook_cells_loss(monkeypatch):
    for penalty in ("PENALTY", "NOISE"):
        monkeypatch.setattr(slow_units, penalty, 0)
    network = load("char-lstm")
    ids, slow = network.encode(STORY[:41])[:, None], slow_units.SlowLoss(network)
    halves = [slow((ids[t : t + 20], ids[t + 1 : t + 21])).item() for t in (0, 20)]
    assert np.mean(halves) == pytest.approx(gates(STORY[:41]).surprise.mean(), abs=1e-4)


def test_only_long_lines_are_broken():
    kept, long = "word " * 15 + "end\n", "word " * 30
    text = gates(kept + long, wrap=True).text
    assert text.startswith(kept) and list(map(len, text.split("\n"))) == [78, 69, 69, 10]

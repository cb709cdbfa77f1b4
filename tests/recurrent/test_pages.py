import numpy as np
import pytest

from nlpviz import save
from nlpviz.course.guides import guide
from nlpviz.io.files import Upload
from nlpviz.recurrent.network import RecurrentNetwork


def experiment(open_page, page, number, **more):
    shown = open_page(page, guide(page).experiments[number].settings, **more)
    assert shown.errors == []
    return shown


def metric(shown, label):
    return float(next(note for note in shown.notes if note.startswith(label)).split(": ")[1].rstrip("%"))


def last_points(figure):
    return {trace.name: trace.y[-1] for trace in figure.data}


def test_a_unit_for_quotes(open_page):
    painted, best = experiment(open_page, "gates", 0).figures["ranking"].figures
    assert best.layout.yaxis.ticktext[0] == "unit 187"
    assert abs(np.corrcoef(painted.table["signal"], painted.table["unit 187"])[0, 1]) > 0.85


def test_never_forgetting(open_page):
    shown = experiment(open_page, "gates", 1)
    assert metric(shown, "Bits a character, clamped") > 2 * metric(shown, "Bits a character, free")


def test_silencing_the_line_unit(open_page):
    tokens, lost = map(np.array, experiment(open_page, "gates", 2).figures["clamp"].figures[0].table.values())
    assert lost[:-1][tokens[1:] == "\n"].min() > 2
    assert lost[:-1][np.char.isalpha(tokens[1:])].mean() < 0.1


def test_counting_then_opening_it_up(open_page):
    shown = experiment(open_page, "gates", 3, press="train")
    assert (
        float(next(note for note in shown.notes if "right at" in note).split("right at ")[1].split("%")[0])
        > 98
    )
    next(button for button in shown.app.button if button.label == "Open it up").click().run()
    assert "tracks “a's minus b's”" in shown.app.session_state["nlpviz"].run.notes[0]


@pytest.mark.parametrize("view", ["Gates", "Cell", "Find units", "Clamp", "Compare"])
def test_a_saved_model_opens_in_every_view(open_page, tmp_path, view):
    network = RecurrentNetwork(
        alphabet="?x()", labels="012", task="brackets", cell="rnn", units=2, layers=2, bidirectional=True
    )
    save(network, tmp_path / "mine.safetensors")
    files = {"model-file:recurrent network": [tmp_path / "mine.safetensors"]}
    shown = open_page("gates", {"view": view, "model": "own", "text": "x(x(x)x)x"}, files=files)
    assert shown.errors == []
    assert shown.figures


def test_a_long_file_says_which_part_is_read(open_page):
    shown = open_page("gates", files={"text-file": [Upload("long.txt", b"We walk to the lake.\r\n" * 1000)]})
    assert "first 10,000 of 21,000" in shown.notes[0]


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        ({"model": "own"}, "no model yet"),
        ({"view": "Clamp", "units": "3, many"}, "“many” is not a unit"),
        ({"view": "Clamp", "units": "0-999999999"}, "no unit 999999999"),
    ],
)
def test_mistakes_are_named(open_page, settings, cause):
    assert cause in open_page("gates", settings).errors[0]


def test_large_weights_explode(open_page):
    assert last_points(experiment(open_page, "gradients", 0).figures["main"])["Vanilla RNN"] > 1000


def test_gates_need_their_bias(open_page):
    ends = last_points(experiment(open_page, "gradients", 1).figures["main"])
    assert max(end for name, end in ends.items() if name != "Vanilla RNN") < 1e-6


def test_identity_keeps_the_gradient(open_page):
    assert last_points(experiment(open_page, "gradients", 2).figures["main"])["Vanilla RNN"] > 0.1


def test_the_race(open_page):
    settings = {**guide("gradients").experiments[3].settings, "contenders": '["Vanilla RNN", "LSTM"]'}
    vanilla, lstm = open_page("gradients", settings, press="race").figures["race"].data
    assert lstm.y[-1] > 0.95 > 0.4 > max(vanilla.y)

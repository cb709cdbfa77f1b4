import numpy as np
import pytest

import nlpviz
from nlpviz import save
from nlpviz.course.guides import guide
from nlpviz.draw.wire import to_json
from nlpviz.io.files import Upload
from nlpviz.pages.gates.inputs import STORY
from nlpviz.recurrent.network import RecurrentNetwork


def experiment(open_page, page, number, **more):
    shown = open_page(page, guide(page).experiments[number].settings, **more)
    assert shown.errors == []
    return shown


def metric(shown, label):
    return float(next(note for note in shown.notes if note.startswith(label)).split(": ")[1].rstrip("%"))


def last_points(figure):
    return {trace.name: trace.y[-1] for trace in figure.data}


def assert_python_draws(run, monkeypatch):
    drawn = []
    with monkeypatch.context() as patch:
        patch.setattr(nlpviz, "show", lambda *a, **k: drawn.append(to_json(nlpviz.plot(*a, **k))))
        exec(run.python, {})
    same = drawn == list(run.drawn.values())
    assert same and drawn and not run.errors and len(run.python) < 900, run.python


def unit_shown(run):
    return run.figures["main"].frames.data["unit"]


def test_a_unit_for_quotes(open_page):
    painted, best = experiment(open_page, "gates", 0).figures["ranking"].figures
    assert best.layout.yaxis.ticktext[0] == "unit 187"
    assert abs(np.corrcoef(painted.table["signal"], painted.table["unit 187"])[0, 1]) > 0.85


def test_never_forgetting(open_page):
    shown = experiment(open_page, "gates", 1)
    assert metric(shown, "Bits a character, clamped") > 2 * metric(shown, "Bits a character, free")


def test_silencing_the_line_unit(open_page):
    tokens, lost = map(np.array, experiment(open_page, "gates", 2).figures["clamp"].figures[0].table.values())
    assert 3.5 < lost[:-1][tokens[1:] == "\n"].mean() < 4.5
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
def test_a_saved_model_opens_in_every_view(open_page, tmp_path, monkeypatch, view):
    network = RecurrentNetwork(
        alphabet="?x()", labels="012", task="brackets", cell="rnn", units=2, layers=2, bidirectional=True
    )
    save(network, tmp_path / "mine.safetensors")
    files = {"model-file:recurrent network": [tmp_path / "mine.safetensors"]}
    shown = open_page("gates", {"view": view, "model": "own", "text": "x(x(x)x)x"}, files=files)
    monkeypatch.chdir(tmp_path)
    assert_python_draws(shown, monkeypatch)
    assert "yours, from the file mine.safetensors" in shown.models


def test_two_saved_models_are_compared(open_page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for cell in ("rnn", "coupled"):
        save(RecurrentNetwork(alphabet="?ab", cell=cell, units=2), cell)
    files = {"model-file:recurrent network": ["rnn"], "other-file": ["coupled"]}
    shown = open_page("gates", {"view": "Compare", "model": "own", "other": "own"}, files=files)
    assert_python_draws(shown, monkeypatch)
    assert shown.notes[0].startswith("Vanilla RNN") and "Coupled LSTM" in shown.notes[0]


@pytest.mark.parametrize("link", [{}, {"model": "lstm", "other": "gru"}])
def test_compare_keeps_two_cells_after_choosing_the_gru(open_page, link):
    shown = open_page("gates", {"view": "Compare", **link}).change({"model": "gru"})
    assert list(shown.cards) == ["char-gru", "char-lstm"]
    assert list(shown.change({"other": "gru"}).cards) == ["char-gru"]


def test_the_unit_found_is_the_one_that_cell_shows(open_page):
    shown = open_page("gates", {**guide("gates").experiments[0].settings, "try": 1})
    assert shown.view["try"] == "1"
    assert unit_shown(shown.change({"view": "Cell"})) == 187
    assert shown.change({"main.unit": 5}).change().view["main.unit"] == "5"
    bars = shown.change({"view": "Find units", "rank": 1}).figures["ranking"].figures[1]
    cell = shown.change({"view": "Cell"})
    assert f"unit {unit_shown(cell)}" == bars.layout.yaxis.ticktext[1] and "main.unit" not in cell.view
    assert "unit" not in shown.change({"model": "lstm"}).view


@pytest.mark.parametrize(
    ("view", "written"),
    [
        ({"main.unit": 17, "main.step": 3}, "unit=17, step=3"),
        ({"view": "Cell", "main.unit": 17}, "unit=17"),
        ({"view": "Compare", "compare.unit2": 17}, "unit2=17"),
        ({"view": "Find units", "track": "a span that I select", "from": 9, "to": 4}, "range(4, 10)"),
    ],
)
def test_the_python_has_the_picks(open_page, view, written):
    assert written in open_page("gates", view).python


@pytest.mark.parametrize(
    ("view", "picks"),
    [
        ({"view": "Find units", "track": "a span that I select"}, {"from": "4", "to": "8", "rank": "2"}),
        ({"view": "Clamp"}, {"step": "6"}),
    ],
)
def test_a_span_or_position_goes_with_its_text(open_page, view, picks):
    shown = open_page("gates", view | picks)
    assert picks.items() <= shown.view.items()
    assert not picks.keys() & shown.change({"text": "Another text, and long enough."}).view.keys()


def test_training_on_a_file_uses_all_of_it_and_the_other_tabs_use_that_network(
    open_page, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "long.txt").write_text("We walk to the lake. " * 600 + "Zoë swims. " * 40, encoding="utf-8")
    view = {"view": "Train", "task": "text", "steps": 100, "size": 2}
    shown = open_page("gates", view, files={"text-file": ["long.txt"]}, press="train")
    assert_python_draws(shown, monkeypatch)
    assert shown.change({"cell": "gru"}).stale
    shown = shown.change({"view": "Find units"})
    assert list(shown.models) == ["yours, trained here"]
    assert_python_draws(shown, monkeypatch)


def test_a_task_is_shown_until_it_is_learnt(open_page):
    shown = open_page("gates", {"view": "Train", "steps": 100, "size": 2})
    assert list(shown.figures) == ["task"] and list(shown.change(press="train").figures) == ["learnt"]
    assert list(shown.change({"task": "quotes"}).figures) == ["learnt", "task"]


def test_a_long_file_says_which_part_is_read(open_page):
    shown = open_page("gates", files={"text-file": [Upload("long.txt", b"We walk to the lake.\r\n" * 1000)]})
    assert "first 2,000 of 21,000" in shown.notes[0]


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
    shown = open_page("gradients", settings, press="race")
    vanilla, lstm = shown.figures["race"].data
    assert lstm.y[-1] > 0.95 > 0.4 > max(vanilla.y)
    assert not shown.stale and shown.change({"gap": 20}).stale


def test_picks_go_when_another_tab_changes_their_input(open_page):
    picks = {"step": "6", "from": "4", "to": "8"}
    shown = open_page("gates", {"view": "Clamp", "unit": 5, **picks}).change({"view": "Gates"})
    assert shown.notes[0].startswith("Unit 5 ") and picks.items() <= shown.view.items()
    assert not picks.keys() & shown.change({"text": "Another text."}).view.keys()
    assert "unit" in shown.change({"view": "Clamp"}).view
    assert "unit" not in shown.change({"model": "gru"}).view


def test_compare_names_the_network_that_lacks_a_character(open_page, tmp_path):
    save(RecurrentNetwork(alphabet="\ufffdab", units=2), tmp_path / "ab")
    view = {"view": "Compare", "other": "own", "text": "abc"}
    (note,) = open_page("gates", view, files={"other-file": [tmp_path / "ab"]}).notes
    assert "right network has never seen “c”" in note and "left network" not in note


def test_a_weak_best_is_called_weak(open_page):
    view = {"view": "Find units", "model": "gru", "text": STORY, "track": "bracket depth", "value": "reset"}
    run = open_page("gates", view)
    assert run.figures["ranking"].figures[1].layout.title.text == "No match"
    assert run.notes[0].startswith("No unit tracks this") and "passages" not in run.figures


def test_a_match_by_chance_fails_on_another_text(open_page):
    view = {"view": "Find units", "model": "gru", "text": "ab (cd) ef", "track": "bracket depth"}
    run = open_page("gates", view)
    assert "likely chance" in run.notes[0] and "passages" not in run.figures
    assert run.figures["ranking"].figures[1].layout.title.text == "Likely only chance"
    assert "varies most" in open_page("gates", {"text": "aaaaaaaaaaaaaaaaaaaa"}).notes[0]


def test_every_part_of_a_long_text_can_be_painted(open_page):
    text = "We walk to the lake. " * 70 + 'He said, "Come here at once," and sat down.'
    run = open_page("gates", {"view": "Find units", "track": "inside quotes", "text": text})
    assert f'data-pick="{len(text) - 1}"' in run.figures["ranking"].figures[0].body
    assert 'data-pick="0"' in run.change({"part": 1}).figures["ranking"].figures[0].body
    painted, answers = (
        open_page("gates", {"view": "Clamp", "text": text, "step": 1473}).figures["clamp"].figures
    )
    assert len(painted.table["token"]) == len(text) and answers.layout.xaxis.title.text.endswith("“s”")


def test_a_long_file_is_read_from_any_start(open_page):
    file = Upload("long.txt", b"We walk to the lake.\n" * 1000 + b"Zed")
    run = open_page("gates", {"start": 99_999}, files={"text-file": [file]})
    assert run.figures["main"].frames.data["tokens"][-3:] == list("Zed") and "from 19,003" in run.notes[0]


def test_two_networks_bits_are_for_the_characters_that_both_know():
    small, text = RecurrentNetwork(alphabet="\ufffdab", units=2), "abxyab"
    first, second = nlpviz.gates(text), nlpviz.gates(text, small)
    expected = [trace.surprise[[0, 3, 4]].mean() for trace in (first, second)]
    assert first.compare(second).bits == pytest.approx(expected)


def test_a_network_that_only_guesses_is_called_weak(open_page):
    view = {"view": "Train", "task": "lookahead", "steps": 100, "size": 2}
    assert any("That is weak" in note for note in open_page("gates", view, press="train").notes)


def test_the_gradient_goes_back_through_all_of_a_long_text(open_page):
    *texts, norms = (
        open_page("gradients", {"view": "Trained models", "text": STORY[:1100]}).figures["reach"].figures
    )
    assert (
        [len(each.table["token"]) for each in texts] == [len(line.y) for line in norms.data] == [1099, 1099]
    )

import numpy as np
import pytest

import nlpviz
from nlpviz.io import models
from nlpviz.io.files import Upload
from nlpviz.io.store import pack
from nlpviz.networks.corpora import UNER, universal_part
from nlpviz.networks.learning import score_tagger
from nlpviz.pages.backprop import guide as backprop
from nlpviz.pages.window_classifier import guide as window_classifier

SHARED, MARGIN, LOG, LINE = (each.settings for each in backprop.GUIDE.experiments)
TWO_KINDS, NEW_NAMES, RETRAINING, VECTORS = (each.settings for each in window_classifier.GUIDE.experiments)


def column(drawing, name, by="node"):
    return dict(zip(drawing.table[by], drawing.table[name], strict=True))


def test_a_shared_weight_gets_the_sum_of_its_uses(open_page):
    stepper = open_page("backprop", SHARED).figures["main"]
    shares = [
        text.split("w gets")[1].split(",")[0].split("= ")[1] for text in stepper.captions if "w gets" in text
    ]
    assert len(shares) == 2
    assert sum(map(float, shares)) == pytest.approx(column(stepper.frames, "gradient")["w"], abs=0.002)


def test_a_met_margin_gives_no_gradient(open_page):
    graph = open_page("backprop", MARGIN).figures["main"].frames
    assert column(graph, "value")["s"] - column(graph, "value")["sc"] > 1
    assert [column(graph, "gradient")[name] for name in "uwb"] == [0, 0, 0]


def test_a_log_of_zero_is_shown_at_its_node(open_page):
    stepper = open_page("backprop", LOG).figures["main"]
    assert "log of zero" in stepper.frames.body
    assert stepper.captions[-1].endswith("log(p) = log(0).")


def test_descent_fits_the_line(open_page):
    last = column(open_page("backprop", LINE).figures["descent"].frames[-1], "value")
    assert (last["w"], last["b"]) == pytest.approx((2, 1), abs=0.05)


@pytest.mark.parametrize("view", ["Flow", "Check", "Build and feed", "Descent"])
def test_odd_expressions_open(open_page, view):
    for expression in ("x", "3", "x x", "1/(x - x)", "x" + " + x" * 200):
        run = open_page("backprop", {"view": view, "expression": expression, "stage": "run"})
        assert run.figures or (view == "Check" and len(run.errors) == 1)


def test_context_decides_the_kind(open_page):
    table = open_page("window_classifier", TWO_KINDS).figures["text"].table
    kinds = [tag[2:] for word, tag in zip(table["word"], table["tag"], strict=True) if word == "Jordan"]
    assert kinds == ["LOC", "PER"]


def test_names_without_vectors_are_found(open_page):
    tags = column(open_page("window_classifier", NEW_NAMES).figures["text"], "tag", by="word")
    assert (tags["Zorblat"][2:], tags["Quenvik"][2:]) == ("PER", "LOC")
    assert not any(name in models.load("vectors") for name in ("Zorblat", "Quenvik"))


def test_retraining_on_little_data_does_harm(open_page):
    cosine, frozen, retrained = (
        note.split(": ")[-1] for note in open_page("window_classifier", RETRAINING).notes[-4:-1]
    )
    before, after = map(float, cosine.split(" → "))
    assert after < before - 0.05
    assert float(retrained) < float(frozen)


def test_random_vectors_are_far_worse(open_page):
    skip_gram, _, random = open_page("window_classifier", VECTORS).figures["vectors"].data[0].x
    assert skip_gram > random + 20


def test_a_picked_node_lasts_as_long_as_its_expression(open_page):
    run = open_page("backprop", {"node": 2, "main.step": 1}).change({"values": "x = 1, y = 2, z = 3"})
    assert (run.view["node"], run.view["main.step"]) == ("2", "1")
    assert not {"node", "main.step"} & set(run.change({"expression": "x y z"}).view)
    run = open_page("backprop", {"view": "Build and feed", "stage": "run", "fetch": 2})
    assert "ran 1 of 2" in run.notes[-1]
    assert "ran 2 of 2" in run.change({"expression": "x y z"}).notes[-1]


def test_a_picked_word_and_its_target_last_as_long_as_the_text(open_page):
    run = open_page("window_classifier", {"view": "Backward", "word": 5, "target": "I-ORG"})
    assert "5, 'I-ORG')" in run.python
    assert not {"word", "target"} & set(run.change({"text": "We flew from Oslo to Rome in May."}).view)


def test_a_picked_mistake_lasts_as_long_as_its_table(open_page):
    run = open_page("window_classifier", {"view": "Mistakes", "data": "synthetic", "mistake": 1})
    assert run.view["mistake"] == "1"
    assert "mistake" not in run.change({"cause": run.options["cause"][1]}).view


def firms(text):
    return Upload("mine.conll", text.to_conll().replace("ORG", "FIRM").encode())


@pytest.fixture
def trained(open_page, split):
    settings = {"view": "Train", "data": "upload", "steps": 100, "hidden": 0, "loss": "max-margin"}
    return open_page("window_classifier", settings, files={"tagged": [firms(split.train)]}, press="train")


def shown_by(run, monkeypatch, folder, *files):
    """What the view's program shows, when it runs beside these files."""
    shown = []
    for file in files:
        (folder / file.name).write_bytes(file.data)
    with monkeypatch.context() as patch:
        patch.chdir(folder)
        patch.setattr(nlpviz, "show", lambda *args, **options: shown.append(nlpviz.plot(*args, **options)))
        exec(run.python, {})
    return shown


def test_the_other_tabs_use_the_tagger_just_trained(trained, split, monkeypatch, tmp_path):
    f1 = next(note for note in trained.notes if note.startswith("Held-out F1")).split()[-1]
    assert float(f1) > 80
    for view in ("Window", "Backward"):
        assert "B-FIRM" in trained.change({"view": view}).figures["text"].table["tag"]
    run = trained.change({"view": "Mistakes"})
    assert list(run.models) == ["yours, trained here"]
    assert f"{run.figures['scores'].data[2].x[-1]:.1f}" == f1
    assert shown_by(run, monkeypatch, tmp_path, firms(split.train))[0] == run.figures["scores"]
    assert list(run.change({"tagger": "bundled"}).models) == ["ner (bundled)"]


def test_another_file_or_an_opened_tagger_marks_the_scores_as_stale(trained, split, clustered):
    assert not trained.stale
    assert trained.change(files={"tagged": [firms(split.held_out)]}).stale
    assert not trained.change(files={"tagged": [firms(split.train)]}).stale
    saved = pack(nlpviz.train_tagger(split.train, clustered, nlpviz.Design(steps=1)).to_stored())
    assert trained.change(files={"model-file": [Upload("old.safetensors", saved)]}).stale
    for view in ("Window", "Backward", "Mistakes"):
        run = trained.change({"view": view})
        assert list(run.models) == ["yours, from the file old.safetensors"]
        assert "nlpviz.load('old.safetensors'" in run.python


def test_a_link_to_a_tagger_that_is_not_here_says_so(open_page):
    run = open_page("window_classifier", {"tagger": "own"})
    assert list(run.models) == ["ner (bundled)"] and "no tagger yet" in run.notes[0]


def test_uploaded_vectors_join_the_comparison(open_page, clustered, monkeypatch, tmp_path):
    file = Upload("mine.safetensors", pack(clustered.to_stored()))
    run = open_page("window_classifier", VECTORS, files={"vector-files": [file]})
    assert run.figures["vectors"].layout.yaxis.ticktext[-1] == "mine.safetensors"
    assert shown_by(run, monkeypatch, tmp_path, file) == [run.figures["vectors"]]


def test_a_long_sentence_is_named_and_not_spelt_out(open_page):
    assert ".sentences[0], 0)" in open_page("window_classifier", {"text": "and so on " * 50}).python


def test_the_bundled_tagger_scores_what_its_card_says(data):
    data(UNER["test"])
    f1 = score_tagger(models.load("ner"), universal_part("test")).f1[-1]
    assert f1 == pytest.approx(models.card("ner")["scores"]["entity F1"], abs=0.2)
    assert f1 >= 70


def test_numbers_at_the_edge_of_overflow_draw_without_warnings(open_page, recwarn):
    settings = {"expression": "-(x) y", "values": "x = 1e308, y = 1", "rate": 3.0, "placeholders": "[]"}
    for view in ("Flow", "Descent"):
        assert open_page("backprop", settings | {"view": view}).figures
    assert not [each for each in recwarn if each.category is RuntimeWarning]


def test_inputs_with_a_list_of_values_are_fed(open_page):
    line = {"view": "Descent", "expression": "(w x - t)^2", "values": "w = 0, x = [1, 2], t = [3, 6]"}
    run = open_page("backprop", line)
    assert "descend({'w': 0.0}, {'x': [1.0, 2.0], 't': [3.0, 6.0]}" in run.python and not run.notes
    assert run.change({"placeholders": '["x"]'}).notes[0].endswith("start at their first value: t.")


def test_variables_keep_their_values_while_another_node_runs(open_page):
    table = (
        open_page("backprop", {"view": "Build and feed", "stage": "run", "fetch": 2}).figures["feed"].table
    )
    assert table["value"][:4] == [-2, 5, 3, -4] and np.isnan(table["value"][4])


def test_a_link_records_the_data_since_its_default_depends_on_the_machine(open_page):
    assert open_page("window_classifier", {"view": "Mistakes"}).implied["data"] in ("synthetic", "uner")


def test_scores_name_the_kinds_that_the_tagger_lacks_and_save_one_row_a_kind(open_page, split):
    run = open_page(
        "window_classifier", {"view": "Mistakes", "data": "upload"}, files={"tagged": [firms(split.train)]}
    )
    assert "This tagger was not trained on FIRM, so it cannot find them." in run.notes
    table = dict(run.figures["scores"].layout.meta["table"])
    assert (table["kind"][0], table["recall"][0]) == ("FIRM", 0) and table["gold entities"][0] > 0


@pytest.mark.parametrize("view", ["Flow", "Check", "Descent"])
def test_a_name_with_no_value_is_asked_for(open_page, view):
    run = open_page("backprop", {"view": view, "expression": "a x e"})
    assert run.notes[0].startswith("No value yet for a.") and list(run.figures) == ["plan"]


def test_an_examples_placeholders_do_not_freeze_a_typed_expression(open_page):
    typed = {"view": "Descent", "expression": "x^2 + z^2", "values": "x = 1, z = 2"}
    for run in (open_page("backprop", typed), open_page("backprop", LINE).change(typed)):
        assert "descend({'x': 1.0, 'z': 2.0}, {}" in run.python


def test_the_counts_behind_f1_are_shown(open_page):
    sentences = (
        "".join(f"Paris\tB-LOC\n{n}\tO\n\n" for n in range(8))
        + "in\tO\nParis\tB-LOC\n\nin\tO\nLondon\tB-PER\nmuch\tB-ORG\n"
    )
    files = {"tagged": [Upload("few.conll", sentences.encode())]}
    run = open_page("window_classifier", {"view": "Mistakes", "data": "upload"}, files=files)
    assert "F1 = 2 TP / (2 TP + FP + FN) = 2 / (2 + 1 + 2) = 40.0%" in run.notes
    assert any("weak evidence" in note for note in run.notes)
    assert len(run.saved["mistakes.csv"][1]().splitlines()) == 1 + 2


@pytest.mark.parametrize(
    ("expression", "kinked"),
    [("abs(x) + y", True), ("max(x, y - 3)", True), ("relu(x)", True), ("abs(y) + x abs(x)", False)],
)
def test_check_names_a_kink(open_page, expression, kinked):
    run = open_page("backprop", {"view": "Check", "expression": expression, "values": "x = 0, y = 3"})
    assert any("exactly at the kink" in note for note in run.notes) == kinked


def test_descent_says_when_it_climbs(open_page):
    settings = {"view": "Descent", "expression": "20 y^2", "values": "y = 1", "steps": 2}
    run = open_page("backprop", settings)  # each step multiplies y by 1 − 0.1 × 40 = −3
    assert any("rose from 20 to 1.62e+03" in note for note in run.notes)
    assert not any("rose" in note for note in run.change({"rate": 0.01}).notes)


def test_a_text_in_another_language_is_no_test_of_english_vectors(open_page, tmp_path):
    text = "".join(f"Иван B-PER\nживёт O\nв O\nМоскве B-LOC\n№{n} O\n\n" for n in range(10))
    (path := tmp_path / "ru.conll").write_text(text, "utf-8")
    run = open_page("window_classifier", {"view": "Mistakes", "data": "upload"}, files={"tagged": [path]})
    assert any("no vector: 4 of 4" in note for note in run.notes)
    assert any("No set clearly beats" in note for note in run.change({"view": "Vectors"}).notes)

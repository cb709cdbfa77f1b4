from xml.etree import ElementTree

import numpy as np
import pytest

import nlpviz
from nlpviz.io.files import Upload
from nlpviz.io.store import pack
from nlpviz.pages.sentiment.guide import GUIDE
from nlpviz.sentiment.figures.verdict import in_words
from nlpviz.sentiment.foreign import MOSTLY_UNKNOWN, unknown_share
from nlpviz.text.vocabulary import Vocabulary

NEGATION, OPPOSITES, SARCASM, GADGETS = (experiment.settings for experiment in GUIDE.experiments)


def test_not_turns_the_verdict(open_page):
    good, *_, not_good = open_page("sentiment", NEGATION).figures["edit"].figures[0].table["P(positive)"]
    assert not_good < 0.5 < good


def test_bad_is_near_good_only_before_training(open_page):
    before, after = open_page("sentiment", OPPOSITES).figures["vectors"].figures[1].figures
    assert "bad (−)" in before.layout.yaxis.ticktext
    assert "bad (−)" not in after.layout.yaxis.ticktext


def test_sarcasm_is_missed(open_page):
    text = open_page("sentiment", SARCASM).figures["verdict"].figures[0]
    effects = dict(zip(text.table["token"], text.table["occlusion"], strict=True))
    assert text.alt.startswith("Positive")
    assert min(effects["perfect"], effects["enjoy"]) > 0


def test_gadget_reviews_are_often_misjudged(open_page):
    confusion = np.array(open_page("sentiment", GADGETS).figures["scored"].figures[0].data[0].z)
    assert 0.4 < confusion.trace() / confusion.sum() <= 0.5


@pytest.fixture
def trained(open_page):
    return open_page("sentiment", {"view": "Your file", "do": "train", "steps": 100}, press="train")


def test_a_trained_classifier_serves_the_other_tabs_and_their_python(trained, monkeypatch):
    assert "trained" in trained.figures and not trained.stale
    run = trained.change({"view": "Verdict", "text": "This kettle is cheap and completely predictable."})
    words = run.figures["verdict"].figures[0]
    assert list(run.models) == ["yours, trained here"] and words.alt.startswith("Positive")
    shown = []
    monkeypatch.setattr(nlpviz, "show", lambda *args, **options: shown.append(nlpviz.plot(*args, **options)))
    exec(run.python, {})
    assert shown[0].figures[0].body == words.body
    for settings in ({"view": "Inside"}, {"view": "Edit"}, {"view": "Your file", "do": "score"}):
        assert "trained.model" in run.change(settings).python
    bundled = run.change({"view": "Verdict", "classifier": "bundled"})
    assert bundled.figures["verdict"].figures[0].alt.startswith("Negative")


def test_another_file_or_an_opened_classifier_marks_the_scores_as_stale(trained):
    assert trained.change(files={"reviews": [Upload("other.csv", b"text,label\nFine,1\nBad,0\n")]}).stale
    assert not trained.change({"reviews": None}).stale
    saved = Upload("old.safetensors", pack(nlpviz.load("sentiment").to_stored()))
    assert trained.change(files={"model-file": [saved]}).stale
    run = trained.change({"view": "Verdict"})
    assert list(run.models) == ["yours, from the file old.safetensors"]
    assert "nlpviz.load('old.safetensors'" in run.python


def test_picks_last_as_long_as_their_input(open_page):
    run = open_page("sentiment", {"word": 1})
    assert "“plot” adds" in run.notes[-1]
    assert "word" not in run.change({"text": "A lovely film."}).view
    run = open_page("sentiment", {**GADGETS, "cell": 1})
    assert set(zip(run.tables[0]["label"], run.tables[0]["verdict"], strict=True)) == {
        ("negative", "positive")
    }
    run = run.change(files={"reviews": [Upload("r.csv", b"text,label\nLovely,1\nAwful,0\n")]})
    assert len(run.tables[0]["text"]) == 2 and "nlpviz.read_reviews('r.csv')" in run.python
    assert "example" not in run.options, "one control says which texts are in use"


def test_a_file_without_labels_is_scored_but_not_trained_on(open_page):
    files = {"reviews": [Upload("lines.txt", b"Lovely.\nAwful.\n")]}
    assert sum(open_page("sentiment", GADGETS, files=files).figures["scored"].data[0].y) == 2
    assert (
        "Training needs"
        in open_page("sentiment", {**GADGETS, "do": "train"}, files=files, press="train").errors[0]
    )


@pytest.mark.parametrize("settings", [{}, {"view": "Inside"}, {"view": "Inside", "part": "importance"}])
@pytest.mark.parametrize("text", ["🙂", "not bad . " * 140], ids=["short", "long"])
def test_odd_texts_draw(open_page, settings, text):
    run = open_page("sentiment", settings | {"text": text})
    assert run.figures
    assert not run.errors


@pytest.mark.parametrize(
    ("name", "content", "texts"),
    [
        ("r.tsv", b'"nice film\tpos\ndull\tneg\n', {'"nice film', "dull"}),
        ("r.txt", b"null\nnan\nNA\n", {"null", "nan", "NA"}),
    ],
)
def test_stray_quotes_and_words_like_missing_values_reach_the_table(open_page, name, content, texts):
    run = open_page("sentiment", GADGETS, files={"reviews": [Upload(name, content)]})
    assert set(run.tables[0]["text"]) == texts


def test_a_cell_of_the_matrix_goes_when_the_file_changes_under_train(open_page):
    run = open_page("sentiment", {"view": "Your file", "cell": 2}).change({"do": "train"})
    assert "cell" in run.view
    assert "cell" not in run.change(files={"reviews": [Upload("a.csv", b"Fine,1\nAwful,0\n")]}).view


def test_the_words_of_a_close_pair_stand_clear_of_its_marks(open_page):
    arrows = open_page("sentiment", {"view": "Word vectors", "pairs": "clean dirty"}).figures["vectors"]
    marks = ElementTree.fromstring(f"<g>{arrows.figures[0].body}</g>")
    circles = [float(circle.get("cx")) for circle in marks.iter("circle")]
    left, right = sorted(
        float(text.get("x")) for text in marks.iter("text") if text.text in ("clean", "dirty")
    )
    assert left < min(circles) and max(circles) < right


def test_a_weak_verdict_and_another_language_are_called_so(open_page):
    assert [in_words(p).split(":")[0] for p in (0.1, 0.45, 0.55)] == [
        "Negative",
        "Weakly negative",
        "Weakly positive",
    ]
    run = open_page("sentiment", {"text": "Dieser Spielfilm ist wirklich wunderbar."})
    assert "learnt only English" in run.notes[0]


def test_a_long_text_is_drawn_round_its_strongest_word_and_saved_whole():
    trace = nlpviz.verdict("It is a film. " * 100 + "It is wonderful.")
    assert ">wonderful<" in nlpviz.plot(trace, chosen=502).figures[0].body
    for figure in (nlpviz.plot(trace, "importance"), *nlpviz.plot(trace, "states").figures):
        assert "wonderful" in figure.layout.xaxis.ticktext
        assert len(figure.layout.meta["table"]["token"]) == len(trace.tokens)


def test_only_the_edited_word_of_a_long_text_is_outlined():
    original, edited = (
        nlpviz.verdict("It is good. " * 110 + end) for end in ("It is good.", "It is not good.")
    )
    body = nlpviz.plot(original, "edit", edited=edited).figures[0].body
    assert body.count('stroke-width="2"') == 1 and ">not<" in body


def test_words_with_no_opinion_move_less_on_the_page_too():
    def longest_arrow(pair):
        marks = ElementTree.fromstring(f"<g>{nlpviz.plot(nlpviz.drift([pair])).figures[0].body}</g>")
        return np.abs(np.diff(np.reshape([float(c.get("cx")) for c in marks.iter("circle")], (2, 2)))).max()

    assert longest_arrow(("two", "three")) < longest_arrow(("best", "worst")) / 3


@pytest.mark.parametrize(
    "text",
    [
        "Un film magnifique.",
        "Ce film est nul.",
        "C'est un bon film.",
        "Un film excellent",
        "Le film est horrible",
    ],
)
def test_a_short_french_review_is_noticed_though_its_words_are_in_the_vocabulary(text):
    assert nlpviz.verdict(text).unknown_share > MOSTLY_UNKNOWN
    assert nlpviz.load("opinions").opinions(text).unknown_share > MOSTLY_UNKNOWN


def test_english_with_a_borrowed_word_and_a_model_trained_on_french_are_left_alone():
    for text in (
        "Good.",
        "De Niro shines.",
        "A tour de force.",
        "It is a thriller à la Hitchcock, and a good one.",
    ):
        assert nlpviz.verdict(text).unknown_share <= MOSTLY_UNKNOWN
    words = nlpviz.load("sentiment").vocabulary.words
    assert unknown_share(["un", "bon", "film"], Vocabulary((*words, "une"))) == 0

import re
from xml.etree import ElementTree

import numpy as np
import pytest

import nlpviz
from nlpviz import plot
from nlpviz.draw.theme import WIDTH
from nlpviz.io.files import Upload
from nlpviz.pages.translation.guide import CAR, GUIDE, LONG
from nlpviz.pages.translation.inputs import EXAMPLES
from nlpviz.text.wrong_language import french_note
from nlpviz.translation.channel import toy_pairs
from nlpviz.translation.steps import trace_translation

MOVED, BOTTLENECK, EM, ORDER = (experiment.settings for experiment in GUIDE.experiments)
PAIRS = Upload("mine.tsv", "".join(f"{e}\t{f}\n" for f, e in toy_pairs()).encode())


def written(run):
    return list(run.figures["main"].frames.table["output"])


def test_moving_the_attention_changes_the_word(open_page):
    assert written(open_page("translation"))[1] == "brother"
    assert written(open_page("translation", MOVED))[1] == "car"


def test_a_link_whose_clicks_were_made_on_another_text_ignores_them(open_page):
    run = open_page("translation", {**MOVED, "edited": CAR, "text": "Il pleut."})
    assert written(run) == list(trace_translation("Il pleut.").target)


def test_a_forced_word_is_shown_beside_the_original(open_page):
    run = open_page("translation", {"force": "sister", "at": 2})
    assert written(run)[:2] == ["My", "sister"]
    assert trace_translation(CAR).text in run.figures["main"].frames.body
    assert "nothing is forced" in open_page("translation", {"force": "sister", "at": 99}).notes[0]


def test_one_vector_loses_the_details_of_a_long_sentence(open_page):
    assert BOTTLENECK["text"] == LONG
    attending, plain = open_page("translation", BOTTLENECK).notes
    details = {"father", "forgot", "keys", "umbrella", "uncle", "car"}
    assert details <= set(re.findall(r"\w+", attending))
    assert not details <= set(re.findall(r"\w+", plain))


def test_em_aligns_noir_with_black(open_page):
    first, *_, last = (
        np.array(f.data[0].z) for f in open_page("translation", EM).figures["em"].figures[0].frames
    )
    assert np.ptp(first) == 0
    assert last[2, 2] > 0.95


def test_only_the_language_model_knows_the_order(open_page):
    table = open_page("translation", ORDER).figures["channel"].table
    good, bad = (table["candidate"].index(f"she sees a {words}") for words in ("red car", "car red"))
    assert table["log10 p(f|e)"][good] == pytest.approx(table["log10 p(f|e)"][bad])
    assert table["log10 p(e)"][good] > table["log10 p(e)"][bad] + 1


def test_uploaded_pairs_train_both_kinds_of_model(open_page):
    run = open_page("translation", {"view": "Statistical"}, files={"pairs": [PAIRS]})
    assert "Learnt from 54 sentence pairs" in run.notes[0]
    settings = {"view": "Train", "steps": 100, "units": 16, "attention": "none", "shared": True}
    run = open_page("translation", settings, files={"pairs": [PAIRS]}, press="train")
    assert "Trained on 49 of the 54 pairs, as subwords, with shared weights, bidirectional." in run.notes[0]


def test_the_test_set_is_scored(open_page):
    notes = dict(note.split(": ") for note in open_page("translation", {"view": "Test set"}).notes[:3])
    assert notes["Sentences"] == "12"
    assert float(notes["BLEU, with attention"]) > float(notes["BLEU, without attention"]) > 0


def test_a_table_keeps_stray_quotes_and_words_that_look_like_gaps(open_page):
    table = Upload("a.tsv", b'"nice film\tnull\nnan\tNA\n')
    shown = open_page("translation", {"view": "Test set"}, files={"pairs": [table]}).tables[0]
    assert (shown["Source"], shown["Reference"]) == (['"nice film', "nan"], ["null", "NA"])


def test_a_file_with_no_sentences_is_named(open_page):
    run = open_page("translation", {"view": "Test set"}, files={"french": [Upload("a.txt", b"\n\n")]})
    assert "no sentences" in run.errors[0]


@pytest.mark.parametrize("text", ["Il a <b> $2 & 🙂", "a"])
def test_a_translation_draws_a_step_for_each_piece(text):
    trace = trace_translation(text, force={0: "I"}, stop=True)
    assert len(plot(trace).captions) == len(trace.target)


@pytest.mark.parametrize(
    ("view", "picks", "change"),
    [
        ({}, {"edits": "1a5", "force": "sister", "at": 2, "main.step": 1}, {"text": "Il pleut."}),
        ({}, {"edits": "1c1"}, {"model": "translator-plain"}),
        ({"view": "Alignment"}, {"row": 1, "column": 2}, {"text": "Il pleut."}),
        (
            {"view": "Statistical"},
            {"round": 1, "f": 1, "e": 2, "em.step": 1},
            {"alignments-french": "le chat"},
        ),
        (ORDER, {"candidate": 2}, {"channel-french": "le chat"}),
    ],
)
def test_a_pick_lasts_as_long_as_its_sentence(open_page, view, picks, change):
    run = open_page("translation", {**view, **picks})
    assert picks.keys() <= run.change().view.keys()
    assert not picks.keys() & run.change(change).view.keys()


def test_the_program_holds_the_clicks(open_page):
    run = open_page("translation", {"edits": "1a5-2c1", "force": "car", "at": 5, "main.step": 2})
    assert "force={2: 1, 4: 'car'}, look_at={1: 5}" in run.python
    assert "step=2" in run.python


def test_scores_are_stale_after_another_task_file_or_model(open_page, same_figures, tmp_path):
    small = {"view": "Train", "steps": 100, "units": 16}
    run = open_page("translation", small, press="train")
    assert not run.stale
    assert run.change({"task": "reverse"}).stale
    assert not run.change({"task": None}).stale
    with_file = run.change(files={"pairs": [PAIRS]})
    assert with_file.stale and "task" not in with_file.options  # the file's button alone says what is in use

    steps = run.change({"pairs": None, "view": "Steps", "text": "3 May 1987"})
    assert list(steps.models) == ["yours, trained here"]
    same_figures(steps)
    assert "Your own" in run.change({"view": "Test set"}).tables[0]

    nlpviz.save(nlpviz.load("translator-plain"), path := tmp_path / "saved.safetensors")
    assert run.change({"view": "Train"}, files={"model-file": [path]}).stale
    steps = run.change({"view": "Steps", "text": "Il pleut."})
    assert list(steps.models) == ["yours, from the file saved.safetensors"]
    assert written(steps) == list(trace_translation("Il pleut.", "translator-plain").target)
    same_figures(steps)
    assert "nlpviz.load('saved.safetensors'" in run.change({"view": "Test set"}).python


@pytest.mark.parametrize("view", ["Test set", "Train", "Statistical"])
def test_the_program_reads_the_users_pairs_by_name(open_page, same_figures, view):
    run = open_page("translation", {"view": view, "swap": True}, files={"pairs": [PAIRS]})
    assert "nlpviz.read_pairs('mine.tsv', swap=True)" in run.python
    same_figures(run, PAIRS)


def test_french_alone_is_translated_and_not_scored(open_page, same_figures):
    french = Upload("a.txt", b"Il pleut.\n\nIl neige.\n")
    run = open_page("translation", {"view": "Test set"}, files={"french": [french]})
    assert run.notes == ["Sentences: 2"] and "Reference" not in run.tables[0]
    same_figures(run, french)


def test_a_score_on_the_training_pairs_is_called_so(open_page):
    pairs = Upload("pairs.tsv", "".join(f"{n}\t{n + 1}\n" for n in range(100, 130)).encode())
    run = open_page("translation", {"view": "Train", "steps": 100}, files={"pairs": [pairs]}, press="train")
    assert "trained on these pairs" in " ".join(run.change({"view": "Test set"}).notes)
    assert "trained on these pairs" not in " ".join(run.change({"pairs": None}).notes)


def test_sources_and_targets_have_a_slot_each_and_the_download_lines_up(open_page):
    french, english = (
        Upload("a.fr", b"Il pleut.\n\nIl neige.\n"),
        Upload("a.en", b"It rains.\nHm.\nIt snows.\n"),
    )
    run = open_page("translation", {"view": "Test set"}, files={"targets": [english]})
    assert "Upload the sources too." in run.notes
    run = run.change(files={"french": [french]})
    assert run.tables[0]["Reference"] == ["It rains.", "It snows."]
    _, first, gap, last = run.saved["translations.csv"][1]().decode().splitlines()
    assert "raining" in first and gap == ",Hm.,," and "snowing" in last


def test_a_later_part_of_a_long_file_is_translated_in_its_place():
    sentences = nlpviz.read_sentences(Upload("a.txt", b"Il pleut.\n\nIl neige.\nOui.\n"))
    test = nlpviz.translate_test_set(sentences, {"out": nlpviz.load("translator")}, start=1, limit=1)
    assert ["snow" in each for each in test.columns()["out"]] == [False, False, True, False]


def test_a_long_sentence_fits_the_page_at_every_step():
    trace = trace_translation(" et ".join([LONG.rstrip(".")] * 3))
    drawing = plot(trace).frames
    assert len(trace.source) > 45 and drawing.width == WIDTH and drawing.height < 520
    marks = ElementTree.fromstring(f"<g>{drawing.body}</g>")
    assert max(float(text.get("x")) for text in marks.iter("text")) < WIDTH
    for t, piece in enumerate(trace.target):
        step = max(marks.findall(f".//g[@data-from='{t}'][@data-until='{t + 1}']"), key=len)
        texts = [text.text for text in step.iter("text")]
        assert {piece, trace.source[trace.weights[t].argmax()], f"{trace.weights[t].max():.2f}"} <= set(texts)


def test_every_sentence_of_a_paragraph_can_be_opened(open_page):
    run = open_page("translation", {"text": f"{LONG} {LONG} {CAR} Il pleut.", "sentence": 3})
    assert written(run) == list(trace_translation(CAR).target)
    assert len(run.tables[0]["Output"]) == 4 and "raining" in run.tables[0]["Output"][3]


def test_english_is_named_as_the_wrong_language(open_page):
    run = open_page("translation", {"text": "My brother bought a red car last week."})
    assert "translates French" in run.notes[0] and "looks like English" in run.notes[0]
    assert not any(french_note(text, "translator") for text in EXAMPLES.values())


def test_model_1_says_that_the_corpus_lacks_a_word(open_page):
    view = {
        "view": "Statistical",
        "alignments-french": "le hibou dort",
        "alignments-english": "the owl sleeps",
    }
    run = open_page("translation", view)
    assert "The corpus lacks: hibou, owl." in run.notes[0] and not run.equations
    assert not np.array(run.figures["em"].figures[0].frames[-1].data[0].z)[1].any()


def test_links_start_equal_between_words_that_never_met():
    posterior = nlpviz.train_channel([("un", "one"), ("deux", "two")]).align("un deux", "one two").posterior
    np.testing.assert_allclose(posterior[0], 1 / 3, rtol=1e-6)
    assert posterior[-1, 0, 2] == 0


def test_a_table_beside_a_file_of_targets_is_asked_about(open_page):
    table = Upload("a.csv", b"id,note,phrase\n1,first one,Il pleut.\n2,second one,Il neige.\n")
    files = {"french": [table], "targets": [Upload("a.en", b"It rains.\nIt snows.\n")]}
    run = open_page("translation", {"view": "Test set"}, files=files)
    assert not run.errors and "which column holds the source" in run.notes[0]
    assert run.change({"targets-column": "phrase"}).tables[0]["Source"] == ["Il pleut.", "Il neige."]

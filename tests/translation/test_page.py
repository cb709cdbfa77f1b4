import re

import numpy as np
import pytest

from nlpviz import plot
from nlpviz.io.files import Upload
from nlpviz.pages.translation.guide import CAR, GUIDE, LONG
from nlpviz.translation.channel import toy_pairs
from nlpviz.translation.stepping import trace_translation

MOVED, BOTTLENECK, EM, ORDER = (experiment.settings for experiment in GUIDE.experiments)
PAIRS = Upload("mine.tsv", "".join(f"{e}\t{f}\n" for f, e in toy_pairs()).encode())


def written(run):
    return list(run.figures["main"].frames.table["output"])


def test_moving_the_attention_changes_the_word(open_page):
    assert written(open_page("translation"))[1] == "brother"
    assert written(open_page("translation", MOVED))[1] == "car"


def test_clicks_made_on_another_text_lapse(open_page):
    run = open_page("translation", {**MOVED, "text": "Il pleut."})
    assert written(run) == list(trace_translation("Il pleut.").target)


def test_a_forced_word_is_shown_beside_the_original(open_page):
    run = open_page("translation", {"force": "sister", "at": 2})
    assert written(run)[:2] == ["My", "sister"]
    assert trace_translation(CAR).text in run.figures["main"].frames.body
    assert "nothing is forced" in open_page("translation", {"force": "sister", "at": 99}).notes[0]


def test_one_vector_loses_the_details_of_a_long_sentence(open_page):
    assert BOTTLENECK["text"] == LONG
    attending, plain = open_page("translation", BOTTLENECK).notes[:2]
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
    notes = dict(note.split(": ") for note in open_page("translation", {"view": "Test set"}).notes)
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

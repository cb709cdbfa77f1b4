"""The analysis tabs on test sets that a student would try, and the simulated one that they open on."""

import numpy as np
import pytest
import sacrebleu

import nlpviz
from nlpviz.io.files import Upload

S = "we walk to the lake"


def compare(a, b, reference):
    return nlpviz.compare_systems({"a": a, "b": b}, [reference], resamples=100)


def test_copies_of_a_segment_are_one_piece_of_evidence():
    assert (
        compare([S] * 40, ["we walk to"] * 40, [S] * 40).bootstrap.verdict(1, 0)
        == "Weak test: only 1 segment"
    )


def test_equal_systems_have_no_gap():
    lines = [f"{S} {i}" for i in range(40)]
    assert compare(lines, lines, [S] * 40).bootstrap.verdict(1, 0).startswith("No gap")


def test_all_systems_in_a_range_are_scored_on_the_same_orders():
    reference = ["we walk home"]
    found = nlpviz.bleu_by_length(compare(["we walk"], ["we walk away"], reference))
    scorer = sacrebleu.BLEU(max_ngram_order=3)
    expected = [scorer.corpus_score([each], [reference]).score for each in ("we walk", "we walk away")]
    assert found.scores[0] == pytest.approx(expected)
    assert "Weak" in found.cautions[0] and "3-grams" in found.cautions[1]


def test_words_that_the_reference_lacks_are_counted_and_no_words_have_no_precision():
    found = nlpviz.word_accuracy(compare([f"{S} v w x y z"], ["x"], [S]))
    assert found.outside.tolist() == [50, 100]
    np.testing.assert_equal(found.precision, [[100, np.nan]])


def test_a_lead_is_judged_by_the_segments_in_which_the_systems_differ():
    laughter = ["ha " * 30]
    assert nlpviz.contrast_ngrams(compare(laughter, ["ha"], laughter), "a", "b").is_weak
    paired = compare(["we walk"] * 40, ["we walk"] * 28 + ["we run"] * 12, ["we walk"] * 40)
    assert not nlpviz.contrast_ngrams(paired, "a", "b").is_weak  # 12 to 0 has p = 2 / 2¹²


def test_the_page_says_why_perfect_short_segments_score_0(open_page):
    files = {"table": [Upload("t.csv", b"reference,mine\ngood morning,good morning\nthank you,thank you\n")]}
    assert any(
        "3-gram" in note for note in open_page("bleu", {"view": "Systems", "set": "table"}, files=files).notes
    )


def test_the_simulated_systems_err_as_their_names_say():
    texts = nlpviz.simulated_test_set()
    comparison = nlpviz.compare_systems(texts.systems, texts.references)
    anywhere, rare, late = range(3)
    assert len(set(texts.references["reference"])) == 500 and len(comparison.tokens.vocabulary) > 550
    assert (
        comparison.bootstrap.p_values[anywhere, rare] < 0.05 < comparison.bootstrap.p_values[anywhere, late]
    )
    by_length, recall = nlpviz.bleu_by_length(comparison).scores, nlpviz.word_accuracy(comparison).recall
    assert by_length[1, late] > by_length[-2, late] + 25
    assert recall[0, rare] + 40 < recall[-1, rare] and np.ptp(recall[:, anywhere]) < 10
    contrast = nlpviz.contrast_ngrams(comparison, "errs on rare words", "errs anywhere", top=8)
    assert "per cent" in contrast.ngrams and not contrast.is_weak


def test_real_translators_are_a_click_away(open_page, data, monkeypatch):
    data("tatoeba/fra-eng.zip")
    whole = nlpviz.read_tatoeba()
    pairs = whole.test[::40]
    monkeypatch.setattr("nlpviz.io.tatoeba.Split", lambda *_, **__: whole._replace(test=pairs))
    run = open_page("bleu", {"view": "Systems", "set": "tatoeba"})
    outputs = nlpviz.load("translator").translate([french for french, _ in pairs])
    expected = sacrebleu.corpus_bleu(outputs, [[english for _, english in pairs]]).score
    assert run.tables[0]["BLEU"][1] == pytest.approx(expected, abs=1e-3)

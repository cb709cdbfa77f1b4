from dataclasses import replace

import numpy as np
import pytest
from nltk.translate import bleu_score

import nlpviz
from nlpviz.scoring.bleu import SMOOTHINGS, as_counts, scored
from nlpviz.scoring.tokens import splitter
from nlpviz.textbook import bleu as textbook

REFERENCES = [tuple(text.split()) for text in ("the cat is on the mat", "there is a cat on the mat")]


@pytest.mark.parametrize(
    "text", ["the cat is on a mat on the mat", "cat is on the mat", "a cat is on the mat ."]
)
def test_bleu_equals_nltks(text):
    counts = textbook.count(hypothesis := tuple(text.split()), REFERENCES)
    score = textbook.bleu(textbook.precisions(counts, "none"), textbook.brevity_penalty(counts.c, counts.r))
    assert 0 < score == pytest.approx(100 * bleu_score.sentence_bleu(REFERENCES, hypothesis))


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
def test_the_code_for_test_sets_equals_the_textbook_on_every_segment(data, smoothing):
    output, *references = (
        ["", "a", "a b", *nlpviz.read_segments(data(f"wmt22/generaltest2022.de-en.{name}.en"))]
        for name in ("hyp.LT22", "ref.A", "ref.B")
    )
    tuned = nlpviz.compare_systems({"LT22": output}, references, smoothing=smoothing, resamples=1)
    split = splitter(settings := tuned.scores[0].settings)
    words = ([tuple(split(text)) for text in texts] for texts in zip(output, *references, strict=True))
    counts = [textbook.count(hypothesis, wanted) for hypothesis, *wanted in words]
    assert [as_counts(row) for row in tuned.statistics[:, 0]] == counts
    sentences = [scored(each, replace(settings, effective_order=True), 2).score for each in counts]
    np.testing.assert_allclose(tuned.sentence_scores[:, 0], sentences)
    assert tuned.bootstrap.scores[0] == pytest.approx(tuned.scores[0].score)


def test_a_change_in_clipping_or_the_brevity_penalty_changes_the_view(monkeypatch):
    def shown():
        table = nlpviz.plot(nlpviz.sentence_bleu("the the", ["the cat is asleep"], order=1)).table
        return table["BLEU"][0]

    assert shown() == pytest.approx(100 / 2 / np.e)
    monkeypatch.setattr(textbook, "brevity_penalty", lambda c, r: 1.0)
    assert shown() == 50
    monkeypatch.setattr(textbook, "most_in_a_reference", lambda references, n: {("the",): 9})
    assert shown() == 100

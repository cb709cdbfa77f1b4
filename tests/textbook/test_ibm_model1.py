import numpy as np
import pytest
from nltk.translate import AlignedSent, IBMModel1

import nlpviz
from nlpviz.textbook import ibm_model1
from nlpviz.translation import model1

TOY = [(f.split(), e.split()) for f, e in nlpviz.toy_pairs()]
# NLTK shares one count among the repeats of a French word, where the paper gives each its own.
PAIRS = [(f, e) for f, e in TOY if len(set(f)) == len(f)]


@pytest.mark.parametrize("rounds", [1, 2, 8])
def test_model_1_equals_nltks(rounds):
    ours = model1.train_model1(PAIRS, rounds)
    theirs = IBMModel1([AlignedSent(f, e) for f, e in PAIRS], rounds).translation_table
    for french, english in PAIRS:
        expected = [[theirs[f][e] for e in (None, *english)] for f in french]
        np.testing.assert_allclose(ours.table(french, english)[-1], expected, rtol=1e-5, atol=2e-7)


def test_the_em_for_large_corpora_equals_the_textbooks(data, monkeypatch):
    data("tatoeba/fra-eng.zip")
    pairs = TOY + [(f.split(), e.split()) for f, e in nlpviz.read_tatoeba().train[::400]]
    tuned = model1.train_model1(pairs)
    monkeypatch.setattr(model1, "FEW_LINKS", np.inf)
    textbook = model1.train_model1(pairs)
    np.testing.assert_allclose(tuned.t, textbook.t, rtol=1e-5, atol=1e-30)
    np.testing.assert_allclose(tuned.log_likelihood, textbook.log_likelihood)


def test_a_change_in_the_e_step_changes_the_view(monkeypatch):
    def black_for_noir():
        rounds = nlpviz.plot(nlpviz.train_channel(nlpviz.toy_pairs()).align("le chat noir", "the black cat"))
        return rounds.frames[-1].data[0].z[2][2]

    assert black_for_noir() > 0.95
    monkeypatch.setattr(ibm_model1, "alignment_probabilities", np.ones_like)
    assert black_for_noir() < 0.8

"""A sentence that a tagger has learnt from is no test of it."""

import pytest

import nlpviz
from nlpviz.io.files import Upload
from nlpviz.io.store import pack
from nlpviz.networks.corpora import UNER, universal_part


def lower(text):
    return [" ".join(words).lower() for words in text.sentences]


def test_a_repeated_sentence_is_never_on_both_sides():
    text = nlpviz.synthetic().train[:50]
    shouted = type(text)(tuple(tuple(map(str.upper, words)) for words in text.sentences), text.tags)
    train, held_out = map(lower, nlpviz.hold_out(text + text + shouted))
    assert not set(train) & set(held_out) and {*train, *held_out} == set(lower(text))
    assert len(held_out) == len(set(held_out)) == pytest.approx(len(set(lower(text))) / 5, abs=1)
    with pytest.raises(nlpviz.InputError, match=r"5 different sentences.* there are 2"):
        nlpviz.hold_out(text[:2] + text[:2] + text[:2])


def test_the_ready_splits_share_no_sentence(data):
    data(UNER["train"])
    for train, held_out in (nlpviz.synthetic(), nlpviz.universal_ner()):
        assert not set(lower(train)) & set(lower(held_out))
    dev = universal_part("dev")[:50]
    assert nlpviz.score_tagger(nlpviz.load("ner"), dev).seen == 50


def test_a_saved_tagger_knows_which_sentences_it_learnt_from(open_page, clustered):
    train, new = nlpviz.synthetic()
    tagger = nlpviz.train_tagger(train, clustered, nlpviz.Design(steps=30))
    scores = nlpviz.score_tagger(tagger, train[:7] + new)
    assert (scores.seen, scores.unseen_f1) == (7, nlpviz.score_tagger(tagger, new).f1[-1])
    files = {
        "model-file": [Upload("mine.safetensors", pack(tagger.to_stored()))],
        "tagged": [Upload("test.conll", train[:10].to_conll().encode())],
    }
    run = open_page("window_classifier", {"view": "Mistakes", "data": "upload", "tagger": "own"}, files=files)
    assert "This tagger learnt from 2 of these 2 sentences, so those do not test it." in run.notes

"""A sentence that a parser has learnt from is no test of it."""

import pytest

import nlpviz
from nlpviz.io.files import Upload
from nlpviz.io.store import pack
from nlpviz.syntax.train import split

TOY = nlpviz.example("syntax/examples.conllu")
PARSES = {"view": "Treebank", "show": "parses"}


def test_a_repeated_sentence_is_never_on_both_sides():
    trees = nlpviz.read_treebank(TOY)
    train, held_out = split(trees * 7)
    assert held_out == [trees[9]] and trees[9] not in train and len(train) == 11 * 7
    with pytest.raises(nlpviz.InputError, match=r"10 different sentences.* has 3"):
        split(trees[:3] * 20)


def test_a_saved_parser_is_scored_apart_on_what_it_has_not_seen(open_page):
    parser = nlpviz.train_parser(TOY, steps=3)
    files = {"model-file": [Upload("mine.safetensors", pack(parser.to_stored()))]}
    run = open_page("parser", PARSES | {"source": "toy", "model": "own"}, files=files)
    [note] = [note for note in run.notes if "learnt from 11 of these" in note]
    assert f"UAS is {parser.held_out.accuracy.uas:.1f}" in note


def test_the_bundled_parser_knows_its_training_set(open_page, data):
    text = "\n\n".join(nlpviz.read_text(data("ud-english-ewt/en_ewt-ud-train.conllu.gz")).split("\n\n")[:5])
    run = open_page("parser", PARSES, files={"treebank": [Upload("ewt.conllu", text.encode())]})
    assert "This parser learnt from 5 of these sentences, so those do not test it." in run.notes

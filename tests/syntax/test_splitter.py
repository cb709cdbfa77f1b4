from itertools import accumulate, pairwise

import pytest

import nlpviz
from nlpviz.syntax.splitter import learn_splitter, split_like
from nlpviz.syntax.trees import Sentence


def spans(words):
    return set(pairwise(accumulate(map(len, words), initial=0)))


def test_french_is_cut_as_its_treebank_is(data):
    splitter = learn_splitter(nlpviz.read_treebank(data("ud-other/fr_gsd-ud-test.conllu.gz")))
    first, second = split_like(splitter, "L'homme n’aime pas l'école. Du haut du mur, il parle au chat !")
    assert first.words == ["L'", "homme", "n’", "aime", "pas", "l'", "école", "."]
    assert " ".join(second.words) == "De le haut de le mur , il parle à le chat !"
    assert second.text == "Du haut du mur, il parle au chat !"


@pytest.mark.parametrize(("name", "least"), [("zh_gsdsimp", 0.72), ("he_iahltwiki", 0.8)])
def test_unseen_sentences_get_mostly_the_gold_words(data, name, least):
    trees = nlpviz.read_treebank(data(f"ud-other/{name}-ud-test.conllu.gz"))
    splitter, right, total = learn_splitter(trees[:-50]), 0, 0
    for tree in trees[-50:]:
        words = [word for sentence in split_like(splitter, tree.text) for word in sentence.words]
        right, total = right + 2 * len(spans(words) & spans(tree.words)), total + len(words) + len(tree)
    assert right / total > least


def test_marks_are_words_even_if_the_treebank_has_none(data):
    splitter = learn_splitter(nlpviz.read_treebank(data("ud-other/la_circse-ud-test.conllu.gz"))[:300])
    assert split_like(splitter, "Arma cano, (Troiae).")[0].words == [
        "Arma",
        "cano",
        ",",
        "(",
        "Troiae",
        ")",
        ".",
    ]


def test_a_treebank_that_records_no_spaces_still_teaches_punctuation():
    splitter = learn_splitter([Sentence(["Sie", "kam", ",", "er", "ging", "."])] * 5)
    assert split_like(splitter, "Wir lachen, ihr weint.")[0].words == [
        "Wir",
        "lachen",
        ",",
        "ihr",
        "weint",
        ".",
    ]

"""Each experiment shows what its answer claims, and the pages take real files."""

import numpy as np

import nlpviz
from nlpviz.files import Upload
from nlpviz.guides import guide
from nlpviz.syntax.treebank import to_conllu
from nlpviz.ui.views.parser.source import Input


def experiment(open_page, page, number, **more):
    run = open_page(page, {**guide(page).experiments[number].settings, **more})
    assert not run.errors
    return run


def arcs(stepper):
    table = stepper.frames.figures[1].table
    return dict(zip(table["word"], zip(table["head"], table["label"], strict=True), strict=True))


def test_the_garden_path(open_page):
    run = experiment(open_page, "parser", 0)
    found = arcs(run.figures["decisions"])
    assert found["horse"] == (3, "nsubj")
    assert "First wrong step: 5." in run.notes[0]


def test_one_wrong_move(open_page):
    stepper = experiment(open_page, "parser", 1).figures["decisions"]
    assert stepper.captions[stepper.start].startswith("Forced: RIGHT-ARC makes “ate”")
    heads = [head for head, _ in arcs(stepper).values()]
    assert heads.count(0) == 1 and sum(np.not_equal(heads, [2, 0, 2, 2])) > 1


def test_forced_moves_stay_with_their_sentence(open_page):
    stepper = experiment(open_page, "parser", 1, text="We like tea.").figures["decisions"]
    assert not any("Forced" in caption for caption in stepper.captions)


def test_crossing_arcs_need_swap(open_page):
    assert experiment(open_page, "parser", 2).figures["oracle"].captions[-1].startswith("Stuck")
    stepper = experiment(open_page, "parser", 2, swap=True).figures["oracle"]
    assert "SWAP" in stepper.table["action"] and stepper.captions[-1].startswith("Done")


def test_four_phrases(open_page):
    assert len(set(experiment(open_page, "parser", 3).figures["readings"].table["reading"])) == 42


def test_spelling_and_sound(open_page):
    table = experiment(open_page, "levels", 0).figures["main"].table
    sounds = [sound for word, sound in zip(table["word"], table["sounds"], strict=True) if "ough" in word]
    assert sounds == ["ðoʊ", "tʌf", "kɔft", "θɹu"]


def test_book_is_a_verb_and_a_noun(open_page):
    verb, noun = (experiment(open_page, "levels", 1, sentence=n).figures["main"].table for n in (1, 2))
    assert (verb["tag"][1], noun["tag"][3]) == ("VERB", "NOUN")
    assert (verb["sounds"][1], verb["neighbours"][1]) == (noun["sounds"][3], noun["neighbours"][3])


def test_the_change_of_topic(open_page):
    topic, grid = (figure.data[0] for figure in experiment(open_page, "levels", 2).figures["ties"].figures)
    assert topic.z[0, 1] > max(topic.z[0, 2], topic.z[1, 2])
    assert (grid.meta["rows"], grid.z.tolist()) == (["bread"], [[1, 1, 0]])


def test_the_toy_treebank_is_counted_and_parsed(open_page):
    assert "Sentences: 12" in open_page("parser", {"view": "Treebank", "source": "toy"}).notes
    assert (
        "Sentences: 12 of 12"
        in open_page("parser", {"view": "Treebank", "source": "toy", "show": "parses"}).notes
    )


def test_a_bad_upload_is_named(open_page):
    run = open_page("parser", files={"treebank": [Upload("notes.txt", b"Not a treebank.")]})
    assert run.errors[0].startswith("Sentence 1 of notes.txt is not a CoNLL-U tree")


def test_saved_parses_keep_the_typed_spacing():
    trees = nlpviz.load("parser").parse([["I", "do", "n't", "."], ["Why", "?"]])
    written = to_conllu(Input("I don't.  Why?").spaced(trees))
    assert "# text = I don't.\n" in written and "# text = Why?\n" in written

"""Each experiment shows what its answer claims, and the pages take real files."""

import re

import numpy as np

import nlpviz
from nlpviz.course.guides import guide
from nlpviz.io.files import Upload
from nlpviz.pages.parser.source import PUBLIC, Input
from nlpviz.syntax.figures.lasting import lasting
from nlpviz.syntax.treebank import to_conllu
from nlpviz.syntax.trees import Tree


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


def conllu(*rows):
    lines = (
        "\t".join([number, word, "_", "X", "_", "_", head, "dep", "_", "_"]) for number, word, head in rows
    )
    return {"treebank": [Upload("mine.conllu", ("\n".join(lines) + "\n\n").encode())]}


def test_multiword_tokens_and_empty_nodes_are_not_words(open_page):
    for rows, words in (
        ([("1-2", "du", "_"), ("1", "de", "3"), ("2", "le", "3"), ("3", "pain", "0")], ["de", "le", "pain"]),
        ([("1", "I", "2"), ("1.1", "gone", "_"), ("2", "too", "0")], ["I", "too"]),
    ):
        assert (
            list(arcs(open_page("parser", {"view": "Oracle"}, files=conllu(*rows)).figures["oracle"]))
            == words
        )


def test_an_uploaded_crossing_tree_is_called_non_projective(open_page):
    run = open_page(
        "parser", {"view": "Oracle"}, files=conllu(("1", "a", "3"), ("2", "b", "0"), ("3", "c", "2"))
    )
    assert "Non-projective" in run.notes[0] and "SWAP" in run.figures["oracle"].table["action"]


def test_hebrew_is_mirrored_even_after_a_latin_name(open_page):
    rows = [("1", "IBM", "2"), ("2", "חברה", "0"), ("3", "(", "4"), ("4", "גדולה", "2"), ("5", ")", "4")]
    body = (
        open_page("parser", {"view": "Oracle"}, files=conllu(*rows)).figures["oracle"].frames.figures[1].body
    )
    x = {word: float(x) for x, word in re.findall(r'<text x="([\d.]+)"[^>]*>\u2067(.+?)\u2069<', body)}
    assert sorted(x, key=x.get, reverse=True) == [word for _, word, _ in rows]


def test_the_english_parser_owns_up_on_other_languages(open_page, data):
    data(PUBLIC["hebrew"])
    for source, warned in (("hebrew", True), ("toy", False)):
        assert ("only English" in open_page("parser", {"source": source}).notes[0]) == warned


def test_no_reading_attaches_a_phrase_under_itself():
    words = ["sold", "shares", "two", "days", "before", "lunch"]
    tags = ["VERB", "NOUN", "NUM", "NOUN", "ADP", "NOUN"]
    tree = Tree(words, [0, 1, 4, 6, 6, 1], ["root", "obj", "nummod", "nmod", "case", "obl"], tags)
    found = nlpviz.readings(tree, lambda trees: [0.0] * len(trees))
    assert [each.heads for each in found.trees] == [tree.heads]


def test_a_mark_is_drawn_once_for_as_long_as_it_lasts():
    for steps in np.random.default_rng(0).random((50, 8, 4)) < 0.6:
        shown = np.zeros(steps.shape, int)
        for mark, (first, stop) in lasting(np.flatnonzero(step).tolist() for step in steps):
            shown[first:stop, mark] += 1
            assert first == 0 or not steps[first - 1, mark]
        assert (shown == steps).all()

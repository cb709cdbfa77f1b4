"""Each experiment shows what its answer claims, and the pages take real files."""

import re

import numpy as np
import pytest

import nlpviz
from nlpviz.course.guides import guide
from nlpviz.draw.wire import to_json
from nlpviz.io.files import Upload
from nlpviz.pages.parser.game import LETTERS
from nlpviz.pages.parser.inputs import PUBLIC
from nlpviz.syntax.figures.configuration import with_steps
from nlpviz.syntax.trees import Tree

TOY = nlpviz.example("syntax/examples.conllu")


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


def is_forced(run):
    return any("Forced" in caption for caption in run.figures["decisions"].captions)


def test_moves_last_as_long_as_their_sentence(open_page):
    run = experiment(open_page, "parser", 1, moves="SS")
    assert is_forced(run.change({"model": "parser-linear"}))
    assert run.change({"view": "Your turn"}).figures["game"].figures[0].table["stack"] == ["ROOT", "I", "ate"]
    run = run.change({"text": "We like tea."})
    assert run.figures["game"].figures[0].table["stack"] == ["ROOT"] and not {"force", "moves"} & set(
        run.view
    )
    assert not is_forced(run.change({"view": None}))


@pytest.mark.parametrize(("text", "kept"), [("I ate fish.", True), ("We like tea.", False)])
def test_older_links_name_the_sentence_of_their_moves(open_page, text, kept):
    link = {"force": "3:RIGHT-ARC", "force_on": "I ate fish .", "moves": "SS", "moves_on": "I ate fish ."}
    run = open_page("parser", link | {"text": text})
    assert is_forced(run) == kept
    assert ("['SHIFT', 'SHIFT']" in run.change({"view": "Your turn"}).python) == kept


@pytest.mark.parametrize("page", ["parser", "levels"])
def test_the_chosen_sentence_lasts_as_long_as_its_text(open_page, page):
    run = open_page(page, {"text": "I ran. You sat.", "sentence": 2})
    assert run.view["sentence"] == "2" and "sentence" not in run.change({"text": "We sang. He left."}).view


def test_the_chosen_tree_lasts_as_long_as_its_file(open_page):
    first, second = (Upload("a.conllu", TOY.read_bytes() + end) for end in (b"", b"\n"))
    run = open_page("parser", {"sentence": 3}, files={"treebank": [first]})
    assert run.notes[0].startswith("Tree 3 ")
    assert run.change(files={"treebank": [second]}).notes[0].startswith("Tree 1 ")


def saved_trees(run):
    _, make = run.saved["parses.conllu"]
    return nlpviz.read_treebank(Upload("parses.conllu", make()))


@pytest.mark.parametrize(
    ("source", "place", "count"),
    [
        ({"text": "I ate fish."}, 0, 1),
        ({"text": "Why? We like tea. It's hot.", "sentence": 2}, 1, 3),
        ({"source": "toy", "sentence": 2}, 0, 1),
    ],
)
def test_the_saved_tree_is_the_one_on_screen(open_page, source, place, count):
    run = open_page("parser", source)
    own = saved_trees(run)[place]
    run = run.change({"force": "3:RIGHT-ARC"})
    saved, shown = saved_trees(run), run.figures["decisions"].frames.figures[1].table
    assert (len(saved), saved[place].heads, saved[place].labels) == (count, shown["head"], shown["label"])
    assert saved[place].heads != own.heads


def test_a_saved_treebank_sentence_keeps_its_name_and_spelling(open_page, data):
    gold = nlpviz.read_treebank(data(PUBLIC["french"]))
    number, tree = next((n, tree) for n, tree in enumerate(gold, 1) if tree.contractions)
    [saved] = saved_trees(open_page("parser", {"source": "french", "sentence": number}))
    assert (saved.name, saved.text, saved.contractions) == (tree.name, tree.text, tree.contractions)


def shown_by(program):
    """The figures that a view's Python draws, as JSON."""
    figures = []
    exec(
        program.replace("nlpviz.show(", "show("),
        {"show": lambda *a, **k: figures.append(nlpviz.plot(*a, **k))},
    )
    return list(map(to_json, figures))


def test_every_tab_uses_the_chosen_parser(open_page, data, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    french = nlpviz.train_parser(data(PUBLIC["french"]), steps=60)
    nlpviz.save(french, "french.safetensors")
    text = "Le chat mange la souris dans le jardin."
    [tree], [english] = (each.parse(nlpviz.split_sentences(text)) for each in (french, nlpviz.load("parser")))
    assert tree.heads != english.heads
    run = open_page("parser", {"view": "Train", "text": text}, files={"model-file": ["french.safetensors"]})
    right_moves = "".join(LETTERS[step.action] for step in nlpviz.transitions(tree))
    for view, key in (("Parser", "decisions"), ("Oracle", "oracle"), ("Your turn", ""), ("Ambiguity", "")):
        run = run.change({"view": view, "moves": right_moves})
        assert list(run.models) == ["yours, from the file french.safetensors"] and not run.errors
        assert shown_by(run.python) == list(run.drawn.values())
        assert not key or run.figures[key].frames.figures[1].table["head"] == tree.heads
    assert (
        run.change({"view": "Your turn"})
        .notes[0]
        .endswith("the parser's own stands in. ✓ Finished, with 9 of 9 heads right. ")
    )
    run = run.change({"view": None, "source": "french"}).change({"own-text": "L'homme n'aime pas."})
    assert list(arcs(run.figures["decisions"])) == ["L'", "homme", "n'", "aime", "pas", "."]
    assert "L'homme" in arcs(run.change({"words": "L'homme n' aime pas ."}).figures["decisions"])
    run = run.change({"view": "Treebank", "show": "parses", "source": "toy"})
    assert saved_trees(run) == french.parse(nlpviz.read_treebank(TOY))


def test_a_parser_trained_on_an_upload_serves_the_other_tabs(open_page):
    run = open_page("parser", {"view": "Train", "steps": 25}, files={"treebank": [TOY]}, press="train")
    assert "nlpviz.read_treebank('examples.conllu')" in run.python and not run.stale
    scores = [note for note in run.notes if note.startswith(("UAS", "LAS"))]
    run = run.change({"treebank": None, "source": "toy"})
    assert run.stale and set(scores) < set(run.notes)
    run = run.change({"view": "Oracle", "source": None, "text": "We like tea."})
    assert list(run.models) == ["yours, trained here"] and "nlpviz.train_parser(" in run.python


def test_long_inputs_are_not_spelt_out_twice(open_page):
    assert len(open_page("parser", {"text": "very " * 120 + "good"}).python) < 1000


def test_discourse_ties_the_last_sentence_to_the_first(open_page):
    text = "A cat sat. " + "A dog ran. " * 100 + "The cat left."
    run = open_page("levels", {"view": "Discourse", "text": text, "first": 3})
    topic, grid = (figure.data[0] for figure in run.figures["ties"].figures)
    assert topic.z.shape == (100, 100) and grid.z[grid.meta["rows"].index("cat")].tolist() == [0] * 99 + [1]
    assert len(run.saved["ties.csv"][1]().splitlines()) == 1 + 102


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
    assert run.errors[0].startswith("notes.txt is not CoNLL-U")


def test_saved_parses_keep_the_typed_spacing(open_page):
    assert [tree.text for tree in saved_trees(open_page("parser", {"text": "I don't.  Why?"}))] == [
        "I don't.",
        "Why?",
    ]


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


def test_a_file_with_no_heads_is_parsed(open_page):
    run = open_page("parser", files=conllu(("1", "I", "_"), ("2", "ran", "_")))
    assert arcs(run.figures["decisions"]) == {"I": (2, "nsubj"), "ran": (0, "root")}
    assert "the parser's own stands in" in run.change({"view": "Oracle"}).notes[-1]
    assert saved_trees(run.change({"view": "Treebank", "show": "parses"}))[0].heads == [2, 0]
    assert "needs sentences with heads" in run.change({"view": "Train"}).errors[0]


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
        for mark, (first, stop) in with_steps(np.flatnonzero(step).tolist() for step in steps):
            shown[first:stop, mark] += 1
            assert first == 0 or not steps[first - 1, mark]
        assert (shown == steps).all()


def test_a_treebank_with_no_counted_arc_has_no_mean_length(open_page, tmp_path):
    (path := tmp_path / "go.conllu").write_text("1\tGo\t_\tVERB\t_\t_\t0\troot\t_\t_\n\n", "utf-8")
    notes = open_page("parser", {"view": "Treebank"}, files={"treebank": [path]}).notes
    assert "Words: 1" in notes and not any("Mean arc length" in note for note in notes)

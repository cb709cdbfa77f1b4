import random

import numpy as np
import pytest

import nlpviz
from nlpviz import InputError
from nlpviz.io import models
from nlpviz.syntax.ambiguity import attach, catalan, readings
from nlpviz.syntax.context import PLACES, context
from nlpviz.syntax.evaluation import attachment_scores
from nlpviz.syntax.lemmas import Lemmatiser, learn_rules
from nlpviz.syntax.train import split, train_parser
from nlpviz.syntax.trees import Tree, flaw
from nlpviz.textbook.arc_standard import MOVES, Configuration, legal

NAMES = ["parser", "parser-feedforward", "parser-linear"]
WORDS = ["She", "put", "the", "book", "in", "the", "box", "on", "the", "table", "."]


@pytest.fixture(params=NAMES)
def parser(request):
    return nlpviz.load(request.param)


def is_tree(tree):
    return not flaw(tree.heads) and [label == "root" for label in tree.labels] == [h == 0 for h in tree.heads]


def test_a_plain_sentence(parser):
    [tree] = parser.parse([["The", "children", "fed", "the", "cats", "."]])
    assert (tree.heads, tree.labels) == ([2, 3, 0, 5, 3, 3], ["det", "nsubj", "root", "det", "obj", "punct"])
    assert tree.tags == ["DET", "NOUN", "VERB", "DET", "NOUN", "PUNCT"]
    assert (tree.lemmas[1], tree.lemmas[4], tree.features[4]) == ("child", "cat", "Number=Plur")


def test_any_words_give_a_tree(parser):
    rng, pool = random.Random(0), [*WORDS, "🙂", "我们", "שלום", "<b>", "", " ", "x" * 500]
    sentences = [rng.choices(pool, k=rng.randint(1, 40)) for _ in range(30)]
    assert all(map(is_tree, parser.parse(sentences)))
    assert parser.parse([]) == []
    assert [tree.heads for tree in parser.parse([[], ["a"], []])] == [[], [0], []]


def test_batches_steps_and_single_sentences_agree(parser):
    sentences = [WORDS, WORDS[:4], WORDS * 3]
    assert parser.parse(sentences) == [parser.decide(words).tree for words in sentences]


def test_batches_give_the_textbooks_trees_on_a_treebank(parser, data):
    gold = nlpviz.read_treebank(data("ud-english-ewt/en_ewt-ud-test.conllu.gz"))[::20]
    assert parser.parse(gold) == [parser.decide(tree).tree for tree in gold]


def test_an_evaluation_leaves_out_what_is_too_long():
    parser = nlpviz.load("parser")
    [tree], long = parser.parse([WORDS]), Tree(["a"] * 601, list(range(601)), ["dep"] * 601)
    found = parser.evaluate([long, tree])
    assert (found.numbers, found.accuracy.las) == ([2], 100)
    for trees, cause in (([long], "limit is 600"), ([], "no trees")):
        with pytest.raises(InputError, match=cause):
            parser.evaluate(trees)


def test_probabilities_sum_to_one_over_the_legal_moves(parser):
    decisions = parser.decide(WORDS)
    p = decisions.move_probabilities()
    assert p.sum(1) == pytest.approx(1, abs=1e-5)
    assert not p[~np.array([legal(decisions.after(i)) for i in range(len(decisions))])].any()
    assert [MOVES[i] for i in p.argmax(1)] == [step.action for step in decisions]


def test_any_legal_move_can_be_forced(parser):
    own = parser.decide(WORDS[:5])
    for i in range(len(own)):
        for move in (move for move, ok in zip(MOVES, legal(own.after(i)), strict=True) if ok):
            forced = parser.decide(WORDS[:5], {i + 1: move})
            assert (forced[:i], forced[i].action) == (own[:i], move)
            assert is_tree(forced.tree)


def test_mistakes_are_named():
    parser = nlpviz.load("parser")
    with pytest.raises(InputError, match="not a legal move at step 1"):
        parser.decide(WORDS, {1: "LEFT-ARC"})
    with pytest.raises(InputError, match="list of words"):
        parser.parse(["a whole string"])
    with pytest.raises(InputError, match="limit is 600"):
        parser.parse([["a"] * 601])


def test_the_linear_evidence_sums_to_the_log_odds():
    decisions = nlpviz.load("parser-linear").decide(WORDS)
    step, p = decisions[2], dict(zip(decisions.actions, decisions.probabilities[2], strict=True))
    rival = max(value for (move, _), value in p.items() if move != step.action)
    odds = np.log(p[step.action, step.label] / rival)
    assert sum(weight for _, weight in decisions.evidence[2]) == pytest.approx(odds, abs=1e-3)


def test_the_default_parser_reaches_its_card(data):
    gold = nlpviz.read_treebank(data("ud-english-ewt/en_ewt-ud-test.conllu.gz"))
    parsed = nlpviz.load("parser").parse([tree.words for tree in gold])
    assert all(map(is_tree, parsed))
    las = attachment_scores(parsed, gold).las
    assert las == pytest.approx(models.card("parser")["scores"]["LAS"], abs=0.05)
    assert las >= 84


def test_chen_and_mannings_places():
    arcs = ((3, 2, "a"), (5, 4, "a"), (5, 3, "a"), (5, 6, "a"))
    found = {
        p: w for p, w in zip(PLACES, context(Configuration((0, 1, 5), (7,), arcs)), strict=True) if w >= 0
    }
    assert found == {
        "s₁": 5,
        "s₂": 1,
        "s₃": 0,
        "b₁": 7,
        "lc₁(s₁)": 3,
        "lc₂(s₁)": 4,
        "rc₁(s₁)": 6,
        "lc₁(lc₁(s₁))": 2,
    }


def test_lemma_rules_carry_over_to_new_words():
    known = {"cats": "cat", "dogs": "dog", "pens": "pen", "flies": "fly", "spies": "spy", "mice": "mouse"}
    rules = learn_rules((word, "N", lemma) for word, lemma in known.items())
    lemma = Lemmatiser(rules).lemma
    assert [lemma(word, "N") for word in ("Owls", "ponies", "mice")] == ["owl", "pony", "mouse"]


def test_a_lemma_is_shared_between_tags_and_a_guess_is_checked():
    past = {"walked": "walk", "talked": "talk", "asked": "ask", "raced": "race", "faced": "face"}
    others = [("fed", "V Part", "feed"), ("bake", "V Inf", "bake"), ("loose", "V Typo=Yes", "lose")]
    rules = learn_rules([*((word, "V Past", lemma) for word, lemma in past.items()), *others])
    lemma = Lemmatiser(rules, words={"poke"}).lemma
    words = ("fed", "baked", "poked", "jumped", "loose")
    assert [lemma(word, "V Past") for word in words] == ["feed", "bake", "poke", "jump", "loose"]
    assert lemma("wed", "V Past") != "w"  # a guess is never one letter


def test_the_bundled_lemmas_of_short_and_irregular_verbs():
    parser = nlpviz.load("parser")
    right = {"fed": "feed", "led": "lead", "bled": "bleed", "went": "go", "was": "be", "sang": "sing"}
    right |= {"sing": "sing", "bring": "bring", "hoped": "hope", "hopped": "hop", "tied": "tie"}
    past = [tag for tag in parser.settings["tags"] if tag.startswith("VERB") and "Tense=Past" in tag]
    for tag in (tag for tag in past if "Typo" not in tag):
        assert {word: parser.lemmatiser.lemma(word, tag) for word in right} == right, tag
    texts = ("She fed the geese in the red bed", "They want to found a city")
    assert [" ".join(tree.lemmas) for tree in parser.parse([text.split() for text in texts])] == [
        "she feed the goose in the red bed",
        "they want to found a city",
    ]


def test_attachments_are_counted_by_the_catalan_numbers():
    counts = [len(set(attach([1, 2], range(3, 3 + n)))) for n in range(1, 7)]
    assert counts == [catalan(n) for n in range(2, 8)] == [2, 5, 14, 42, 132, 429]


def test_readings_are_distinct_projective_trees():
    parser = nlpviz.load("parser")
    found = readings(parser.parse([WORDS])[0], parser.log_probabilities)
    assert (found.sites, found.phrases) == ([2, 4], [7, 10])
    assert len({tuple(tree.heads) for tree in found.trees}) == 5
    assert all(is_tree(tree) and tree.is_projective for tree in found.trees)
    assert sum(found.shares) == pytest.approx(1) and found.shares == sorted(found.shares, reverse=True)
    with pytest.raises(InputError, match="no prepositional phrase"):
        readings(parser.parse([WORDS[:4]])[0], parser.log_probabilities)


def test_training_on_another_language_learns_and_saves(data, tmp_path):
    trees = nlpviz.read_treebank(data("ud-other/he_iahltwiki-ud-test.conllu.gz"))
    parser, gold = train_parser(trees, steps=60), split(trees)[1]
    parsed = parser.parse([tree.words for tree in gold])
    assert parser.held_out.accuracy == attachment_scores(parsed, gold)
    assert parser.held_out.accuracy.las > 40
    nlpviz.save(parser, tmp_path / "hebrew.safetensors")
    assert nlpviz.load(tmp_path / "hebrew.safetensors").parse([tree.words for tree in gold]) == parsed
    with pytest.raises(InputError, match="at least 10 different sentences"):
        train_parser(trees[:3])

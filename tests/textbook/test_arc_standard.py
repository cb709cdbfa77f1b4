"""Arc-standard and its oracle, against a second machine, exhaustive search and whole treebanks."""

import random
from functools import cache
from itertools import product

import pytest

from nlpviz import InputError, play_moves, read_treebank, transitions
from nlpviz.syntax.evaluation import attachment_scores, compare_parse, mistake
from nlpviz.syntax.trees import Tree, crossings, flaw
from nlpviz.textbook.arc_standard import MOVES, apply, initial, legal

FISH = Tree(["I", "ate", "fish"], [2, 0, 2], ["nsubj", "root", "obj"])


def tree_of(heads):
    return Tree([f"w{i}" for i in range(len(heads))], list(heads), ["dep"] * len(heads))


def every_tree(n):
    return [tree_of(heads) for heads in product(range(n + 1), repeat=n) if not flaw(list(heads))]


def replay(tree):
    """The arcs that the actions make, on a machine written apart from the project's."""
    stack, buffer, arcs = [0], list(range(1, len(tree) + 1)), []
    for step in transitions(tree):
        if step.action == "SHIFT":
            stack.append(buffer.pop(0))
        elif step.action == "SWAP":
            assert 0 < stack[-2] < stack[-1] and crossings(tree.heads)
            buffer.insert(0, stack.pop(-2))
        else:
            dependant = stack.pop(-2 if step.action == "LEFT-ARC" else -1)
            arcs.append((stack[-1], dependant, step.label))
        assert step[2:] == (tuple(stack), tuple(buffer), tuple(arcs))
    assert (stack, buffer) == ([0], [])
    return sorted(arcs, key=lambda arc: arc[1])


def test_the_textbook_example():
    assert [(step.action, step.label, step.stack) for step in transitions(FISH)] == [
        ("SHIFT", "", (0, 1)),
        ("SHIFT", "", (0, 1, 2)),
        ("LEFT-ARC", "nsubj", (0, 2)),
        ("SHIFT", "", (0, 2, 3)),
        ("RIGHT-ARC", "obj", (0, 2)),
        ("RIGHT-ARC", "root", (0,)),
    ]


def test_an_arc_over_the_root_is_non_projective():
    tree = tree_of([3, 0, 2])
    assert not tree.is_projective
    assert "SWAP" in [step.action for step in transitions(tree)]
    assert replay(tree) == tree.arcs
    assert transitions(tree, swap=False)[-1].stack == (0, 1, 2, 3)


def test_every_small_tree_is_rebuilt():
    trees = every_tree(5)
    assert len(trees) == 5**4  # Cayley's formula
    for tree in trees:
        assert replay(tree) == tree.arcs
        assert tree.is_projective == (not crossings(tree.heads))


def test_random_trees_are_rebuilt():
    rng = random.Random(0)
    for _ in range(200):
        order = rng.sample(range(1, (n := rng.randint(1, 30)) + 1), n)
        heads = {word: rng.choice(order[:i] or [0]) for i, word in enumerate(order)}
        tree = tree_of([heads[word] for word in sorted(heads)])
        assert replay(tree) == tree.arcs


@pytest.mark.parametrize(
    ("name", "sentences", "non_projective"),
    [
        ("ud-english-ewt/en_ewt-ud-train", 12544, 288),
        ("ud-english-ewt/en_ewt-ud-dev", 2001, 31),
        ("ud-english-ewt/en_ewt-ud-test", 2077, 26),
        ("ud-other/fr_gsd-ud-test", 416, 18),
        ("ud-other/he_iahltwiki-ud-test", 393, 14),
        ("ud-other/la_circse-ud-test", 832, 489),
        ("ud-other/zh_gsdsimp-ud-test", 500, 3),
    ],
)
def test_every_tree_of_the_treebanks_is_rebuilt(data, name, sentences, non_projective):
    trees = read_treebank(data(f"{name}.conllu.gz"))
    assert (len(trees), sum(not tree.is_projective for tree in trees)) == (sentences, non_projective)
    assert all(replay(tree) == tree.arcs for tree in trees)


@pytest.mark.parametrize(("heads", "cause"), [([2, 1, 0], "circle"), (range(601), "limit is 600")])
def test_what_cannot_be_derived_is_refused(heads, cause):
    with pytest.raises(InputError, match=cause):
        transitions(tree_of(heads))


def test_a_move_is_called_wrong_exactly_when_search_cannot_finish_the_tree():
    for gold in (tree for tree in every_tree(5) if tree.is_projective):

        @cache
        def reachable(c, gold=gold):
            if any(gold.heads[d - 1] != h for h, d, _ in c.arcs):
                return False
            outcomes = {
                move: reachable(apply(c, move)) for move, ok in zip(MOVES[:3], legal(c), strict=False) if ok
            }
            if any(outcomes.values()):
                assert outcomes == {move: mistake(gold, c, move) is None for move in outcomes}
            return c.is_final or any(outcomes.values())

        assert reachable(initial(5))


def test_scores_follow_conll_2018():
    gold = Tree(list("abcd"), [2, 0, 2, 2], ["nmod:poss", "root", "obj", "punct"])
    parsed = Tree(list("abcd"), [2, 0, 2, 3], ["nmod", "root", "iobj", "punct"])
    scores = attachment_scores([parsed], [gold])
    assert (scores.uas, scores.las) == (75, 50)
    comparison = compare_parse(transitions(parsed), gold)
    assert (comparison.wrong_heads, comparison.wrong_labels, comparison.first_wrong_step) == ({4}, {3}, 5)
    with pytest.raises(InputError, match="same words"):
        attachment_scores([FISH], [gold])


def test_the_game_accepts_any_right_order_and_explains_a_wrong_one():
    late = play_moves(FISH, ["SHIFT", "SHIFT", "SHIFT", "RIGHT-ARC"])
    assert (late.first_mistake, late.hint) == (None, "LEFT-ARC")
    wrong = play_moves(FISH, ["SHIFT", "SHIFT", "RIGHT-ARC"])
    assert wrong.first_mistake == (3, "The head of “ate” is ROOT, not “I”.")
    assert (wrong.wrong, wrong.hint) == ({2}, None)
    assert play_moves(FISH, ["SHIFT", "LEFT-ARC", "SHIFT"]).moves == ["SHIFT"]


@pytest.mark.parametrize(
    ("settings", "key"),
    [({}, "decisions"), ({"view": "Oracle"}, "oracle"), ({"view": "Your turn", "moves": "SSL"}, "game")],
)
def test_the_tabs_run_the_textbooks_moves(open_page, monkeypatch, settings, key):
    def with_arcs_reversed(c, move, label=""):
        return apply(c, "RIGHT-ARC" if move == "LEFT-ARC" else move, label)

    before = open_page("parser", settings | {"text": "We like tea."}).drawn[key]
    monkeypatch.setattr("nlpviz.textbook.arc_standard.apply", with_arcs_reversed)
    assert open_page("parser", settings | {"text": "We like tea."}).drawn[key] != before


def test_the_oracle_tab_runs_the_textbooks_oracle(open_page, monkeypatch):
    settings = {"view": "Oracle", "text": "A letter arrived today about the rent."}
    assert open_page("parser", settings).figures["oracle"].captions[-1].startswith("Done")
    monkeypatch.setattr("nlpviz.textbook.oracle.projective_order", lambda heads: list(range(len(heads) + 1)))
    assert open_page("parser", settings).figures["oracle"].captions[-1].startswith("Stuck")

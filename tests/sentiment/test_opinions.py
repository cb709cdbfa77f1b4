import numpy as np
import pytest
from seqeval.metrics import precision_score, recall_score

import nlpviz
from nlpviz.sentiment.spans import TAGS, agreement, to_spans, to_tags
from nlpviz.sentiment.tagger import SHAPES
from nlpviz.sentiment.traces import Span
from nlpviz.sentiment.treebank import opinion_spans, parse_tree, read_trees


@pytest.mark.parametrize(
    ("tree", "spans"),
    [
        ("(4 (2 a) (4 (3 lovely) (2 film)))", [(1, 2, True)]),
        ("(1 (2 It) (1 (2 is) (1 (2 not) (3 good))))", [(2, 4, False)]),
        ("(4 (3 (3 funny) (2 and)) (3 moving))", [(0, 3, True)]),
        ("(2 (1 -LRB-) (3 well-made))", [(1, 4, True)]),
    ],
)
def test_spans_from_ratings(tree, spans):
    assert opinion_spans(parse_tree(tree)) == spans


def test_every_dev_sentence_reads_and_its_spans_survive_tagging(data):
    data("sst/trainDevTestTrees_PTB.zip")
    trees = read_trees("dev")
    assert (len(trees), sum(tree.polarity != 0 for tree in trees)) == (1101, 872)
    for tree in trees:
        assert to_spans(to_tags(opinion_spans(tree), len(tree.tokens))) == opinion_spans(tree)


def test_exact_agreement_equals_seqeval():
    found, true = np.random.default_rng(0).integers(5, size=(2, 40, 12))
    ours = agreement(list(map(to_spans, found)), list(map(to_spans, true)), exact=True)
    names = [np.array(TAGS)[tags].tolist() for tags in (true, found)]
    assert ours == pytest.approx((precision_score(*names), recall_score(*names)))


def test_overlap_earns_its_share_only_with_the_right_polarity():
    true = [[Span(0, 4, True)]]
    assert agreement([[Span(3, 5, True)]], true, exact=False) == (0.5, 0.25)
    assert agreement([[Span(0, 4, False)]], true, exact=False).f1 == 0


@pytest.mark.parametrize("shape", SHAPES)
def test_each_bundled_tagger_finds_both_polarities(shape):
    trace = nlpviz.load("opinions").opinions("The acting is wonderful. The plot is dull.", shape)
    assert [(trace.tokens[span.end - 1], span.positive) for span in trace.spans] == [
        ("wonderful", True),
        ("dull", False),
    ]


def test_one_direction_cannot_see_ahead():
    a, b = nlpviz.load("opinions").probabilities([["far", "from", "good"], ["far", "from", "home"]])
    assert (np.abs(a[:2] - b[:2]).max((0, 2)) > 1e-5).tolist() == [False, False, True, True]

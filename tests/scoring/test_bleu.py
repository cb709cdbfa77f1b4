import csv

import numpy as np
import pytest
import sacrebleu
from hypothesis import given, settings
from hypothesis import strategies as st

from nlpviz.core.errors import InputError
from nlpviz.io.reader import read_segments
from nlpviz.scoring import ngram_counts
from nlpviz.scoring.bleu import SMOOTHINGS, bleu
from nlpviz.scoring.breakdown import sentence_bleu
from nlpviz.scoring.chrf import chrf
from nlpviz.scoring.tokens import TOKENISERS, suitable_tokeniser

S = "we walk to the lake"
PIECES = [
    "a ",
    "b ",
    "A ",
    "the ",
    " ",
    ".",
    ",",
    "3",
    "-",
    "\n",
    "&amp;",
    "<skipped>",
    "'s",
    "湖",
    "é",
    "\xa0",
    "🙂",
]
segments = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
test_sets = st.integers(2, 4).flatmap(
    lambda texts: st.lists(st.tuples(*[segments] * texts), min_size=1, max_size=4)
)


@pytest.mark.parametrize(
    ("hypotheses", "reference", "score"),
    [
        ([S, ""], [S, S], 36.79),
        ([S, "oh well"], [S, ""], 86.94),
        (["good morning"], ["good morning"], 0),
        (["我们明天去湖边散步"], ["我们今天去湖边散步"], 66.06),
        ([""], [""], 0),
    ],
)
def test_awkward_inputs(hypotheses, reference, score):
    assert bleu(hypotheses, [reference]).score == pytest.approx(score, abs=0.005)


def test_a_short_sentence_scores_100_alone_and_0_as_a_corpus():
    breakdown = sentence_bleu("good morning", ["good morning"])
    assert (breakdown.sentence.score, breakdown.corpus.score) == (100, 0)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([S, S], [[S]]), "has 2 and reference 1 has 1"),
        (([S], [S]), "list of segments"),
        (([], [[]]), "no segments"),
        (([S], []), "one reference"),
        (([S], [[S]], "moses"), "no tokeniser"),
    ],
)
def test_refusals(arguments, message):
    with pytest.raises(InputError, match=message):
        bleu(*arguments)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The sign on the old gate read 北京 in red.", "13a"),
        ("我们用 Python 写代码", "zh"),
        ("明日は湖まで歩きます", "char"),
        ("เราเดินไปที่ทะเลสาบ", "char"),
        ("우리는 호수까지 걷는다", "13a"),
    ],
)
def test_the_tokeniser_suits_the_script(text, name):
    assert suitable_tokeniser([text]) == name


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    test_sets,
    st.sampled_from(TOKENISERS),
    st.booleans(),
    st.integers(1, 5),
    st.sampled_from(list(SMOOTHINGS)),
)
def test_equals_sacrebleu(rows, tokenize, lowercase, order, smoothing):
    hypotheses, *references = map(list, zip(*rows, strict=True))
    ours = {"lowercase": lowercase, "order": order, "smoothing": smoothing}
    theirs = {
        "lowercase": lowercase,
        "max_ngram_order": order,
        "smooth_method": smoothing,
        "tokenize": tokenize,
    }
    metric = sacrebleu.BLEU(**theirs)
    expected, found = (
        metric.corpus_score(hypotheses, references),
        bleu(hypotheses, references, tokenize, **ours),
    )
    assert [found.score, found.brevity_penalty, *found.precisions] == pytest.approx(
        [expected.score, expected.bp, *expected.precisions]
    )
    assert found.signature == str(metric.get_signature())

    hypothesis, *wanted = rows[0]
    breakdown = sentence_bleu(hypothesis, wanted, tokenize, **ours)
    expected = sacrebleu.BLEU(**theirs, effective_order=True).sentence_score(hypothesis, wanted)
    assert breakdown.sentence.score == pytest.approx(expected.score)
    marked = [ngram.order - 1 for ngram in breakdown.ngrams if ngram.verdict == "matched"]
    assert tuple(np.bincount(marked, minlength=order)) == breakdown.sentence.matches

    expected = sacrebleu.CHRF(lowercase=lowercase).corpus_score(hypotheses, references)
    assert chrf(hypotheses, references, lowercase=lowercase).score == pytest.approx(expected.score)


def test_the_papers_example_of_clipping():
    breakdown = sentence_bleu(
        "the the the the the the the", ["the cat is on the mat", "there is a cat on the mat"]
    )
    assert [ngram.verdict for ngram in breakdown.ngrams[:8]] == ["matched"] * 2 + ["clipped"] * 5 + ["missed"]
    assert breakdown.sentence.precisions[0] == pytest.approx(100 * 2 / 7)


def test_blocks_do_not_change_the_counts(monkeypatch):
    texts = [S, "", "the lake the lake", "", "we walk"] * 3, [[S] * 15]
    whole = bleu(*texts)
    monkeypatch.setattr(ngram_counts, "BLOCK", 4)
    assert bleu(*texts) == whole


@pytest.mark.parametrize(
    ("pair", "ending", "systems"),
    [
        ("de-en", "en", ["LT22", "Lan-Bridge", "Online-W"]),
        ("en-de", "de.gz", ["Online-W", "OpenNMT"]),
        ("en-zh", "zh", ["Online-G", "Online-W"]),
    ],
)
def test_equals_the_wmt22_organisers(data, pair, ending, systems):
    with data("wmt22/automatic-scores.tsv").open(encoding="utf-8") as file:
        official = {(r[0], r[1], r[4]): r[5] for r in csv.reader(file, delimiter="\t")}
    A, B, *outputs = (
        read_segments(data(f"wmt22/generaltest2022.{pair}.{name}.{ending}"))
        for name in ["ref.A", "ref.B", *(f"hyp.{system}" for system in systems)]
    )
    for system, output in zip(systems, outputs, strict=True):
        for metric, references in (("bleu-A", [A]), ("bleu-B", [B]), ("bleu-all", [A, B])):
            expected = float(official[pair, system, metric])
            assert bleu(output, references).score == pytest.approx(expected, abs=5e-5)
    # In Chinese, today's sacreBLEU is 0.0005 from the organisers' chrF too.
    expected = float(official[pair, system, "chrf-all"])
    assert chrf(output, [A, B]).score == pytest.approx(expected, abs=1e-3)

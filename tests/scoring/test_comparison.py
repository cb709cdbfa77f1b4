import random

import pytest
import sacrebleu
from sacrebleu.significance import PairedTest

import nlpviz
from nlpviz.scoring import bootstrap
from nlpviz.scoring.comparison import bleu_by_length, compare_systems, contrast_ngrams, word_accuracy


@pytest.fixture(scope="module")
def texts():
    generator = random.Random(0)
    reference = [generator.choices("abcdefgh", k=generator.randint(3, 14)) for _ in range(61)]

    def noisy(rate):
        return [" ".join("x" if generator.random() < rate else word for word in line) for line in reference]

    return {"one": noisy(0.2), "two": noisy(0.22), "three": noisy(0.4)}, [noisy(0)]


def test_the_bootstrap_equals_sacrebleus(texts, monkeypatch):
    systems, references = texts
    monkeypatch.setattr(bootstrap, "DRAWS_AT_ONCE", 1000)
    ours = compare_systems(systems, references, resamples=200).bootstrap
    theirs = PairedTest(list(systems.items()), {"BLEU": sacrebleu.BLEU()}, references, "bs", 200)()[1]["BLEU"]
    for k, expected in enumerate(theirs):
        found = ours.scores[k], ours.samples[:, k].mean(), (ours.high[k] - ours.low[k]) / 2
        assert found == pytest.approx((expected.score, expected.mean, expected.ci), abs=1e-4)
        assert ours.p_values[0, k] == pytest.approx(expected.p_value or 1)


def test_identical_systems_do_not_differ_significantly(texts):
    systems, references = texts
    assert (
        compare_systems({"a": systems["one"], "b": systems["one"]}, references).bootstrap.p_values[0, 1] == 1
    )


def test_bleu_by_length_scores_each_range_as_a_corpus(texts):
    systems, (reference,) = texts
    found = bleu_by_length(compare_systems(systems, [reference]))
    chosen = [(h, r) for h, r in zip(systems["two"], reference, strict=True) if 5 <= len(r.split()) < 10]
    hypotheses, wanted = zip(*chosen, strict=True)
    assert found.ranges == ("0–4", "5–9", "10–14")
    assert found.segments[1] == len(chosen)
    assert found.scores[1, 1] == pytest.approx(sacrebleu.corpus_bleu(hypotheses, [wanted]).score)


def test_word_accuracy_by_hand():
    found = word_accuracy(compare_systems({"s": ["a a a z", "c"]}, [["a b a", "c d"]]))
    assert found.ranges == ("1", "2")  # b, c and d once; a twice
    assert found.recall[:, 0] == pytest.approx([100 / 3, 100])
    assert found.precision[:, 0] == pytest.approx([100, 200 / 3])


def test_contrast_finds_what_only_one_system_gets():
    systems = {"s": ["a b x", "a b", "c d"], "t": ["x b c", "a x", "c d"]}
    found = contrast_ngrams(compare_systems(systems, [["a b c", "a b", "c d"]]), "s", "t")
    assert (found.ngrams, found.matches.tolist()) == (("a b", "b c"), [[2, 0], [0, 1]])


def test_analyses_of_empty_texts_are_empty():
    comparison = compare_systems({"s": [""], "t": [""]}, [[""]])
    assert word_accuracy(comparison).ranges == contrast_ngrams(comparison, "s", "t").ngrams == ()


def test_a_perfect_range_of_short_segments_scores_100():
    lines = ["good morning", "we walk to the lake"]
    assert (
        nlpviz.bleu_by_length(nlpviz.compare_systems({"a": lines}, [lines])).scores.round().tolist()
        == [[100]] * 2
    )


def test_a_gap_is_called_significant_only_on_enough_segments():
    def verdict(good, bad):
        references = [f"we walk to lake {i}" for i in range(good + bad)]
        worse = [*references[:good], *["we run"] * bad]
        return nlpviz.compare_systems({"a": references, "b": worse}, [references]).bootstrap.verdict(1, 0)

    assert verdict(0, 1) == "Weak test: only 1 segment"
    assert verdict(39, 1) == "The gap may be chance"
    assert verdict(20, 20) == "Significantly worse"


@pytest.mark.parametrize(("repeats", "is_weak"), [(1, True), (20, False)])
def test_a_lead_that_chance_would_give_is_weak(repeats, is_weak):
    comparison = nlpviz.compare_systems(
        {"a": ["we walk"] * repeats, "b": ["we run"] * repeats}, [["we walk"] * repeats]
    )
    assert nlpviz.contrast_ngrams(comparison, "a", "b").is_weak == is_weak


def test_a_search_finds_whole_words_and_a_list_goes_on_from_any_place():
    lines = ["The sea there is cold.", "It is a theory.", "Is it A THE, or not?", "Walking."]
    comparison = nlpviz.compare_systems({"a": lines}, [lines])

    def found(**options):
        return comparison.segments("a", "a", sort="file", **options).segments.tolist()

    assert (found(containing="a the"), found(containing="the ,"), found(containing="walk")) == ([2], [2], [3])
    assert found(start=1, top=2) == [1, 2]
    assert comparison.columns()["BLEU: a"].tolist() == [100] * 4


def test_listed_scores_all_have_one_decimal():
    comparison = compare_systems({"a": ["it is a cat"], "b": ["it is a dog"]}, [["it is a cat"]], resamples=1)
    assert nlpviz.plot(comparison.segments("a", "b")).formats == {"BLEU: a": "%.1f", "BLEU: b": "%.1f"}

"""Training on pairs that a student would try, and the words that go with the results."""

from dataclasses import replace
from itertools import product

import pytest

import nlpviz
from nlpviz.core.progress import Cancelled
from nlpviz.text.subwords import choices_after, in_a_row

FRENCH = ["chat", "chien", "rouge", "bleu", "petit", "grand"]


def train(pairs, steps=1):
    return nlpviz.train_translator(pairs, steps=steps, units=32, attention="additive")


def test_a_target_may_be_far_longer_than_its_source(tmp_path):
    trained = train([(str(n), "x" * 40 + str(n)) for n in range(10, 40)])
    assert "".join(trained.example.target[:-1]) in dict(trained.held_out).values()
    nlpviz.save(trained.model, path := tmp_path / "mine.safetensors")
    assert nlpviz.load(path).output_limit([4, 5, 2]) > 42


def test_any_target_of_a_source_is_right_however_its_spaces_and_apostrophes_are_typed():
    trained = train([(f"{x} {y}", f"it’s {x}\u00a0{mark}") for x, y, mark in product(FRENCH, FRENCH, ".!")])
    (a, _), (b, _), _ = trained.held_out
    outputs = [f"it's {a.split()[0]} .", f"it's {b.split()[0]} !", "it's"]
    assert replace(trained, outputs=outputs).right == [True, True, False]


def test_sentences_go_in_subwords_when_their_targets_have_no_spaces():
    pairs = [(" ".join([x, y] * 10), "猫狗" * 5) for x, y in product(FRENCH, FRENCH)]
    note = train([*pairs, ("chat", "猫" * 90)]).note
    assert "33 of the 37 pairs, as subwords to characters" in note and "80 pieces a side: 1." in note


def test_few_pairs_and_overfitting_are_named():
    trained = train(nlpviz.toy_pairs())
    rising, falling = ({"held-out loss": [(10, 3.0), (20, 2.0), (30, last)]} for last in (4.0, 1.0))
    assert "weak evidence" in trained.verdict and "after step 20" in replace(trained, curves=rising).verdict
    assert "overfitting" not in replace(trained, curves=falling).verdict


def test_a_change_that_lowered_bleu_is_not_called_an_improvement():
    ablations = nlpviz.load("translator-ablations")
    variants = tuple(
        v._replace(bleu=bleu) for v, bleu in zip(ablations.variants, (10, 15, 12, 12.5), strict=False)
    )
    assert replace(ablations, variants=variants).verdict == (
        "Helped: separate weights (+5.0). Hurt: summary at every step (−3.0). "
        "Too weak to tell from one run: reversed source (+0.5)."
    )


def test_a_piece_after_a_hyphen_continues_no_word():
    assert nlpviz.trace_translation("Peux-tu venir ?").source[:3] == ("Peux", "-", "tu")
    assert in_a_row(["·a", "l'", "·eau", "(", "·b", "·c"]) == ("a", "l'", "·eau", "(", "b", "·c")
    assert choices_after("-", ["·law", "law", "the"]) == ("law", "␣law", "the")


def test_a_translation_can_be_cancelled_inside_a_batch():
    notes = []

    def report(progress):
        notes.append(progress.note)
        if notes.count("Translating") == 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        nlpviz.load("translator").translate(["Il pleut depuis hier."], report=report)

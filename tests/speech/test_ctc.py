import numpy as np
import pytest
import torch
from nltk import edit_distance

from nlpviz import InputError, align, listen, load, plot, uniform_posteriors, word_errors
from nlpviz.speech import WAV2VEC2, ctc, examples, posteriors
from nlpviz.speech.posteriors import Posteriors
from nlpviz.speech.traces import Audio, Span


def test_a_double_letter_needs_a_blank():
    with pytest.raises(InputError, match="needs three frames"):
        align(uniform_posteriors("aa", 2), "aa")
    assert align(uniform_posteriors("aa", 3), "aa").loss == pytest.approx(2.079, abs=1e-3)


def test_words_are_timed_by_their_letters():
    y = np.full((9, 4), 0.01)
    y[range(9), ["_ ab".index(symbol) for symbol in "_aa_b _b_"]] = 0.97
    words = align(Posteriors(np.log(y), tuple("_ ab"), 0.5, start=10), "ab b").words
    assert [(word.text, word.start, word.end) for word in words] == [("ab", 10.5, 13), ("b", 13.5, 14)]


@pytest.mark.parametrize("seed", range(20))
def test_word_errors_equal_nltk_s_edit_distance(seed):
    rng = np.random.default_rng(seed)
    said, heard = (rng.choice(list("abc"), rng.integers(low, 12)).tolist() for low in (1, 0))
    errors = word_errors(" ".join(said), " ".join(heard))
    assert errors.rate == edit_distance(said, heard) / len(said)
    assert [edit.heard for edit in errors.edits if edit.heard] == heard
    assert [edit.reference for edit in errors.edits if edit.reference] == said


def test_case_accents_and_punctuation_are_no_errors():
    assert word_errors("It’s a Café, “isn't” it?", "it's a cafe isn't it").rate == 0


def test_the_bundled_model_spells_the_example():
    assert load("digits").listen(examples.clip("digits")).greedy().strip() == examples.TRANSCRIPTS["digits"]


def test_a_stretch_keeps_its_place_in_the_clip():
    audio = examples.clip("digits")
    last = align(load("digits").listen(audio)).words[-1]
    (word,) = align(load("digits").listen(audio, start=last.start - 0.15)).words
    assert (word.text, word.start) == ("five", pytest.approx(last.start, abs=0.1))


def test_a_long_beam_says_what_it_leaves_out_and_shows_where_its_prefixes_differ():
    y = np.full((150, 4), 1e-9)
    y[np.arange(150), np.arange(150) % 2 + 1] = 1  # abab…
    y[10] = 0.001, 0.6, 1e-9, 0.4  # a or c
    stepper = plot(Posteriors(np.log(y), tuple("_abc"), 0.02).decode(beam=2))
    assert len(stepper.captions) == 120 and "from 2.39 s on are left out" in stepper.captions[-1]
    assert "…babababcbabababa…" in stepper.frames.body


def test_the_beam_s_table_has_every_prefix():
    table = plot(uniform_posteriors("abc", 4).decode(beam=16)).frames.table
    assert table["frame"].count(4) == 16


def test_the_names_of_close_words_stand_on_two_lines():
    words = [Span("good", 0, 0.28, 1), Span("morning", 0.3, 0.8, 1), Span("class", 5, 6, 1)]
    figure = plot(uniform_posteriors("a", 9), words=words)
    assert [name.yshift for name in figure.layout.annotations] == [0, 17, 0]


@pytest.fixture(scope="module")
def many_digits():
    """The example 25 times over, which takes more than a minute."""
    return load("digits").listen(Audio(np.tile(examples.clip("digits").samples, 25), 16_000))


def test_a_word_that_is_heard_correctly_is_nearly_certain():
    whole = align(load("digits").listen(examples.clip("digits")), "Three, one, four, one, five.")
    assert whole.loss < 1
    assert [whole.of_word(i).loss < 0.4 for i in range(5)] == [True] * 5


@pytest.mark.parametrize(
    ("left_out", "added"),
    [(0, ""), (20, ""), (0, "nine " * 6)],
    ids=["right", "words left out", "words added"],
)
def test_a_band_gives_the_whole_lattice_s_loss_and_times(many_digits, monkeypatch, left_out, added):
    words = examples.TRANSCRIPTS["digits"].split() * 25
    text = " ".join([*words[:60], added, *words[60 + left_out :]])
    whole = align(many_digits, text)
    monkeypatch.setattr(ctc, "MAX_CELLS", 0)
    monkeypatch.setattr(ctc, "QUICK_CELLS", 0)
    monkeypatch.setattr(ctc, "BAND", 600)
    band = align(many_digits, text)
    log_y, letters = (
        torch.from_numpy(many_digits.log_probabilities).double(),
        torch.from_numpy(band.states[1::2]),
    )
    expected = torch.nn.functional.ctc_loss(log_y, letters, [len(log_y)], [len(letters)], reduction="sum")
    assert band.loss == pytest.approx(float(expected), rel=1e-3)
    assert band.best_log_probability == pytest.approx(whole.best_log_probability, rel=1e-3)
    if not left_out:  # of equal words, any may be the ones left out
        assert band.words == whole.words


def test_the_beam_starts_afresh_between_words(many_digits, monkeypatch):
    in_parts = many_digits.decode(beam=4)
    monkeypatch.setattr(posteriors, "SEARCH_FRAMES", 10**6)
    assert in_parts.restarts and in_parts.texts == many_digits.decode(beam=4).texts
    assert set(in_parts.every_step()["frame"]) == set(range(1, len(many_digits.seconds) + 1))


def test_the_loss_does_not_depend_on_the_number_of_threads(hub_model):
    hub_model(WAV2VEC2)
    usual, losses = torch.get_num_threads(), []
    try:
        for threads in (1, 2):
            torch.set_num_threads(threads)
            losses.append(align(listen(examples.clip("sentence").between(0, 2)), "a brittle fellow").loss)
    finally:
        torch.set_num_threads(usual)
    assert losses[0] == pytest.approx(losses[1], rel=1e-4)

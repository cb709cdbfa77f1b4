import itertools
import math
from collections import defaultdict

import numpy as np
import pytest
import torch
from nltk import edit_distance

from nlpviz import InputError, load
from nlpviz.speech import ctc, examples
from nlpviz.speech.ctc_decoding import greedy, prefix_beam
from nlpviz.speech.traces import Posteriors
from nlpviz.speech.word_errors import word_errors


def random_posteriors(frames, symbols, seed):
    y = np.random.default_rng(seed).dirichlet(np.ones(len(symbols)), frames)
    return Posteriors(np.log(y), tuple(symbols), 0.02)


def every_path(posteriors):
    """Text -> the probability of each path that collapses to it."""
    log_y, paths = posteriors.log_probabilities, defaultdict(list)
    for path in itertools.product(range(log_y.shape[1]), repeat=len(log_y)):
        text = ctc.collapse([posteriors.symbols[k] for k in path])
        paths[text].append(math.exp(log_y[range(len(path)), path].sum()))
    return paths


@pytest.mark.parametrize("seed", range(20))
def test_the_loss_equals_pytorch_s(seed):
    rng = np.random.default_rng(seed)
    letters = rng.integers(1, 4, rng.integers(1, 12))
    posteriors = random_posteriors(rng.integers(24, 300), "_abc", seed)
    log_y = torch.tensor(posteriors.log_probabilities)
    expected = torch.nn.functional.ctc_loss(
        log_y, torch.tensor(letters), (len(log_y),), (len(letters),), reduction="sum"
    )
    assert ctc.align(posteriors, "".join("_abc"[k] for k in letters)).loss == pytest.approx(expected.item())


def test_loss_count_and_best_path_equal_listing_every_path():
    posteriors = random_posteriors(6, "_ab", 0)
    for text, paths in every_path(posteriors).items():
        lattice = ctc.align(posteriors, text)
        best = lattice.states[lattice.best_path]
        assert lattice.alignments == len(paths)
        assert math.exp(-lattice.loss) == pytest.approx(sum(paths))
        assert math.exp(posteriors.log_probabilities[range(6), best].sum()) == pytest.approx(max(paths))
        assert ctc.collapse(["_ab"[k] for k in best]) == text


def test_a_double_letter_needs_a_blank():
    with pytest.raises(InputError, match="needs three frames"):
        ctc.align(ctc.uniform("aa", 2), "aa")
    assert ctc.align(ctc.uniform("aa", 3), "aa").loss == pytest.approx(2.079, abs=1e-3)


def test_a_wide_beam_gives_every_text_its_exact_probability():
    posteriors = random_posteriors(6, "_ab", 1)
    found = {p.text: math.exp(p.log_probability) for p in prefix_beam(posteriors, beam=999, prune=0)[-1]}
    assert found == pytest.approx({text: sum(paths) for text, paths in every_path(posteriors).items()})


def test_the_beam_finds_a_text_that_greedy_decoding_misses():
    posteriors = Posteriors(np.log([[0.6, 0.4], [0.6, 0.4]]), ("_", "a"), 1)
    assert (greedy(posteriors), prefix_beam(posteriors)[-1][0].text) == ("", "a")


def test_words_are_timed_by_their_letters():
    y = np.full((9, 4), 0.01)
    y[range(9), ["_ ab".index(symbol) for symbol in "_aa_b _b_"]] = 0.97
    words = ctc.align(Posteriors(np.log(y), tuple("_ ab"), 0.5, start=10), "ab b").words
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
    assert greedy(load("digits").listen(examples.clip("digits"))).strip() == examples.TRANSCRIPTS["digits"]

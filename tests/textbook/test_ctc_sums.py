import itertools
import math
from collections import defaultdict

import numpy as np
import pytest
import torch

from nlpviz import align
from nlpviz.speech.posteriors import Posteriors
from nlpviz.textbook import ctc, ctc_decoding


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
    assert align(posteriors, "".join("_abc"[k] for k in letters)).loss == pytest.approx(expected.item())


def test_loss_count_and_best_path_equal_listing_every_path():
    posteriors = random_posteriors(6, "_ab", 0)
    for text, paths in every_path(posteriors).items():
        lattice = align(posteriors, text)
        best = lattice.states[lattice.best_path]
        assert lattice.alignments == len(paths)
        assert math.exp(-lattice.loss) == pytest.approx(sum(paths))
        assert math.exp(posteriors.log_probabilities[range(6), best].sum()) == pytest.approx(max(paths))
        assert ctc.collapse(["_ab"[k] for k in best]) == text


def test_a_wide_beam_gives_every_text_its_exact_probability():
    posteriors = random_posteriors(6, "_ab", 1)
    *_, last = ctc_decoding.prefix_beam_search(posteriors.log_probabilities, "_ab", 999, prune=0)
    found = {p.text: math.exp(p.ending_in_blank) + math.exp(p.ending_in_letter) for p in last}
    assert found == pytest.approx({text: sum(paths) for text, paths in every_path(posteriors).items()})


def test_the_beam_finds_a_text_that_greedy_decoding_misses():
    posteriors = Posteriors(np.log([[0.6, 0.4], [0.6, 0.4]]), ("_", "a"), 1)
    assert posteriors.decode().texts == {"greedy": "", "beam": "a"}


@pytest.mark.parametrize("target", ["a", "abba", "cabac"])
def test_the_backward_sum_gives_pytorch_s_gradient(target):
    """The loss's gradient by a frame's logits is y less the share of p that passes through each symbol."""
    posteriors = random_posteriors(20, "_abc", 0)
    lattice, logits = (
        align(posteriors, target),
        torch.tensor(posteriors.log_probabilities, requires_grad=True),
    )
    letters = torch.tensor(lattice.states[1::2])
    torch.nn.functional.ctc_loss(
        logits.log_softmax(-1), letters, (20,), (len(target),), reduction="sum"
    ).backward()
    by_symbol = lattice.occupancy() @ np.eye(4)[lattice.states]
    np.testing.assert_allclose(np.exp(posteriors.log_probabilities) - by_symbol, logits.grad, atol=1e-9)


def test_the_views_follow_the_textbook(open_page, monkeypatch):
    def notes(view, **settings):
        return open_page("ctc", {"view": view, **settings}).notes

    assert "Loss, −ln p: 2.079" in notes("Lattice", target="aa", length=3)
    beams = open_page("ctc", {"view": "Decoding"}).drawn["beam"]

    forward = ctc.forward
    monkeypatch.setattr(ctc, "forward", lambda log_y, *more, **add: forward(2 * log_y, *more, **add))
    assert "Loss, −ln p: 2.079" not in notes("Lattice", target="aa", length=3)
    monkeypatch.setattr(ctc, "collapse", lambda path: path.replace("_", ""))
    assert "Collapses to: hhelllloo" in notes("The blank", path="hh_ell_lloo")
    monkeypatch.setattr(ctc_decoding, "ln", lambda p: math.log(p + 0.5))
    assert open_page("ctc", {"view": "Decoding"}).drawn["beam"] != beams

import re

import numpy as np
import pytest
import torch

import nlpviz
from nlpviz.core.errors import InputError
from nlpviz.textbook import unrolled_network as textbook

TEXT = "the keys to the old cabinet are on the table"


def by_autograd(trace, k):
    """Each step gets a copy of W of its own, so that autograd gives each term. A cut is `detach`."""
    E, W, U = (torch.tensor(w, requires_grad=True) for w in trace.weights)
    ids = torch.tensor([trace.vocabulary.index(token) for token in trace.tokens])
    copies, h, J = [W.clone() for _ in ids[1:]], torch.zeros(len(W)).double(), 0
    for t, copy in enumerate(copies, 1):
        h = torch.tanh(copy @ h + E[ids[t - 1]])
        if t >= trace.first_scored:
            J = J + torch.nn.functional.cross_entropy(U @ h, ids[t])
        h = h.detach() if k and t % k == 0 else h
    dE, dW, dU, *terms = torch.autograd.grad(J, [E, W, U, *copies], materialize_grads=True)
    return J.item(), (dE.numpy(), dW.numpy(), dU.numpy()), torch.stack(terms).numpy()


@pytest.mark.parametrize("k", [None, 1, 2, 4, 7, 9, 50])
@pytest.mark.parametrize("options", [{}, {"last_only": True, "scale": 2.0}, {"characters": True, "units": 5}])
def test_each_term_and_the_truncated_sum_equal_autograd(k, options):
    trace = nlpviz.backpropagate_through_time(TEXT, truncate=k, **options)
    (J, (_, cut, _), terms), (_, (_, full, _), _) = by_autograd(trace, k), by_autograd(trace, None)
    assert trace.losses.sum() == pytest.approx(J)
    for ours, theirs in ((trace.terms, terms), (trace.gradient, cut), (trace.full, full)):
        np.testing.assert_allclose(ours, theirs, atol=1e-12)
    assert trace.error == pytest.approx(np.linalg.norm(cut - full) / np.linalg.norm(full), abs=1e-12)


def test_all_three_gradients_equal_autograd_and_training_lowers_the_loss():
    trace = nlpviz.backpropagate_through_time(TEXT)
    ids = np.array([trace.vocabulary.index(token) for token in trace.tokens])
    steps = textbook.forward(ids, trace.weights)
    ours = textbook.gradients(ids, steps, textbook.backward(steps, trace.weights))
    for mine, theirs in zip(ours, by_autograd(trace, None)[1], strict=True):
        np.testing.assert_allclose(mine, theirs, atol=1e-12)
    assert nlpviz.backpropagate_through_time(TEXT, updates=100).losses.sum() < trace.losses.sum() / 3


def test_the_written_sums_add_up():
    trace = nlpviz.backpropagate_through_time("the cat sat on the mat", truncate=3)
    body = nlpviz.plot(trace, weight=(3, 1)).frames.figures[1].body.replace("−", "-").replace("×", "*")
    sums = re.findall(r"= ([-\d.+*() ]+) = (-?[\d.]+)<", body)
    assert len(sums) > 20 and f"= {trace.gradient[2, 0]:.3f}<" in body
    for left, right in sums:
        assert eval(left) == pytest.approx(float(right), abs=0.03)


def test_a_long_text_is_summed_whole_and_drawn_from_any_step(open_page):
    run = open_page("gradients", {"words": "we walk to the lake " * 40 + "at last", "first": 999})
    figure = run.figures["unrolled"]
    assert len(figure.table["step"]) == 201 and len(figure.captions) == 81
    assert "predict “last”" in figure.captions[39] and "Steps 162 to 201" in run.notes[0]


@pytest.mark.parametrize("wrong", [{"text": "two words"}, {"truncate": 0}, {"units": 99}])
def test_mistakes_are_refused(wrong):
    with pytest.raises(InputError):
        nlpviz.backpropagate_through_time(**{"text": TEXT} | wrong)


def test_a_change_to_the_textbook_changes_the_view(open_page, monkeypatch):
    before = open_page("gradients", {"cut": 2}).drawn
    monkeypatch.setattr(textbook, "is_cut", lambda t, k: t == k)
    changed = open_page("gradients", {"cut": 2}).drawn != before
    assert changed


@pytest.mark.parametrize(
    ("link", "tab"),
    [({}, "Unrolled"), ({"scale": 3}, "Through time"), ({"scale": 3, "view": "Unrolled"}, "Unrolled")],
)
def test_a_link_with_no_tab_opens_the_one_that_its_settings_belong_to(open_page, link, tab):
    assert open_page("gradients", link).tab == tab

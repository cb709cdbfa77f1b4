import pytest
import torch
from torch.nn import functional

import nlpviz
from nlpviz.networks.learning import TextbookLoss
from nlpviz.textbook import window_classifier
from nlpviz.textbook.window_classifier import LOSSES, Weights, backward, forward


def reference(x, W, b, U, c, right, loss):
    """Each window's loss, from torch's own layers."""
    s = functional.linear(functional.linear(x, W, b).tanh() if len(W) else x, U.T, c)
    if loss == "cross-entropy":
        return functional.cross_entropy(s, right, reduction="none")
    rival = s.scatter(1, right[:, None], -torch.inf).amax(1)
    return functional.margin_ranking_loss(
        s.gather(1, right[:, None])[:, 0], rival, torch.ones(len(s)), margin=1, reduction="none"
    )


@pytest.mark.parametrize("hidden", [0, 6])
@pytest.mark.parametrize("loss", LOSSES)
def test_losses_and_gradients_equal_autograd(hidden, loss):
    random = torch.Generator().manual_seed(0)
    shapes = [(40, 9), (hidden, 9), (hidden,), (hidden or 9, 4), (4,)]
    leaves = x, *weights = [torch.randn(shape, generator=random, requires_grad=True) for shape in shapes]
    right, shares = torch.randint(4, (40,), generator=random), torch.rand(40, generator=random)
    expected, t = reference(*leaves, right, loss), torch.eye(4)[right]

    def autograd(J):
        return torch.autograd.grad(J, leaves, retain_graph=True, materialize_grads=True)

    _, a, s = forward(x, Weights(*weights))
    J, e = LOSSES[loss](s, t)
    gradients, dx = backward(x, a, e, Weights(*weights))
    torch.testing.assert_close((J, dx, *gradients), (expected, *autograd(expected.sum())))
    assert loss == "cross-entropy" or 0 < (J == 0).sum() < len(J), "some margins are met, and some not"
    in_training = TextbookLoss.apply(loss, t, shares, *leaves)
    torch.testing.assert_close(autograd(2 * in_training), autograd(2 * expected @ shares))


def test_a_change_in_the_forward_pass_changes_the_view(open_page, monkeypatch):
    right = open_page("window_classifier").drawn["main"]

    def without_tanh(x, weights):
        z = x @ weights.W.T + weights.b
        return z, z, z @ weights.U + weights.c

    monkeypatch.setattr(window_classifier.forward, "__code__", without_tanh.__code__)
    assert open_page("window_classifier").drawn["main"] != right


def test_a_change_in_the_backward_pass_changes_the_view_and_the_training(open_page, monkeypatch):
    def view_and_loss():
        tagger = nlpviz.train_tagger(
            nlpviz.synthetic().train, nlpviz.load("vectors"), nlpviz.Design(steps=20)
        )
        return open_page("window_classifier", {"view": "Backward"}).drawn, tagger.history.curves["loss"][-1][
            1
        ]

    def no_gradients(x, a, e, weights):
        return Weights(*(0 * each for each in weights)), 0 * x

    view, loss = view_and_loss()
    monkeypatch.setattr(window_classifier.backward, "__code__", no_gradients.__code__)
    other_view, other_loss = view_and_loss()
    assert other_view != view and other_loss > 2 * loss

import numpy as np
import pytest
import torch

from nlpviz.textbook.softmax import cross_entropy, softmax

SCORES = [
    [2, 1, 0, -1],
    [0, 0, 0],
    [1000, 999, -1000],
    [-5000, -5001, -5002],
    [1e30, 0, -1e30],
    [29.9, 30.1, 3],
]


@pytest.mark.parametrize("T", [0.001, 0.5, 1, 7])
@pytest.mark.parametrize("scores", SCORES, ids=str)
def test_probabilities_loss_and_gradient_are_pytorchs(scores, T):
    for true in range(len(scores)):
        s = torch.tensor(scores, dtype=torch.float64, requires_grad=True)
        (z := s / T).retain_grad()
        J = torch.nn.functional.cross_entropy(z, torch.tensor(true))
        J.backward()
        with np.errstate(over="raise", invalid="raise", divide="raise"):
            forward = softmax(np.array(scores, float), T)
            loss = cross_entropy(forward, true, T)
        pairs = (forward.y, z.softmax(0)), (loss.J, J), (loss.error, z.grad), (loss.gradient, s.grad)
        for ours, theirs in pairs:
            np.testing.assert_allclose(ours, theirs.detach(), rtol=1e-9, atol=1e-12)


def test_many_sets_of_scores_go_through_at_once():
    s = np.array([[1.0, 2, 3], [900, 0, 901]])
    expected = torch.nn.functional.cross_entropy(torch.tensor(s), torch.tensor([2, 2]), reduction="none")
    np.testing.assert_allclose(cross_entropy(softmax(s), 2).J, expected)

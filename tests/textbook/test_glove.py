import numpy as np
import pytest
import torch

from nlpviz.textbook import glove


def test_glove_follows_the_gradient_of_its_loss():
    W, b = np.random.default_rng(0).normal(0, 0.5, (2, 7, 20)).astype("f4"), np.zeros((2, 7), "f4")
    w, bias, x = torch.tensor(W, requires_grad=True), torch.tensor(b, requires_grad=True), np.float32([16])
    J = 0.16**0.75 * (w[0, 1] @ w[1, 2] + bias[0, 1] + bias[1, 2] - np.log(16)) ** 2 / 2
    J.backward()
    assert glove.loss(W[0, 1] @ W[1, 2], x, glove.weight(x)) == pytest.approx(J.item(), rel=1e-5)
    model = glove.Parameters(*W, *b)
    G = glove.Parameters(*map(np.ones_like, model))
    loss = glove.descend(model, G, np.int32([[1, 2]]), np.log(x), glove.weight(x), np.float32(0.05))
    assert loss == pytest.approx(J.item(), rel=1e-5)
    np.testing.assert_allclose(W, (w - 0.05 * w.grad).detach(), atol=1e-6)
    np.testing.assert_allclose(b, -0.05 * bias.grad, atol=1e-6)


@pytest.mark.parametrize(
    ("name", "changed"), [("weight", lambda x, x_max: np.ones_like(x) / 2), ("descend", lambda *_: 1.0)]
)
def test_the_view_follows_the_textbook(open_page, monkeypatch, name, changed):
    settings = {"view": "GloVe", "corpus": "Toy sentences"}
    before = open_page("word2vec", settings).drawn["fit"]
    monkeypatch.setattr(glove, name, changed)
    assert open_page("word2vec", settings).drawn["fit"] != before

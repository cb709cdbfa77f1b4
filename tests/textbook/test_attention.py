from itertools import product

import numpy as np
import torch

import nlpviz
from nlpviz.textbook.attention import AdditiveScore, DotScore, attend

s, a = torch.randn(2, 3, 8), torch.randn(2, 5, 8)


def test_dot_product_attention_equals_pytorchs():
    score, real = DotScore(8), torch.arange(5) < torch.tensor([[5], [2]])
    expected = torch.nn.functional.scaled_dot_product_attention(score.W(s), a, a, real[:, None])
    torch.testing.assert_close(attend(score(s, a), a, real).context, expected)


def test_the_additive_score_equals_one_layer_on_each_joined_pair():
    score = AdditiveScore(8)
    e, W = score(s, a), torch.cat([score.W.weight, score.U.weight], 1)
    for b, t, i in product(range(2), range(3), range(5)):
        torch.testing.assert_close(
            e[b, t, i], score.v @ torch.tanh(W @ torch.cat([s[b, t], a[b, i]]) + score.W.bias)
        )


def test_a_change_in_the_score_changes_the_view(monkeypatch):
    monkeypatch.setattr(DotScore, "forward", lambda self, s, a: 0 * s @ a.mT)
    weights = np.array(nlpviz.plot(nlpviz.trace_translation("Il pleut."), "alignment").data[0].z)
    assert np.ptp(weights) == 0

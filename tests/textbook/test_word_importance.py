import pytest
import torch

from nlpviz.textbook.word_importance import gradient_estimate, occlusion

x, blank, w = torch.tensor([[1.0, 2], [3, -1], [0, 4]]), torch.tensor([0.5, 0]), torch.tensor([2.0, -1])


def by_gradient(network, x, blank):
    x = x.clone().requires_grad_()
    return gradient_estimate(network(x[None]), x, blank)


@pytest.mark.parametrize("importance", [occlusion, by_gradient])
def test_in_a_linear_network_each_word_adds_its_own_term(importance):
    torch.testing.assert_close(importance(lambda texts: (texts @ w).sum(1), x, blank), (x - blank) @ w)


def test_only_occlusion_sees_a_word_that_saturates():
    def network(texts):
        return (texts @ w).sum(1).tanh()

    loud = torch.tensor([[10.0, 0]])
    assert occlusion(network, loud, 0 * blank) == pytest.approx(1)
    assert by_gradient(network, loud, 0 * blank) == pytest.approx(0)


@pytest.mark.parametrize(("importance", "bars"), [(occlusion.__wrapped__, 0), (gradient_estimate, 1)])
def test_a_change_in_either_changes_the_view(open_page, monkeypatch, importance, bars):
    monkeypatch.setattr(importance, "__code__", (lambda _, x, blank: 0 * x[:, 0].detach()).__code__)
    drawn = open_page("sentiment", {"view": "Inside", "part": "importance"}).figures["importance"].data
    assert not any(drawn[bars].y) and any(drawn[1 - bars].y)

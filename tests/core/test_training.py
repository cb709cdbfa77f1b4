import itertools

import pytest
import torch

from nlpviz.core.progress import Cancelled
from nlpviz.nn.training import fit, seeded


def problem():
    with seeded(0):
        model, x = torch.nn.Sequential(torch.nn.Linear(32, 32), torch.nn.Linear(32, 1)), torch.randn(200, 32)
    return model, itertools.repeat(x), lambda x: (model(x) - x[:, :1]).square().mean()


def test_plain_descent_equals_the_update_by_hand():
    (model, batches, loss), (twin, _, twin_loss) = problem(), problem()
    fit(model, batches, loss, steps=3, learning_rate=0.1, optimiser="sgd", clip=None, anneal=False)
    for x in itertools.islice(batches, 3):
        for weight, gradient in zip(
            twin.parameters(), torch.autograd.grad(twin_loss(x), twin.parameters()), strict=True
        ):
            weight.data -= 0.1 * gradient
    torch.testing.assert_close(model.state_dict(), twin.state_dict())


@pytest.mark.parametrize("optimiser", ["adam", "muon"])
def test_it_learns_and_reports(optimiser):
    model, batches, loss = problem()
    reports = []
    history = fit(
        model, batches, loss, steps=100, learning_rate=0.02, optimiser=optimiser,
        evaluate=lambda: {"training": float(model.training)}, evaluations=4, report=reports.append,
    )  # fmt: skip
    assert history.curves["loss"][-1][1] < 0.01 * history.curves["loss"][0][1]
    assert history.curves["training"] == [(25, 0), (50, 0), (75, 0), (100, 0)]
    assert reports[-1].fraction == 1


def test_divergence_is_named_and_leaves_finite_weights():
    model, batches, loss = problem()
    history = fit(model, batches, loss, steps=100, learning_rate=50, optimiser="sgd", clip=None, anneal=False)
    assert "overflowed" in history.diverged
    assert all(weight.isfinite().all() for weight in model.parameters())


def test_a_report_can_cancel():
    def report(progress):
        raise Cancelled

    with pytest.raises(Cancelled):
        fit(*problem(), steps=10**3, learning_rate=0.1, report=report)

import itertools

import pytest
import torch

from nlpviz.core.progress import Cancelled
from nlpviz.nn.muon import Muon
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


@pytest.mark.parametrize(("dtype", "tolerance"), [(torch.bfloat16, 1e-6), (torch.float32, 1e-3)])
def test_muon_equals_torchs(dtype, tolerance):
    with seeded(0):
        ours = [torch.nn.Parameter(torch.randn(shape)) for shape in [(48, 32), (32, 64)]]
        theirs = [torch.nn.Parameter(weight.detach().clone()) for weight in ours]
        optimisers = [
            Muon(ours, 0.01, 0.1, dtype),
            torch.optim.Muon(theirs, 0.01, weight_decay=0.1, adjust_lr_fn="match_rms_adamw"),
        ]
        for _ in range(3):
            for weight, twin in zip(ours, theirs, strict=True):
                weight.grad = twin.grad = torch.randn_like(weight)
            for optimiser in optimisers:
                optimiser.step()
    torch.testing.assert_close(ours, theirs, atol=tolerance, rtol=0)


def test_a_processor_without_bfloat16_never_multiplies_in_it(monkeypatch):
    monkeypatch.setattr(torch.backends.cpu, "get_cpu_capability", lambda: "AVX2")
    kinds = set()

    class Watching(torch.overrides.TorchFunctionMode):
        def __torch_function__(self, function, types, arguments=(), options=None):
            result = function(*arguments, **(options or {}))
            kinds.add(getattr(result, "dtype", None))
            return result

    with Watching():
        fit(*problem(), steps=2, learning_rate=0.02, optimiser="muon", bfloat16=True)
    assert torch.float32 in kinds and torch.bfloat16 not in kinds

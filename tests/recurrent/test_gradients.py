import numpy as np
import pytest
import torch

from nlpviz import InputError, descend_cliff, gradient_flow, plot, race_cells
from nlpviz.recurrent import clipping
from nlpviz.recurrent.cells import CELLS
from nlpviz.recurrent.race import IDENTITY


@pytest.mark.parametrize("name", CELLS)
def test_no_step_stretches_more_than_its_jacobian_norm(name):
    flow = gradient_flow(name, scale=2)
    assert flow.gradient[0] == pytest.approx(1)
    assert (flow.gradient[1:] <= flow.gradient[:-1] * flow.jacobian * (1 + 1e-9)).all()


@pytest.mark.parametrize("init", ["identity", "orthogonal"])
def test_spectral_radius(init):
    assert gradient_flow(init=init, scale=0.7).spectral_radius == pytest.approx(0.7)


def test_extremes_are_still_drawn():
    tiny = gradient_flow(length=200, scale=0.2, activation="sigmoid")
    huge = gradient_flow(length=200, scale=4, activation="relu", init="identity")
    assert 0 < plot(tiny).data[0].y[-1] < 1e-200
    assert 1e100 < plot(huge).data[0].y[-1] < np.inf
    assert len(plot(huge, "jacobians").figures) == 2


@pytest.mark.parametrize("options", [{"cell": "lsmt"}, {"length": 0}, {"init": "x"}, {"activation": "x"}])
def test_bad_settings(options):
    with pytest.raises(InputError):
        gradient_flow(**options)


@pytest.mark.parametrize("point", [(5.0, -2.0), (4.6, -2.3), (5.0, -2.5001)])
def test_the_cliffs_gradient_equals_autograd(point):
    w, b = (torch.tensor(x, dtype=torch.float64, requires_grad=True) for x in point)
    h = 0.5
    for _ in range(50):
        h = torch.sigmoid(w * h + b)
    (J := (h - 0.7) ** 2).backward()
    assert clipping.loss_and_gradient(*point) == pytest.approx((J.item(), w.grad.item(), b.grad.item()))


def test_clipping_bounds_each_step_and_reaches_the_valley():
    cliff = descend_cliff(rate=1, threshold=0.1)
    plain, clipped = (np.hypot(np.diff(d.w), np.diff(d.b)).max() for d in (cliff.plain, cliff.clipped))
    assert clipped == pytest.approx(0.1)
    assert plain > 3
    assert cliff.clipped.solved > 0.9 > 0.6 > cliff.plain.solved


def test_divergence_is_named_and_drawn():
    result = race_cells([IDENTITY], learning_rate=1, clip=None, steps=20)
    assert "learning rate" in result.lanes[IDENTITY].diverged
    assert plot(result).data[0].name.endswith("(diverged)")
    assert len(plot(result).data[0].y) >= 1

"""Muon (Jordan et al., 2024): momentum, with each matrix's update made nearly orthogonal.

`torch.optim.Muon` always multiplies in bfloat16, which is many times slower on a processor that lacks it.
"""

import math
from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor, nn

MOMENTUM = 0.95


class Muon(torch.optim.Optimizer):
    """Steps are scaled to the size of AdamW's (Liu et al., 2025), so that one learning rate suits both."""

    def __init__(
        self, matrices: Iterable[nn.Parameter], rate: float, decay: float, dtype: torch.dtype
    ) -> None:
        super().__init__(matrices, {"lr": rate})
        self.decay, self.dtype = decay, dtype

    @torch.no_grad()
    def step(self, closure: Any = None) -> Any:
        (group,) = self.param_groups
        for weight in group["params"]:
            if weight.grad is None:
                continue
            if not self.state[weight]:
                self.state[weight]["mean"] = torch.zeros_like(weight)
            mean = self.state[weight]["mean"].lerp_(weight.grad, 1 - MOMENTUM)
            update = orthogonalised(weight.grad.lerp(mean, MOMENTUM).to(self.dtype))  # Nesterov's look-ahead
            weight.mul_(1 - group["lr"] * self.decay)
            weight.add_(update, alpha=-group["lr"] * (0.2 * math.sqrt(max(weight.shape))))


def orthogonalised(matrix: Tensor) -> Tensor:
    """The matrix with its singular values all brought near 1, by five Newton-Schulz steps."""
    is_tall = matrix.shape[0] > matrix.shape[1]
    x = matrix.T if is_tall else matrix  # so that x xᵀ is the smaller square
    x = x / x.norm().clamp(min=1e-7)
    for _ in range(5):  # x ← a x + (b G + c G²) x, where G = x xᵀ
        gram = x @ x.T
        x = torch.addmm(x, torch.addmm(gram, gram, gram, beta=-4.775, alpha=2.0315), x, beta=3.4445)
    return x.T if is_tall else x

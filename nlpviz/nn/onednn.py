"""Linear layers and convolutions in the forms that oneDNN, which ships inside torch, runs fastest.

By default torch multiplies float32 matrices with MKL, which leaves AVX-512 unused on AMD processors and lays the
weights out anew at every call. oneDNN computes the same products from weights that are laid out once.
"""

from collections.abc import Callable
from functools import cache

import torch
import torch.nn.functional as F
from torch import Tensor, nn

Forward = Callable[[Tensor], Tensor]


def accelerate(model: nn.Module) -> None:
    """For a model whose weights will not change again. A pass that needs gradients runs as before."""
    if torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability().startswith("AVX"):
        for layer in model.modules():
            if type(layer) is nn.Linear:
                _reroute(layer, _linear(layer.weight, layer.bias))
            elif type(layer).__name__ == "Conv1D":  # GPT-2's linear layer, stored as (input, output)
                _reroute(layer, _linear(layer.get_parameter("weight").T, layer.get_parameter("bias")))
            elif type(layer) is nn.Conv1d and layer.padding == (0,):
                _reroute(layer, _convolution(layer))


def _reroute(layer: nn.Module, fast: Forward) -> None:
    usual = layer.forward
    layer.forward = lambda x: (
        usual if torch.is_grad_enabled() or torch.is_autocast_enabled("cpu") else fast
    )(x)


def _linear(W: Tensor, b: Tensor | None) -> Forward:
    packed = cache(lambda: torch.ops.mkldnn._reorder_linear_weight(W.detach().contiguous(), 16))
    return lambda x: torch.ops.mkldnn._linear_pointwise(x, packed(), b, "none", [], "")


def _convolution(layer: nn.Conv1d) -> Forward:
    """As an image one row high, since only images can store their channels last, which is twice as fast."""

    def image(x: Tensor) -> Tensor:
        return x[:, :, None].contiguous(memory_format=torch.channels_last)

    W, stride, dilation = image(layer.weight.detach()), (1, *layer.stride), (1, *layer.dilation)
    return lambda x: F.conv2d(image(x), W, layer.bias, stride, 0, dilation, layer.groups)[:, :, 0]

"""Linear layers and convolutions of pretrained models, in the forms that torch's oneDNN runs fastest.

By default torch multiplies float32 matrices with MKL, which lays the weights out anew at every call. With
only a few rows of input, as in a sentence or a beam, that takes longer than the product itself.
"""

from collections.abc import Callable
from functools import cache
from math import inf

import torch
import torch.nn.functional as F
from torch import Tensor, nn
from transformers.pytorch_utils import Conv1D

Forward = Callable[[Tensor], Tensor]
FEWEST_ROWS = 3
# With AVX2, MKL catches up at a few dozen rows. On AMD processors it leaves AVX-512 unused, and never does.
MOST_ROWS = inf if torch.backends.cpu.get_cpu_capability() == "AVX512" else 32


def accelerate(model: nn.Module) -> None:
    """For a model whose weights will not change again. A pass that needs gradients runs as before."""
    if torch.backends.mkldnn.is_available() and torch.backends.cpu.get_cpu_capability().startswith("AVX"):
        for layer in model.modules():
            if type(layer) is nn.Linear:
                _reroute(layer, _linear(layer.weight, layer.bias, layer.forward))
            elif type(layer) is Conv1D:  # GPT-2's linear layer, stored as (input, output)
                W, b = layer.get_parameter("weight"), layer.get_parameter("bias")
                _reroute(layer, _linear(W.T, b, layer.forward))
            elif type(layer) is nn.Conv1d and layer.padding == (0,):
                _reroute(layer, _convolution(layer))


def _reroute(layer: nn.Module, fast: Forward) -> None:
    usual = layer.forward
    layer.forward = lambda x: (
        usual if torch.is_grad_enabled() or torch.is_autocast_enabled("cpu") else fast
    )(x)


def _linear(W: Tensor, b: Tensor | None, usual: Forward) -> Forward:
    """x Wᵀ as (W xᵀ)ᵀ. oneDNN lays out only its second factor, and that is then the small one."""
    weights = cache(lambda: W.detach().contiguous().to_mkldnn())

    def forward(x: Tensor) -> Tensor:
        if x.dtype != torch.float32 or not FEWEST_ROWS <= x.shape[:-1].numel() <= MOST_ROWS:
            return usual(x)
        rows = x.reshape(-1, x.shape[-1]).contiguous()
        y = F.linear(weights(), rows).to_dense().T.contiguous().view(*x.shape[:-1], -1)
        return y if b is None else y.add_(b)

    return forward


def _convolution(layer: nn.Conv1d) -> Forward:
    """As an image one row high, since only images can store their channels last, which is twice as fast."""

    def image(x: Tensor) -> Tensor:
        return x[:, :, None].contiguous(memory_format=torch.channels_last)

    W, stride, dilation = image(layer.weight.detach()), (1, *layer.stride), (1, *layer.dilation)
    return lambda x: F.conv2d(image(x), W, layer.bias, stride, 0, dilation, layer.groups)[:, :, 0]

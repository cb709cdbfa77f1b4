"""How much each word adds to a network's score z: measured by hiding it, or estimated by the gradient.

Hiding a word is called occlusion (Zeiler and Fergus, 2014). Its vector x_t is replaced by a blank one,
such as the vector of <unk>. Both functions take x as (word, dimension), and give one number for each word.
"""

from collections.abc import Callable

import torch
from torch import Tensor

Network = Callable[[Tensor], Tensor]  # word vectors as (text, word, dimension) -> z as (text,)


@torch.no_grad()
def occlusion(network: Network, x: Tensor, blank: Tensor) -> Tensor:
    """z − z without word t. It is exact, but the network reads the text again for every word."""
    is_hidden = torch.eye(len(x), dtype=torch.bool)[:, :, None]  # copy t of the text hides word t
    z = network(torch.cat([x[None], torch.where(is_hidden, blank, x)]))
    return z[0] - z[1:]


def gradient_estimate(z: Tensor, x: Tensor, blank: Tensor) -> Tensor:
    """z − z without word t ≈ ∂z/∂x_t · (x_t − blank), where torch has recorded how z came from x.

    One backward pass serves all the words. It takes z to change in a straight line, so it misses a word
    whose effect has saturated, where the slope is flat.
    """
    (dz_dx,) = torch.autograd.grad(z, x)
    return (dz_dx * (x - blank)).sum(1).detach()

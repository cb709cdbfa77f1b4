"""Training an LSTM so that its long memories lie in single units, where they can be seen.

Left alone, an LSTM spreads a fact such as "a quotation is open" over many units, and its output gates hide the
fact between uses. Here a few units are made to change slowly (as in Merity, McCann and Socher, 2017). They are
never told what to hold: the only target is the next character.
"""

from collections.abc import Iterator

import torch
from torch import Tensor, nn

from nlpviz.recurrent.network import RecurrentNetwork
from nlpviz.recurrent.training import Batch, bits, text_batches

SLOW = 32  # the first so many units
PENALTY = 0.15  # in bits, for each (h_t - h_{t-1})² of a slow unit
NOISE = 0.6  # on the slow units as the softmax reads them, so that only a large value is of use
PIECES = 4  # batches through which the state carries on


@torch.no_grad()
def start_slow(network: RecurrentNetwork) -> None:
    """The slow units start by keeping nearly all, writing little and showing all. The rest forget sooner."""
    b_f, b_i, b_o, _ = network.cells[0].affine.bias.chunk(4)
    b_f[:] = torch.linspace(-1, 2, network.units)
    b_f[:SLOW] = torch.linspace(3, 5, SLOW)
    b_i[:SLOW], b_o[:SLOW] = -b_f[:SLOW], 3


def passages(ids: Tensor, starts: Tensor, *, length: int, size: int) -> Iterator[Batch]:
    """Long windows, each as PIECES batches in a row."""
    for x, y in text_batches(ids, starts, length=length * PIECES, size=size, seed=0):
        yield from zip(x.split(length), y.split(length), strict=True)


class SlowLoss:
    """The cross-entropy and the penalty, for one batch of `passages` after another."""

    def __init__(self, network: RecurrentNetwork) -> None:
        self.network, self.step = network, 0
        self.state: tuple[Tensor, ...] | None = None
        self.generator = torch.Generator().manual_seed(0)
        self.lstm = nn.LSTM(network.embedding.embedding_dim, network.units, device="meta")

    def __call__(self, batch: Batch) -> Tensor:
        h, state = self._read(batch[0], self.state if self.step % PIECES else None)
        self.state, self.step = tuple(each.detach() for each in state), self.step + 1
        slow = h[..., :SLOW].float()
        noisy = slow + NOISE * torch.randn(slow.shape, generator=self.generator)
        J = bits(self.network.readout(torch.cat([noisy, h[..., SLOW:]], -1)).float(), batch[1])
        return J + PENALTY * slow.diff(dim=0).square().sum(-1).mean()

    def _read(self, ids: Tensor, state: tuple[Tensor, ...] | None) -> tuple[Tensor, tuple[Tensor, ...]]:
        """The textbook cell's weights in PyTorch's faster loop, whose gates come in the order i, f, C̃, o."""
        affine, units = self.network.cells[0].affine, self.network.units
        W, b = (torch.cat([p.chunk(4)[i] for i in (1, 0, 3, 2)]) for p in (affine.weight, affine.bias))
        W_h, W_x = W[:, :units].contiguous(), W[:, units:].contiguous()
        weights = {"weight_hh_l0": W_h, "weight_ih_l0": W_x, "bias_ih_l0": b, "bias_hh_l0": 0 * b}
        h, after = torch.func.functional_call(self.lstm, weights, (self.network.embedding(ids), state))
        return h, after


@torch.no_grad()
def swap_units(network: RecurrentNetwork, a: int, b: int) -> None:
    """Give two units of a one-layer LSTM each other's numbers. It computes what it did before."""
    order, affine = torch.arange(network.units), network.cells[0].affine
    order[a], order[b] = b, a
    rows = torch.cat([order + gate * network.units for gate in range(4)])
    affine.weight[:], affine.bias[:] = affine.weight[rows], affine.bias[rows]
    affine.weight[:, : network.units] = affine.weight[:, order]
    network.readout.weight[:] = network.readout.weight[:, order]

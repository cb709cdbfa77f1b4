"""The LSTM encoder-decoder (Sutskever, Vinyals and Le, 2014), with or without attention."""

from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, get_args

import torch
from torch import Tensor, nn
from torch.nn.functional import gelu, linear

from nlpviz.core.errors import InputError
from nlpviz.nn.lstm import BiLSTM, reverse_within
from nlpviz.text.subwords import PAD
from nlpviz.textbook.attention import AdditiveScore, Attended, DotScore, attend

Scoring = Literal["none", "dot", "additive"]
SCORES = {"dot": DotScore, "additive": AdditiveScore}


@dataclass(frozen=True)
class Architecture:
    """The classic improvements, each a switch."""

    shared: bool = False  # the encoder and the decoder are one LSTM
    summary: bool = False  # the encoder's summary goes into every decoder step (Cho, 2014)
    reverse: bool = False  # the source is read from its last piece (Sutskever, 2014)
    depth: int = 1
    bidirectional: bool = False
    attention: Scoring = "none"  # "dot" is the general score (Luong, 2015); or additive (Bahdanau, 2015)
    units: int = 64

    def __post_init__(self) -> None:
        if self.attention not in get_args(Scoring):
            raise InputError(f"The attention must be one of {', '.join(get_args(Scoring))}.")
        if not (1 <= self.depth <= 4 and 2 <= self.units <= 1024 and self.units % 2 == 0):
            raise InputError("The depth must be from 1 to 4, and the units an even number up to 1,024.")

    def describe(self) -> str:
        switches = {
            "shared weights" if self.shared else "separate weights": True,
            "summary at every step": self.summary,
            "reversed source": self.reverse,
            f"{self.depth} layers": self.depth > 1,
            "bidirectional": self.bidirectional,
            "general attention": self.attention == "dot",
            "additive attention": self.attention == "additive",
        }
        return ", ".join(name for name, on in switches.items() if on)


class Encoded(NamedTuple):
    states: Tensor  # a⟨t′⟩, (batch, T_x, unit), in the order of the sentence
    real: Tensor  # (batch, T_x), False at padding
    summary: Tensor  # (batch, unit): all that a decoder without attention learns of the source


class Decoded(NamedTuple):
    logits: Tensor  # (batch, T_y, vocabulary)
    memory: Tensor  # (batch, layer, 2, unit): each layer's h and C after the last step
    attended: Attended | None


def advance(lstm: Any, x: Tensor, h: Tensor, C: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """An LSTM's outputs for x, (batch, time, unit), and its last h and C."""
    if x.shape[1] == 1:  # nn.LSTM spends longer on laying out its weights than on one step
        z = linear(x[:, 0], lstm.weight_ih_l0, lstm.bias_ih_l0) + linear(
            h, lstm.weight_hh_l0, lstm.bias_hh_l0
        )
        z_i, z_f, z_C, z_o = z.chunk(4, -1)  # the gates, in nn.LSTM's order
        C = z_f.sigmoid() * C + z_i.sigmoid() * z_C.tanh()
        h = z_o.sigmoid() * C.tanh()
        return h[:, None], h, C
    outputs, (h, C) = lstm(x.transpose(0, 1), (h[None].contiguous(), C[None].contiguous()))
    return outputs.transpose(0, 1), h[0], C[0]


class EncoderDecoder(nn.Module):
    """Each layer adds its output to its input, so that depth does not slow the learning."""

    def __init__(self, design: Architecture, source_pieces: int, target_pieces: int) -> None:
        super().__init__()
        self.design = design
        d, depth = design.units, design.depth
        # Two directions split the units between them, unless one is the decoder's own LSTM.
        width = d // 2 if design.bidirectional and not design.shared else d
        self.source_embedding = nn.Embedding(source_pieces, d)
        self.target_embedding = nn.Embedding(target_pieces, d)  # also the output layer
        for embedding in (self.source_embedding, self.target_embedding):
            nn.init.normal_(embedding.weight, std=0.25)
        decoder = [nn.LSTM(d, d) for _ in range(depth)]
        forwards = decoder if design.shared else [nn.LSTM(d, width) for _ in range(depth)]
        backwards = [nn.LSTM(d, width) if design.bidirectional else None for _ in range(depth)]
        self.decoder, self.encoder = nn.ModuleList(decoder), nn.ModuleList(map(BiLSTM, forwards, backwards))
        self.bridge = nn.Linear(d, depth * d)
        self.summary_input = nn.Linear(d, d) if design.summary else None
        self.score = SCORES[design.attention](d) if design.attention != "none" else None
        self.merge = nn.Linear(d, d) if self.score else None
        self.readout = nn.Linear(d, d)
        self.source_norm, self.query_norm, self.output_norm = (nn.LayerNorm(d) for _ in range(3))

    def encode(self, source: Tensor) -> Encoded:
        real = source != PAD
        T_x, rows = real.sum(1), torch.arange(len(source))
        x = self.source_embedding(source.T)  # (T_x, batch, unit)
        if self.design.reverse:
            x = reverse_within(T_x - 1, len(x))(x)  # the end mark stays last
        reverse = reverse_within(T_x, len(x))
        layer: Any
        for layer in self.encoder:
            directions = layer.directions(x, reverse)
            x = x + self._joined(directions)
        # The forward LSTM ends at the last piece, and the backward one at the first.
        ends = [h[t, rows] for h, t in zip(directions, (T_x - 1, 0), strict=False)]
        if self.design.reverse:
            x = reverse_within(T_x - 1, len(x))(x)
        return Encoded(self.source_norm(x.transpose(0, 1)), real, self._joined(ends))

    def _joined(self, directions: list[Tensor]) -> Tensor:
        return torch.stack(directions).sum(0) if self.design.shared else torch.cat(directions, -1)

    def first_memory(self, encoded: Encoded) -> Tensor:
        """The decoder starts from the summary: C⟨0⟩ = W summary, h⟨0⟩ = tanh C⟨0⟩."""
        C = self.bridge(encoded.summary).unflatten(-1, (self.design.depth, -1))
        return torch.stack([C.tanh(), C], 2)

    def decode(
        self, previous: Tensor, memory: Tensor, encoded: Encoded, moved: Tensor | None = None
    ) -> Decoded:
        """Go on from `memory` through the pieces `previous`, (batch, T_y): all of them, or one."""
        s = self.target_embedding(previous)
        if self.summary_input:
            s = s + self.summary_input(encoded.summary)[:, None]
        attended, after = None, []
        for layer, lstm in enumerate(self.decoder):
            output, h, C = advance(lstm, s, *memory[:, layer].unbind(1))
            after.append(torch.stack([h, C], 1))
            s = s + output
            # The first layer attends, and the layers above it take in its context.
            if layer == 0 and self.score and self.merge:
                e = self.score(self.query_norm(s), encoded.states)
                attended = attend(e, encoded.states, encoded.real, moved)
                s = s + self.merge(attended.context)
        o = self.output_norm(gelu(self.readout(s))) * (4 / self.design.units**0.5)
        return Decoded(o @ self.target_embedding.weight.T, torch.stack(after, 1), attended)

    def forward(self, source: Tensor, previous: Tensor) -> Decoded:
        """Teacher forcing: every step is given the true previous piece."""
        encoded = self.encode(source)
        return self.decode(previous, self.first_memory(encoded), encoded)

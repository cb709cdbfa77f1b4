"""The Transformer block (Vaswani and others, 2017, section 3.1).

Each token has a vector x, which runs through all blocks: the residual stream. A block adds updates u to
it. Attention brings in what other tokens hold, and a feed-forward network then works on each token alone.

    x ← x + SelfAttention(LayerNorm(x))
    x ← x + CrossAttention(LayerNorm(x), memory)     only in a decoder; the memory is the encoder's output
    x ← x + FeedForward(LayerNorm(x))

The paper and BERT normalise after each sum. Here, as in GPT-2 and T5, the norm comes first, so that the
gradient flows down the stream unchanged and training is faster.
"""

from typing import NamedTuple

from torch import Tensor, nn

from nlpviz.textbook.self_attention import Heads, KeysValues, MultiHeadAttention


class Sublayer(NamedTuple):  # each is (batch, time, d)
    normed: Tensor  # x̂ = LayerNorm(x) = γ (x − μ) / σ + β, with each token's own mean μ and spread σ
    update: Tensor  # u
    output: Tensor  # x + u


class AttentionStep(NamedTuple):
    heads: Heads
    sublayer: Sublayer


class BlockStep(NamedTuple):
    """Everything that one block computes, in order."""

    input: Tensor
    attention: AttentionStep
    cross: AttentionStep | None
    hidden: Tensor  # the feed-forward network's units a, (batch, time, d_ff)
    feed_forward: Sublayer


class Options(NamedTuple):
    """How one attention sublayer is to run."""

    mask: Tensor | None = None  # which keys each query may see
    keep: Tensor | None = None  # which heads are not silenced
    past: KeysValues | None = None  # the keys and values made so far, while a decoder writes


PLAIN = Options()


class AttentionSublayer(nn.Module):
    def __init__(self, d: int, h: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(d)
        self.attention = MultiHeadAttention(d, h)

    def forward(self, x: Tensor, memory: Tensor | None, options: Options) -> AttentionStep:
        normed = self.norm(x)
        if memory is None:  # self-attention: the tokens offer their own keys and values
            k, v = self.attention.keys_values(normed, options.past)
        else:  # cross attention: the memory never changes, so its keys and values are made once
            k, v = options.past or self.attention.keys_values(memory)
        u, heads = self.attention(normed, k, v, options.mask, options.keep)
        return AttentionStep(heads, Sublayer(normed, u, x + u))


class Block(nn.Module):
    def __init__(self, d: int, h: int, d_ff: int, *, cross: bool = False) -> None:
        super().__init__()
        self.attention = AttentionSublayer(d, h)
        self.cross = AttentionSublayer(d, h) if cross else None
        self.norm = nn.LayerNorm(d)
        self.expand = nn.Linear(d, d_ff)  # W_1 and b_1
        self.contract = nn.Linear(d_ff, d)  # W_2 and b_2

    def forward(
        self,
        given: Tensor,
        options: Options = PLAIN,
        memory: Tensor | None = None,
        cross_options: Options = PLAIN,
    ) -> BlockStep:
        """`given` is the residual stream as the block below left it, (batch, time, d)."""
        attention = self.attention(given, None, options)
        x = attention.sublayer.output

        cross = None
        if self.cross is not None:
            cross = self.cross(x, memory, cross_options)
            x = cross.sublayer.output

        normed = self.norm(x)
        a = self.expand(normed).relu()  # a = max(0, x̂ W_1 + b_1)
        u = self.contract(a)  # u = a W_2 + b_2
        return BlockStep(given, attention, cross, a, Sublayer(normed, u, x + u))

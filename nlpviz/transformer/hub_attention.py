"""Run a hub model's attention through the textbook's `attend`, and keep its working.

transformers lets a model be loaded with another attention function. Ours computes the same
numbers and hands them to the calling thread's `Recording`, so the shared model is never changed.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import Any

from torch import Tensor, nn
from transformers import AttentionInterface, AttentionMaskInterface

from nlpviz.textbook.self_attention import Heads, attend, joined
from nlpviz.transformer.reader import Keep
from nlpviz.transformer.traces import Kind

IMPLEMENTATION = "nlpviz"


@dataclass
class Recording:
    order: Sequence[tuple[Kind, int]]  # the kind and layer of each attention, in the order that they run
    keep: Keep | None
    heads: dict[Kind, dict[int, Heads]] = field(default_factory=lambda: defaultdict(dict))
    turn: int = 0  # the place in `order` of the next attention to run


_current: ContextVar[Recording] = ContextVar("recording")


@contextmanager
def recording(order: Sequence[tuple[Kind, int]], keep: Keep | None) -> Iterator[Recording]:
    before = _current.set(Recording(order, keep))
    try:
        yield _current.get()
    finally:
        _current.reset(before)


def _attention(
    module: nn.Module,
    q: Tensor,
    k: Tensor,
    v: Tensor,
    attention_mask: Tensor | None,
    *,
    scaling: float,
    position_bias: Tensor | None = None,
    **unused: Any,
) -> tuple[Tensor, Tensor]:
    record = _current.get()
    if record.turn == len(record.order):  # while a model writes, its decoder runs again for each token
        record.turn = record.order.index(("decoder", 0))
    kind, layer = record.order[record.turn]
    record.turn += 1
    if (group := q.shape[1] // k.shape[1]) > 1:  # grouped queries: several heads share a key and a value
        k, v = k.repeat_interleave(group, 1), v.repeat_interleave(group, 1)
    record.heads[kind][layer] = heads = attend(q, k, v, scaling, position_bias, attention_mask)
    c = joined(heads.context, record.keep[kind][layer] if record.keep else None)
    return c.unflatten(-1, (q.shape[1], -1)).contiguous(), heads.weights  # (batch, query, head, d_k)


AttentionInterface.register(IMPLEMENTATION, _attention)
AttentionMaskInterface.register(IMPLEMENTATION, AttentionMaskInterface()["eager"])

"""One attention weight, worked out again from its query and the keys."""

import numpy as np
from scipy.special import softmax

from nlpviz.core.errors import InputError
from nlpviz.transformer.traces import AttentionMap, CellWorking


def explain_weight(attention: AttentionMap, layer: int, head: int, query: int, key: int) -> CellWorking:
    """The steps from q and k to the weight at (layer, head, query, key), all counted from 0."""
    if not attention.working:
        raise InputError("These weights come without their queries and keys.")
    working = attention.working[layer]
    q, k, v = working.q[head, query], working.k[head], working.v[head]
    bias = None if working.bias is None else working.bias[head, query]
    dots = k @ q
    e = dots * working.scale + (0 if bias is None else bias)
    e = np.where(working.allowed[query], e, -np.inf)  # exp(-inf) = 0: a masked key gets nothing
    alpha = softmax(e)
    return CellWorking(
        query=attention.queries[query].label,
        keys=tuple(token.label for token in attention.keys),
        key=key,
        q=q,
        k=k[key],
        dots=dots,
        scale=working.scale,
        bias=bias,
        allowed=working.allowed[query],
        scores=e,
        weights=alpha,
        weighted_values=alpha[:, None] * v,
    )

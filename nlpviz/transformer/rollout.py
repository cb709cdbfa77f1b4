"""Attention rollout (Abnar and Zuidema, 2020): which input tokens each position draws on."""

from dataclasses import replace
from itertools import accumulate

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.transformer.traces import AttentionMap


def rollout(attention: AttentionMap) -> AttentionMap:
    """R_l = A_l R_{l-1} after each layer, as a map with one head a layer."""
    if attention.kind == "cross":
        raise InputError("Rollout follows tokens through self-attention: choose encoder or decoder.")
    identity = np.eye(len(attention.keys), dtype=np.float32)
    a = (attention.weights.mean(1) + identity) / 2  # half the heads' mean, half the residual
    r = np.stack(list(accumulate(a, lambda below, layer: layer @ below)))
    return replace(attention, weights=r[:, None], working=(), rolled_out=True)

"""From a text and a model's name to every attention weight."""

from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from nlpviz.core import topics
from nlpviz.core.errors import InputError
from nlpviz.core.limits import check_text
from nlpviz.io.models import load
from nlpviz.transformer.heads import Heads
from nlpviz.transformer.network import Transformer
from nlpviz.transformer.own_reader import OwnReader
from nlpviz.transformer.reader import Prepared, Reader
from nlpviz.transformer.traces import Attention, AttentionMap, Floats, LayerWorking

Model = str | Path | Transformer


@torch.no_grad()
def attention(text: str, model: Model = "transformer", *, pair: str = "") -> Attention:
    """Every head's weights over a text, with the queries, keys and values behind them.

    `model` is the bundled "transformer", a saved one, a hub name or a folder. `pair` is the second
    sentence of a pair. For an encoder-decoder it is the output to read, by default the model's own.
    """
    reader, prepared = prepare(text, model, pair)
    run = reader.run(prepared)
    maps = {
        kind: AttentionMap(
            kind,
            queries,
            keys,
            weights=torch.cat(run.weights[kind]).numpy(),
            working=tuple(map(_working, run.heads.get(kind, ()))),
        )
        for kind, (queries, keys) in prepared.axes.items()
    }
    name = "transformer" if isinstance(model, Transformer) else str(model)
    return Attention(name, maps, reader.task, prepared.output, prepared.notes)


def prepare(text: str, model: Model, pair: str = "") -> tuple[Reader, Prepared]:
    check_text(text)
    check_text(text + pair)
    reader = open_reader(model)
    return reader, reader.prepare(text, pair)


def open_reader(model: Model) -> Reader:
    if isinstance(model, str | Path) and (
        model in topics.table("RECIPES") or str(model).endswith(".safetensors")
    ):
        name, model = model, load(model)
        if not isinstance(model, Transformer):
            raise InputError(f"“{name}” is not a Transformer, so it has no attention heads to show.")
    if isinstance(model, Transformer):
        return OwnReader(model)
    from nlpviz.transformer.hub_reader import HubReader  # importing transformers takes seconds

    return HubReader(model)


def _working(heads: Heads) -> LayerWorking:
    shape = heads.weights.shape[2:]
    allowed = (
        np.ones(shape, bool) if heads.mask is None else heads.mask.expand(1, 1, *shape)[0, 0].numpy() == 0
    )
    bias = _array(heads.bias) if heads.bias is not None and heads.bias.any() else None
    return LayerWorking(_array(heads.q), _array(heads.k), _array(heads.v), heads.scale, bias, allowed)


def _array(batch_of_one: Tensor) -> Floats:
    return batch_of_one[0].numpy()

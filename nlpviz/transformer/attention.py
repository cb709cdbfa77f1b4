"""From a text and a model's name to every attention weight, and the working of one."""

from pathlib import Path

import torch

from nlpviz.core import topics
from nlpviz.core.errors import InputError
from nlpviz.core.limits import TEXT_CHARACTERS, check_text
from nlpviz.io import hub
from nlpviz.io.models import load, name_of_model
from nlpviz.textbook.self_attention import Heads, attend, scores
from nlpviz.transformer.network import Transformer
from nlpviz.transformer.own_reader import OwnReader
from nlpviz.transformer.reader import Prepared, Reader
from nlpviz.transformer.traces import Attention, AttentionMap, CellWorking, LayerWorking

Model = str | Path | Transformer


@torch.no_grad()
def attention(
    text: str, model: Model = "transformer", *, pair: str = "", truncate: bool = False
) -> Attention:
    """Every head's weights over a text, with the queries, keys and values behind them.

    `model` is the bundled "transformer", a saved one, a hub name or a folder. `pair` is the second
    sentence of a pair. For an encoder-decoder it is the output to read, by default the model's own.
    With `truncate`, a text past the limit of 10,000 characters is cut, and not refused.
    """
    reader, prepared = prepare(text, model, pair, truncate)
    run = reader.run(prepared)
    maps = {
        kind: AttentionMap(
            kind,
            queries,
            keys,
            weights=torch.cat(run.weights[kind]).numpy(),
            working=tuple(map(_working, run.heads.get(kind, ()))),
            numbers=reader.numbers,
            group=reader.group,
        )
        for kind, (queries, keys) in prepared.axes.items()
    }
    return Attention(name_of_model(model), maps, reader.task, prepared.output, prepared.notes)


def explain_weight(attention: AttentionMap, layer: int, head: int, query: int, key: int) -> CellWorking:
    """The steps from q and k to the weight at (layer, head, query, key), all counted from 0."""
    if not attention.working:
        raise InputError("These weights come without their queries and keys.")
    working = attention.working[layer]
    q, k, v = map(torch.from_numpy, (working.q[head, query], working.k[head], working.v[head]))
    bias = None if working.bias is None else torch.from_numpy(working.bias[head, query])
    mask = torch.where(torch.from_numpy(working.allowed[query]), 0.0, -torch.inf)
    alpha = attend(q, k, v, working.scale, bias, mask).weights
    return CellWorking(
        query=attention.queries[query].label,
        keys=tuple(token.label for token in attention.keys),
        key=key,
        q=q.numpy(),
        k=k[key].numpy(),
        dots=(k @ q).numpy(),
        scale=working.scale,
        bias=None if bias is None else bias.numpy(),
        allowed=working.allowed[query],
        scores=scores(q, k, working.scale, bias, mask).numpy(),
        weights=alpha.numpy(),
        weighted_values=(alpha[:, None] * v).numpy(),
        sharing=attention.sharing(head),
    )


def prepare(text: str, model: Model, pair: str, truncate: bool) -> tuple[Reader, Prepared]:
    if truncate:
        text = text[: max(TEXT_CHARACTERS - len(pair), 1)]
    check_text(text)
    check_text(text + pair)
    reader = open_reader(model)
    return reader, reader.prepare(text, pair)


def open_reader(model: Model) -> Reader:
    if isinstance(model, Transformer):
        return OwnReader(model)
    if model in topics.table("RECIPES") or (str(model).endswith(".safetensors") and not hub.find(model)):
        if not isinstance(loaded := load(model), Transformer):
            raise InputError(f"“{model}” is not a Transformer, so it has no attention heads to show.")
        return OwnReader(loaded)
    from nlpviz.transformer.hub_reader import HubReader  # importing transformers takes seconds

    return HubReader(model)


def _working(heads: Heads) -> LayerWorking:
    shape = heads.weights.shape[2:]
    mask = torch.zeros(shape) if heads.mask is None else heads.mask.expand(1, 1, *shape)[0, 0]
    bias = heads.bias[0].numpy() if heads.bias is not None and heads.bias.any() else None
    q, k, v = (batch_of_one[0].numpy() for batch_of_one in (heads.q, heads.k, heads.v))
    return LayerWorking(q, k, v, heads.scale, bias, mask.numpy() == 0)

"""What a Transformer predicts: after each layer, and with some of its heads silenced."""

from collections.abc import Iterable
from dataclasses import replace

import torch

from nlpviz.core.errors import InputError
from nlpviz.transformer.attention import Model, prepare
from nlpviz.transformer.reader import Prepared, Reader
from nlpviz.transformer.traces import Head, LayerPredictions, Silencing

BLANK = "____"
MASKS = ("[MASK]", "<mask>")


@torch.no_grad()
def predict_by_layer(
    text: str,
    model: Model = "transformer",
    *,
    pair: str = "",
    position: int | None = None,
    k: int = 5,
    truncate: bool = False,
) -> LayerPredictions:
    """Read a prediction out of every layer with the model's own output layer (the logit lens).

    `position` counts tokens from 0. By default a masked model fills the first [MASK], a causal
    one continues the text, and an encoder-decoder writes its first token.
    """
    reader, prepared = prepare(text, model, pair, truncate)
    position, context = _blank(reader, prepared, position)
    run = reader.run(prepared, position)
    top = torch.stack(run.logits).softmax(-1).topk(min(k, len(run.logits[0])))
    return LayerPredictions(
        context,
        layers=tuple(range(reader.depth - len(run.logits) + 1, reader.depth + 1)),
        tokens=tuple(tuple(map(reader.label, row)) for row in top.indices.tolist()),
        probabilities=top.values.numpy(),
    )


@torch.no_grad()
def silence(
    text: str,
    heads: Iterable[Head],
    model: Model = "transformer",
    *,
    pair: str = "",
    position: int | None = None,
    intact: Silencing | None = None,
    k: int = 4,
    truncate: bool = False,
) -> Silencing:
    """The same prediction with all heads, and with the output of `heads` set to zero.

    A head is (kind, layer, head), counted from 0. To try many sets of heads faster, pass an earlier
    result for the same text, model and position as `intact`.
    """
    reader, prepared = prepare(text, model, pair, truncate)
    position, context = _blank(reader, prepared, position)
    intact = intact or _with_all_heads(reader, prepared, position, context)
    keep, silenced = {kind: torch.ones(shape) for kind, shape in reader.shapes.items()}, sorted(set(heads))
    for kind, layer, head in silenced:
        layers, count = reader.shapes.get(kind, (0, 0))
        if not (0 <= layer < layers and 0 <= head < count):
            raise InputError(f"This model has no head {(kind, layer, head)}; layers and heads count from 0.")
        keep[kind][layer, head] = 0
    before, output = torch.from_numpy(intact.probabilities), intact.output_before
    after = reader.run(prepared, position, keep).logits[-1].softmax(-1) if silenced else before
    k = min(k, len(before))
    ids = list(dict.fromkeys([*before.topk(k).indices.tolist(), *after.topk(k).indices.tolist()]))
    return replace(
        intact,
        silenced=tuple(silenced),
        candidates=tuple(map(reader.label, ids)),
        before=before[ids].numpy(),
        after=after[ids].numpy(),
        output_after=reader.write(prepared, keep) if silenced and reader.task == "translate" else output,
    )


def _with_all_heads(reader: Reader, prepared: Prepared, position: int, context: tuple[str, ...]) -> Silencing:
    """The prediction, and an estimate of what each head does for it, from one gradient."""
    if not reader.shapes:
        raise InputError("nlpviz does not know this architecture, so it cannot reach in to silence a head.")
    gates = {kind: torch.ones(shape, requires_grad=True) for kind, shape in reader.shapes.items()}
    with torch.enable_grad():
        z = reader.run(prepared, position, gates).logits[-1]
        favourite = z.argmax()
        log_odds = z[favourite] - z.scatter(0, favourite, -torch.inf).logsumexp(0)
        # Michel, Levy and Neubig (2019): taking a head's gate ξ from 1 to 0 changes f by about -∂f/∂ξ.
        slopes = torch.autograd.grad(log_odds, list(gates.values()))
    effects = {kind: -slope.numpy() for kind, slope in zip(gates, slopes, strict=True)}
    p, output = z.detach().softmax(-1).numpy(), reader.write(prepared) if reader.task == "translate" else ""
    return Silencing(context, p, effects, output, silenced=(), candidates=(), before=p[:0], after=p[:0])


def _blank(reader: Reader, prepared: Prepared, position: int | None) -> tuple[int, tuple[str, ...]]:
    """The position to predict, and the tokens seen round it. For a masked model, it is masked in `prepared`."""
    if reader.task is None:
        raise InputError(
            "This model was saved without an output layer that predicts a masked token, "
            "or the next one from those before it."
        )
    labels = [token.label for token in list(prepared.axes.values())[-1][0]]
    if position is None and reader.task == "masked":
        position = next((t for t, label in enumerate(labels) if label in MASKS), None)
        if position is None:
            raise InputError("Put [MASK] in the text where the model should fill in a token.")
    if position is None:
        position = len(labels) - 1 if reader.task == "next" else 0
    if not 0 <= position < len(labels):
        raise InputError(f"There is no token {position + 1}: the text has {len(labels)}.")
    if reader.task == "masked":
        if reader.mask_id is None:
            raise InputError("This model's tokeniser names no mask token.")
        prepared.inputs["input_ids"][0, position] = reader.mask_id
        return position, (*labels[:position], BLANK, *labels[position + 1 :])
    return position, (*labels[: position + 1 if reader.task == "next" else position], BLANK)

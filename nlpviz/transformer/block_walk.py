"""Every tensor on the way through one block, with the equation that made it."""

from collections.abc import Iterator
from dataclasses import replace

import torch
from torch import Tensor

from nlpviz.core.errors import InputError
from nlpviz.textbook.self_attention import joined
from nlpviz.textbook.transformer_block import AttentionStep, Sublayer
from nlpviz.transformer.attention import Model, open_reader, prepare
from nlpviz.transformer.reader import BlockTensors
from nlpviz.transformer.traces import BlockWalk, Design, Floats, Kind, Stage

Labels = tuple[str, ...]
POSITIONS = {  # what the embeddings lack, where no vector is added for the position
    "bias": "Positions come in later, as a bias on the scores.",
    "rotation": "Positions come in later, by turning each query and key.",
    "none": "Nothing marks the positions.",
}
LAYER_NORM = "Layer norm", "γ (x − μ) / σ + β", "Each row is brought to mean 0 and spread 1, then rescaled."
RMS_NORM = "RMS norm", "γ x / √mean(x²)", "Each row is brought to one size, then rescaled."


def depths(model: Model) -> dict[str, int]:
    """How many blocks the model's encoder and its decoder have."""
    shapes = open_reader(model).shapes
    if not shapes:
        raise InputError("nlpviz does not know this architecture, so it cannot open its blocks.")
    return {stack: layers for stack, (layers, _) in shapes.items() if stack != "cross"}


@torch.no_grad()
def walk_block(
    text: str,
    model: Model = "transformer",
    *,
    pair: str = "",
    decoder: bool = False,
    layer: int = 0,
    truncate: bool = False,
) -> BlockWalk:
    """From the embeddings to the output of block `layer` (from 0). `decoder` chooses between two stacks."""
    stacks = depths(model)
    stack: Kind = "encoder" if "decoder" not in stacks or ("encoder" in stacks and not decoder) else "decoder"
    if not 0 <= layer < stacks[stack]:
        raise InputError(f"This model's {stack} has {stacks[stack]} layers, counted from 0.")
    reader, prepared = prepare(text, model, pair, truncate)
    labels = {kind: tuple(t.label for t in keys) for kind, (_, keys) in prepared.axes.items()}
    tokens, tensors = labels[stack], reader.block_tensors(prepared, stack, layer)
    design, step = tensors.design, tensors.step

    stages = list(_inputs(tensors, layer, tokens))
    for part, attention in (("attention", step.attention), ("cross", step.cross)):
        if attention:
            keys = labels["cross"] if part == "cross" else tokens
            inner = _attention(part, attention, design, tokens, keys, reader.group, stack == "decoder")
            norm, *rest = _residual(part, attention.sublayer, inner, design, tokens)
            if layer == 0 and design.norm_first and design.normed_embeddings:  # ModernBERT
                norm = replace(norm, equation="x̂ = x", reason="The first block needs none of its own.")
            stages += [norm, *rest]
    stages += _residual("feed-forward", step.feed_forward, _feed_forward(tensors, tokens), design, tokens)
    return BlockWalk(stack, layer, design, tuple(stages), prepared.notes)


def _inputs(tensors: BlockTensors, layer: int, tokens: Labels) -> Iterator[Stage]:
    design, terms = tensors.design, tensors.terms
    E = "√d E[token]" if design.scaled_embeddings else "E[token]"
    P, how = "P[t]", "One learned row for each place in the text."
    if design.positions == "sinusoids":
        P, how = "P[t] = sin, cos (t / 10000^(2i/d))", "Waves, fast to slow, mark each place."
    words = {
        "embedding": ("Embeddings", E, "One learned row for each token, wherever it stands."),
        "position": ("Positional encoding", P, how),
        "segment": ("Segments", "S[sentence]", "A learned row for each sentence that the model tells apart."),
    }
    for part, values in terms.items():
        yield Stage(part, *words[part], _rows(values), tokens)

    total = " + ".join([E, "P[t]", "S[sentence]"][: len(terms)])
    equation = f"x = LayerNorm({total})" if design.normed_embeddings else f"x = {total}"
    reason = POSITIONS.get(design.positions, "Their sum starts the residual stream.")
    if layer:
        equation, reason = "x", f"The residual stream as block {layer} left it."
    yield Stage("input", "Block input", equation, reason, _rows(tensors.step.input), tokens)


def _residual(part: str, step: Sublayer, inner: list[Stage], design: Design, tokens: Labels) -> list[Stage]:
    """A sublayer's own stages, with the norm before them or after the sum."""
    name, formula, reason = RMS_NORM if design.rms else LAYER_NORM
    last = ": block output" if part == "feed-forward" else ""
    added = "x ← x + u", "The update is added, so what came in is not lost.", _rows(step.output), tokens
    normed = reason, _rows(step.normed), tokens
    if design.norm_first:
        norm = Stage(f"{part} norm", name, f"x̂ = {formula}", *normed)
        return [norm, *inner, Stage(f"{part} sum", f"Residual{last}", *added)]
    norm = Stage(f"{part} norm", name + last, f"x ← {formula}", *normed)
    return [*inner, Stage(f"{part} sum", "Residual", *added), norm]


def _attention(
    part: str, step: AttentionStep, design: Design, tokens: Labels, keys: Labels, group: int, causal: bool
) -> list[Stage]:
    heads, own, x = step.heads, part == "attention", "x̂" if design.norm_first else "x"
    memory, offered = (x, "") if own else ("memory", " The memory is the encoder's output.")
    Q, K = f"{x} W_Q", f"{memory} W_K"
    if design.normed_queries:
        Q, K = f"RMSNorm({Q})", f"RMSNorm({K})"
    if design.positions == "rotation":
        Q, K = f"rotate({Q}, t)", f"rotate({K}, t)"
    scores = "Q Kᵀ" + {1: "", heads.q.shape[-1] ** -0.5: " / √dₖ"}.get(heads.scale, f" × {heads.scale:.3g}")
    if own and design.positions == "bias":
        scores += " + position bias"
    if own and (causal or (heads.mask is not None and heads.mask.any())):
        scores += " + mask"

    def by_head(name: str, equation: str, reason: str, values: Tensor, rows: Labels = tokens) -> Stage:
        columns = "key" if name == "Weights" else "dimension"
        return Stage(part, name, equation, reason, _rows(joined(values)), rows, columns, values.shape[1])

    def shared(name: str, equation: str, reason: str, values: Tensor) -> Stage:
        reason += f" Each serves {group} heads of queries." if group > 1 else ""
        return replace(by_head(name, equation, reason, values[:, ::group], keys), shared_by=group)

    u = _rows(step.sublayer.update)
    return [
        by_head("Queries", f"Q = {Q}", "What each token is looking for, in each head.", heads.q),
        shared("Keys", f"K = {K}", f"What each token is found by.{offered}", heads.k),
        shared("Values", f"V = {memory} W_V", "What each token hands over when it is found.", heads.v),
        by_head("Weights", f"α = softmax({scores})", "Each row of each head sums to 1.", heads.weights),
        by_head("Contexts", "c = α V", "Each head's weighted mean of the values.", heads.context),
        Stage(part, "Heads mixed", "u = [c₁ … cₕ] W_O", "One matrix joins what the heads found.", u, tokens),
    ]


def _feed_forward(tensors: BlockTensors, tokens: Labels) -> list[Stage]:
    design, a, u = tensors.design, _rows(tensors.step.hidden), _rows(tensors.step.feed_forward.update)
    x = "x̂" if design.norm_first else "x"
    hidden = f"a = {design.activation}({x} W₁)" + (f" × {x} W₃" if design.gated else "")
    reason = f"Each token alone; {(a > 0).mean():.0%} of the units are above 0."
    return [
        Stage("feed-forward", "Hidden units", hidden, reason, a, tokens, "unit"),
        Stage("feed-forward", "Back to d", "u = a W₂", "What the hidden units write.", u, tokens),
    ]


def _rows(values: Tensor) -> Floats:
    """A batch of one as (token, column)."""
    return values.reshape(values.shape[-2:]).numpy()

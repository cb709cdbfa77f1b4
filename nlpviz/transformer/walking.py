"""Every tensor on the way through one block of the project's own Transformer."""

import torch
from torch import Tensor

from nlpviz.errors import InputError
from nlpviz.transformer.blocks import AttentionStep
from nlpviz.transformer.own_reader import OwnReader
from nlpviz.transformer.reading import Model, prepare
from nlpviz.transformer.traces import BlockWalk, Stage


@torch.no_grad()
def walk_block(
    text: str, model: Model = "transformer", *, pair: str = "", decoder: bool = False, layer: int = 0
) -> BlockWalk:
    """From the embeddings to the output of block `layer` (from 0) of the encoder or the decoder."""
    reader, prepared = prepare(text, model, pair)
    if not isinstance(reader, OwnReader):
        raise InputError(
            "The walk through a block needs the bundled Transformer, whose every step is written out."
        )
    network = reader.model
    if not 0 <= layer < network.layers:
        raise InputError(f"This model has {network.layers} layers.")
    step = reader.steps(prepared)[decoder][layer]
    tokens, source = (
        tuple(t.label for t in prepared.axes[k][0]) for k in ("decoder" if decoder else "encoder", "encoder")
    )
    table, ids = (network.target_embedding, "previous") if decoder else (network.source_embedding, "source")
    E, PE = network.embed(table, prepared.inputs[ids])

    def stage(
        part: str, name: str, equation: str, reason: str, values: Tensor, columns: str = "dimension"
    ) -> Stage:
        return Stage(part, name, equation, reason, values.squeeze(0).numpy(), tokens, columns)

    def attention(part: str, step: AttentionStep, keys: tuple[str, ...], origin: str) -> list[Stage]:
        heads, (normed, update, output) = step.heads, step.sublayer
        by_head = [
            ("Queries", "Q = x̂ W_Q", "What each token is looking for, in each head.", heads.q, tokens),
            ("Keys", f"K = {origin} W_K", "What each token offers to be found by.", heads.k, keys),
            ("Values", f"V = {origin} W_V", "What each token hands over when it is found.", heads.v, keys),
            (
                "Weights",
                "α = softmax(Q Kᵀ / √d_k + mask)",
                "Each row of each head sums to 1.",
                heads.weights,
                tokens,
            ),
            ("Contexts", "c = α V", "Each head's weighted mean of the values.", heads.context, tokens),
        ]
        return [
            stage(f"{part} norm", "Layer norm", *_NORM, normed),
            *(
                Stage(
                    part, name, equation, reason, values[0].transpose(0, 1).flatten(1).numpy(), rows,
                    "key" if name == "Weights" else "dimension", network.heads, signed=name != "Weights",
                )
                for name, equation, reason, values, rows in by_head
            ),
            stage(part, "Heads mixed", "u = [c₁ … cₕ] W_O", "One matrix joins what the heads found.", update),
            stage(f"{part} sum", "Residual", *_RESIDUAL, output),
        ]  # fmt: skip

    below = f"After block {layer}" if layer else "Their sum"
    stages = [
        stage(
            "embedding", "Embeddings", "√d E[token]", "One learned row for each token, wherever it stands.", E
        ),
        stage(
            "position",
            "Positional encoding",
            "sin, cos (t / 10000^(2i/d))",
            "Waves, fast to slow, mark each place.",
            PE,
        ),
        stage(
            "input",
            "Block input",
            "x" if layer else "x = √d E + PE",
            f"{below}: the residual stream.",
            step.input,
        ),
        *attention("attention", step.attention, tokens, "x̂"),
        *(attention("cross", step.cross, source, "memory") if step.cross else ()),
        stage("feed-forward norm", "Layer norm", *_NORM, step.feed_forward.normed),
        stage(
            "feed-forward",
            "Hidden units",
            "a = max(0, x̂ W₁ + b₁)",
            "Each token alone; most units stay at 0.",
            step.hidden,
            "unit",
        ),
        stage(
            "feed-forward",
            "Back to d",
            "u = a W₂ + b₂",
            "What the active units write.",
            step.feed_forward.update,
        ),
        stage("feed-forward sum", "Residual: block output", *_RESIDUAL, step.feed_forward.output),
    ]
    return BlockWalk(
        f"{'Decoder' if decoder else 'Encoder'} block {layer + 1}", tuple(stages), prepared.notes
    )


_NORM = "x̂ = γ (x − μ) / σ + β", "Each row is brought to mean 0 and spread 1, then rescaled."
_RESIDUAL = "x ← x + u", "The update is added, so what came in is not lost."

"""wav2vec2 (Baevski, Zhou, Mohamed and Auli, 2020): letter probabilities every 20 ms."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import torch

from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io import hub
from nlpviz.speech import WAV2VEC2
from nlpviz.speech.pieces import in_pieces
from nlpviz.speech.posteriors import Posteriors
from nlpviz.speech.traces import Audio, Floats
from nlpviz.textbook.ctc import BLANK

RATE, HOP = 16_000, 0.02
# bfloat16 is quicker where the processor has it, but its rounding differs between machines. No page uses it.
FAST = torch.bfloat16 if torch.cpu.get_capabilities().get("avx512_bf16") else torch.float32


def wav2vec2(fast: bool) -> hub.HubModel:
    # torch's fused attention multiplies with MKL, and is the slower one here.
    return hub.load(
        WAV2VEC2, "AutoModelForCTC", dtype=FAST if fast else torch.float32, attn_implementation="eager"
    )


def states(
    audio: Audio, layer: int | None, report: Report = ignore, *, fast: bool = False
) -> Iterator[Floats]:
    """Piece by piece, one layer's (time, unit) states; with no layer, the logits."""
    model: Any = wav2vec2(fast).model
    body, latest = model.wav2vec2, Progress(0)

    def remember(progress: Progress) -> None:
        nonlocal latest
        report(latest := progress)

    def through(layers: Iterable[Any], h: torch.Tensor) -> torch.Tensor:
        for each in layers:
            report(latest)  # a piece takes seconds, so the work can be cancelled after any layer
            h = each(h)
        return h

    @torch.inference_mode()
    def run(x: Floats) -> Floats:
        standard = torch.from_numpy((x - x.mean()) / np.sqrt(x.var() + 1e-7)).to(model.dtype)
        h = through(body.feature_extractor.conv_layers, standard[None, None])  # (1, channel, time)
        h, _ = body.feature_projection(h.transpose(1, 2))  # (1, time, unit)
        h = body.encoder.layer_norm(h + body.encoder.pos_conv_embed(h))
        h = through(body.encoder.layers[:layer], h)
        return (model.lm_head(h) if layer is None else h)[0].float().numpy()

    return in_pieces(audio, run, rate=RATE, hop=HOP, piece=16, context=1, report=remember)


def listen(
    audio: Audio, report: Report = ignore, *, start: float = 0.0, end: float | None = None, fast: bool = False
) -> Posteriors:
    """wav2vec2's letter probabilities for English speech, every 20 ms from `start` to `end` seconds.

    `fast` allows bfloat16, whose results differ by a few per cent between machines and thread counts.
    """
    tokenizer = wav2vec2(fast).tokenizer
    names = {tokenizer.pad_token: BLANK, tokenizer.word_delimiter_token: " "}
    symbols = {k: names.get(token, token.lower()) for token, k in tokenizer.get_vocab().items()}
    kept = [k for k in sorted(symbols) if len(symbols[k]) == 1]  # <s>, </s> and <unk> are never heard
    pieces = states(audio.between(start, end), None, report, fast=fast)
    logits = torch.from_numpy(np.concatenate([rows[:, kept] for rows in pieces]))
    return Posteriors(logits.log_softmax(-1).numpy(), tuple(symbols[k] for k in kept), HOP, start, audio)

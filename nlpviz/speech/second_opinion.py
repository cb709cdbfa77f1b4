"""Whisper (Radford et al., 2022) checks a candidate: how likely is it to write this very phrase?

It is far steadier in noise than wav2vec2, but too slow to ask about every moment of a clip.
"""

from collections.abc import Sequence
from functools import cache
from typing import Any

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor
from transformers import WhisperFeatureExtractor

from nlpviz import hub
from nlpviz.speech.audio import resample
from nlpviz.speech.listening import PRECISION, RATE
from nlpviz.speech.spotting import WHISPER
from nlpviz.speech.traces import Audio

TASK = ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]


@cache
def _features() -> Any:
    return WhisperFeatureExtractor()


@cache
def _ends_word(tokenizer: Any) -> Tensor:
    """The tokens that do not go on with the word before. Ġ stands for a space."""
    tokens = tokenizer.convert_ids_to_tokens(range(len(tokenizer)))
    return torch.tensor([not token[:1].isalpha() or token[0] == "Ġ" for token in tokens])


def _encode(encoder: Any, audio: Audio) -> Tensor:
    """The encoder on 5 s of input. Its own `forward` insists on 30 s, which takes eight times as long."""
    x = resample(audio.between(0, 29), RATE).samples
    x = np.pad(0.08 * x / (x.std() + 1e-6), (RATE // 10, 0))
    length = max(5, len(x) // RATE + 1) * RATE
    mel = _features()(x, max_length=length, sampling_rate=RATE, return_tensors="pt").input_features
    h = F.gelu(encoder.conv2(F.gelu(encoder.conv1(mel.to(PRECISION))))).transpose(1, 2)
    h = h + encoder.embed_positions.weight[: h.shape[1]]
    for layer in encoder.layers:
        h = layer(h, None)
    return encoder.layer_norm(h)


@torch.inference_mode()
def log_probabilities(audio: Audio, texts: Sequence[str]) -> list[float]:
    """For each text, ln p(the transcript starts with it, as whole words, in any usual case | audio)."""
    model, tokenizer = hub.load(WHISPER, "AutoModelForSpeechSeq2Seq", dtype=PRECISION)
    heard, task = _encode(model.model.encoder, audio), tokenizer.convert_tokens_to_ids(TASK)
    cases = [{text, text.capitalize(), text.title()} for text in texts]
    spellings = {
        form: tokenizer.encode(f" {form}", add_special_tokens=False)
        for forms in cases
        for form in sorted(forms)
    }
    longest = max(map(len, spellings.values()))
    tokens = torch.tensor([task + ids + [0] * (longest - len(ids)) for ids in spellings.values()])
    heard = heard.expand(len(tokens), -1, -1)
    states = model.model.decoder(tokens, encoder_hidden_states=heard, use_cache=False).last_hidden_state
    log_p = model.proj_out(states[:, len(task) - 1 :]).float().log_softmax(-1)
    totals = {
        form: float(row[range(len(ids)), ids].sum() + row[len(ids), _ends_word(tokenizer)].logsumexp(0))
        for row, (form, ids) in zip(log_p, spellings.items(), strict=True)
    }
    return [float(np.logaddexp.reduce([totals[form] for form in sorted(forms)])) for forms in cases]

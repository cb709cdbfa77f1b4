"""Whisper (Radford et al., 2022) checks a candidate: how likely is it to write this very phrase?

It is far steadier in noise than wav2vec2, but too slow to ask about every moment of a clip.
"""

from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import gelu
from transformers import WhisperFeatureExtractor

from nlpviz.io import hub
from nlpviz.speech import WHISPER
from nlpviz.speech.audio import resample
from nlpviz.speech.traces import Audio
from nlpviz.speech.wav2vec2 import RATE

TASK = ["<|startoftranscript|>", "<|en|>", "<|transcribe|>", "<|notimestamps|>"]
LOG_MEL = WhisperFeatureExtractor()


@cache
def _ends_word(tokenizer: Any) -> Tensor:
    """The tokens that do not go on with the word before. Ġ stands for a space."""
    tokens = tokenizer.convert_ids_to_tokens(range(len(tokenizer)))
    return torch.tensor([not token[:1].isalpha() or token[0] == "Ġ" for token in tokens])


def _whisper() -> hub.HubModel:
    return hub.load(WHISPER, "AutoModelForSpeechSeq2Seq")


def _encoder(mel: Tensor) -> Tensor:
    """The encoder's own layers on a shorter input. Its usual 30 s take eight times as long as 5 s."""
    encoder = _whisper().model.get_encoder()
    h = gelu(encoder.conv2(gelu(encoder.conv1(mel)))).transpose(1, 2)  # (1, time, unit)
    h = h + encoder.embed_positions.weight[: h.shape[1]]
    for layer in encoder.layers:
        h = layer(h, None)
    return encoder.layer_norm(h)


def _encode(audio: Audio) -> Tensor:
    x = resample(audio.between(0, 29), RATE).samples
    x = np.pad(0.08 * x / (x.std() + 1e-6), (RATE // 10, 0))
    seconds = max(5, len(x) // RATE + 1)
    mel = LOG_MEL(x, max_length=seconds * RATE, sampling_rate=RATE, return_tensors="pt").input_features
    return _encoder(mel)


@lru_cache(64)
def prior(text: str) -> float:
    """ln p(text) when there is nothing to hear: how usual Whisper finds it."""
    return log_probabilities(Audio(np.zeros(RATE, np.float32), RATE), [(text, "")])[0]


@torch.inference_mode()
def log_probabilities(audio: Audio, questions: Sequence[tuple[str, str]]) -> list[float]:
    """For each (text, hint), ln p(the transcript starts with the text, in any usual case | audio, hint).

    Whisper reads a hint as the sentence before this sound, and so learns how a rare name is spelt.
    """
    model, tokenizer = _whisper()

    def pieces(text: str) -> list[int]:
        return tokenizer.encode(f" {text}", add_special_tokens=False)

    earlier, *task = tokenizer.convert_tokens_to_ids(["<|startofprev|>", *TASK])
    prompts = [[earlier, *pieces(f"{hint.capitalize()}."), *task] if hint else task for _, hint in questions]
    rows = [
        (i, prompts[i], pieces(form))
        for i, (text, _) in enumerate(questions)
        for form in sorted({text, text.capitalize(), text.title()})
    ]
    states = _decode(model.get_decoder(), _encode(audio), [a + b for _, a, b in rows])
    wanted = [h[len(prompt) - 1 :] for h, (_, prompt, _) in zip(states, rows, strict=True)]
    logits = model.get_output_embeddings()(torch.cat(wanted))
    steps = logits.log_softmax(-1).split([len(h) for h in wanted])
    totals = np.full(len(questions), -np.inf)
    for log_p, (i, _, ids) in zip(steps, rows, strict=True):
        whole_words = log_p[range(len(ids)), ids].sum() + log_p[-1, _ends_word(tokenizer)].logsumexp(0)
        totals[i] = np.logaddexp(totals[i], float(whole_words))
    return totals.tolist()


def _decode(decoder: Any, heard: Tensor, sequences: Sequence[list[int]]) -> Sequence[Tensor]:
    """Each sequence's states. They go end to end in one row, so that the sound's keys are made only once."""
    lengths = [len(sequence) for sequence in sequences]
    owner = torch.arange(len(lengths)).repeat_interleave(torch.tensor(lengths))
    visible = (owner[:, None] == owner).tril()
    decoded = decoder(
        torch.tensor([[token for sequence in sequences for token in sequence]]),
        attention_mask=torch.where(visible, 0, -1e9)[None, None],
        position_ids=visible.sum(1)[None] - 1,
        encoder_hidden_states=heard,
        use_cache=False,
    )
    return decoded.last_hidden_state[0].split(lengths)

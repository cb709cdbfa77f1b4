"""What both bundled models start with: a log-mel spectrogram, then convolutions over it."""

from functools import cache
from typing import Any

import numpy as np
import scipy.ndimage
import torch
from torch import Tensor, nn

from nlpviz.speech.fft import fast_stft
from nlpviz.speech.pieces import in_pieces
from nlpviz.speech.traces import Audio, Floats
from nlpviz.textbook.fourier import window
from nlpviz.textbook.mel import mel_filters

BANDS = 40


@cache
def _window_and_filters(rate: int) -> tuple[Floats, Floats]:
    w = window("hann", rate // 40)  # 25 ms
    filters, _ = mel_filters(np.fft.rfftfreq(len(w), 1 / rate), BANDS)
    return w, filters.T.copy()


def log_mel(x: Floats, rate: int) -> Floats:
    """(time, band) every 10 ms, less each band's mean over 2 s: level and microphone drop out."""
    w, filters = _window_and_filters(rate)
    power = np.abs(fast_stft(x, np.arange(0, len(x), rate // 100), w)) ** 2 @ filters
    nearby = np.abs(scipy.ndimage.uniform_filter1d(power.mean(axis=1), 200))
    logs = np.log(power + 1e-4 * nearby[:, None] + 1e-10)  # the floor hides how clean a pause is
    return np.asarray(logs - scipy.ndimage.uniform_filter1d(logs, 200, axis=0)) / 3


class FrontEnd(nn.Module):
    """Filters slide along frequency as well as time, so that a higher voice looks much the same."""

    def __init__(self, units: int, stride: int) -> None:
        super().__init__()
        self.convolutions = nn.Sequential(
            nn.Conv2d(1, 16, 5, stride=2, padding=2, bias=False),
            nn.BatchNorm2d(16),
            nn.ReLU(),
            nn.Conv2d(16, 32, (5, 3), stride=(stride // 2, 2), padding=(2, 1), bias=False),
            nn.BatchNorm2d(32),
            nn.ReLU(),
        )
        self.project = nn.Sequential(nn.Linear(32 * BANDS // 4, units), nn.LayerNorm(units))

    def forward(self, features: Tensor) -> Tensor:
        """(batch, time, band) -> (batch, time / stride, unit)"""
        image = features[..., None].permute(0, 3, 1, 2)  # one channel, stored last: twice as fast
        maps = self.convolutions(image)  # (batch, channel, time, band)
        return torch.relu(self.project(maps.permute(0, 2, 3, 1).flatten(2)))


@torch.inference_mode()
def outputs(model: nn.Module, audio: Audio, *, rate: int, **timing: Any) -> Tensor:
    """A model's (time, output) for a clip of any length, which it hears a minute at a time."""

    def run(x: Floats) -> Floats:
        return model(torch.from_numpy(log_mel(x, rate))[None])[0].numpy()

    return torch.from_numpy(np.concatenate(list(in_pieces(audio, run, rate=rate, piece=60, **timing))))

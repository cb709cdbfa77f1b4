"""Pitch by YIN (de Cheveigné and Kawahara, 2002): the shortest lag at which a frame repeats."""

import librosa
import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.speech.fft import frames
from nlpviz.speech.pieces import stretches
from nlpviz.speech.traces import Audio, Floats

LOW, HIGH = 60, 1100  # Hz
FRAMES = 500  # that are worked on at a time


def pitch(audio: Audio, seconds: Floats, report: Report = ignore) -> Floats:
    """The fundamental frequency at each of these rising times; NaN where the sound is not voiced."""
    if audio.rate < 2 * HIGH:
        raise InputError(f"Pitch needs a sample rate of at least {2 * HIGH:,} Hz.")
    W = audio.rate // LOW + 2  # the longest lag
    centres, found = np.round(seconds * audio.rate).astype(int), np.empty(len(seconds))
    for group, x, x_starts in stretches(audio, centres, 2 * W, 2 * W):
        for i in group[::FRAMES]:
            report(Progress(i / len(centres), f"{i:,} of {len(centres):,} frames"))
            j = min(i + FRAMES, group.stop)
            found[i:j] = _yin(frames(x, centres[i:j] - x_starts, 3 * W), W, audio.rate)
    return found


def _yin(x: Floats, W: int, rate: int) -> Floats:
    """The pitch of each frame in `x`, which is (frame, 3W)."""
    # The shortest lags are tried too. Without them, a whistle above HIGH would get a fraction of its pitch.
    hertz = librosa.yin(x, fmin=LOW, fmax=rate / 2, sr=rate, frame_length=3 * W, center=False)[:, 0]

    # YIN always names a lag. A frame is voiced if it really is like itself that much later.
    lags = np.round(rate / hertz).astype(int).clip(1, W)
    now, later = x[:, : 2 * W], np.take_along_axis(x, lags[:, None] + np.arange(2 * W), axis=1)
    voiced = ((now - later) ** 2).sum(axis=1) < 0.35 * (now**2 + later**2).sum(axis=1)
    return np.where(voiced & (hertz < HIGH), hertz, np.nan)

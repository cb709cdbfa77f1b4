"""Making sounds and mixing them."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.speech.traces import Audio, Floats

RATE = 16_000
NOISE_SLOPES = {"white": 0.0, "pink": 1.0, "brown": 2.0}  # power falls as 1 / f^slope


def tones(hertz: Sequence[float], *, seconds: float = 2.0, rate: int = RATE) -> Audio:
    """Equal sines, added: x(t) = Σ sin(2π f t)."""
    if not hertz or not all(0 < f < rate / 2 for f in hertz):
        raise InputError(f"Give one or more frequencies between 0 and {rate // 2} Hz.")
    t = np.arange(round(seconds * rate)) / rate
    return _sound(sum((np.sin(2 * np.pi * f * t) for f in hertz), 0 * t) / len(hertz), rate)


def chirp(low: float, high: float, *, seconds: float = 2.0, rate: int = RATE) -> Audio:
    """A sine whose frequency moves in a straight line; the phase is the frequency's integral."""
    t = np.arange(round(seconds * rate)) / rate
    return _sound(np.sin(2 * np.pi * (low * t + (high - low) * t**2 / (2 * seconds))), rate)


def clicks(a_second: float, *, seconds: float = 2.0, rate: int = RATE) -> Audio:
    x = np.zeros(round(seconds * rate))
    x[round(rate / a_second / 2) :: round(rate / a_second)] = 1
    return _sound(x, rate)


def noise(colour: str = "white", *, seconds: float = 2.0, rate: int = RATE, seed: int = 0) -> Audio:
    n = max(round(seconds * rate), 2)
    spectrum = np.fft.rfft(np.random.default_rng(seed).standard_normal(n))
    f = np.maximum(np.fft.rfftfreq(n, 1 / rate), 20)
    x = np.fft.irfft(spectrum / f ** (NOISE_SLOPES[colour] / 2), n)
    return _sound(x / np.abs(x).max(), rate)


def make_sound(kind: str, **settings: Any) -> Audio:
    """Two seconds of "tones" (`hertz`), a "chirp" (`low`, `high`), "clicks" (`a_second`) or "noise" (`colour`)."""
    makers: dict[str, Any] = {"tones": tones, "chirp": chirp, "clicks": clicks, "noise": noise}
    if kind not in makers:
        raise InputError(f"The sound must be one of {', '.join(makers)}.")
    return makers[kind](**settings)


def _sound(x: Floats, rate: int) -> Audio:
    return Audio((0.5 * x).astype(np.float32), rate)


def level(x: Floats) -> float:
    """The root mean square."""
    return float(np.sqrt(x @ x / max(len(x), 1)))


def add_noise(audio: Audio, background: Floats, decibels: float) -> Audio:
    """Loop the background under the clip at this signal-to-noise ratio, over the whole clip."""
    n = np.resize(background, len(audio.samples))
    n *= level(audio.samples) / max(level(n), 1e-9) / 10 ** (decibels / 20)
    n += audio.samples
    return Audio(n, audio.rate)


def add_chimes(audio: Audio, seconds: Iterable[float]) -> Audio:
    """A copy with a two-note bell at each of these times, lengthened if one rings past the end."""
    t = np.arange(round(0.45 * audio.rate)) / audio.rate
    late = np.maximum(t - 0.1, 0)
    bell = np.sin(2 * np.pi * 1319 * t) * np.exp(-14 * t)
    bell += np.sin(2 * np.pi * 1760 * late) * np.exp(-14 * late)
    starts = [max(0, round(second * audio.rate)) for second in seconds]
    x = np.pad(audio.samples, (0, max([0, *(s + len(t) - audio.count for s in starts)])))
    for start in starts:
        x[start : start + len(t)] += 0.15 * bell
    return Audio(x, audio.rate)

"""A clip's spectrogram, what is computed from it, and the ways back to sound."""

import math
from dataclasses import dataclass

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.plotted import Plotted
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.speech.fft import fast_stft, inverse_stft
from nlpviz.speech.pieces import stretches
from nlpviz.speech.pitch import pitch
from nlpviz.speech.traces import Audio, Floats, Integers, View
from nlpviz.textbook import fourier, mel


@dataclass(frozen=True, eq=False)
class Spectrogram(Plotted):
    decibels: Floats  # (frequency, time); a full-scale sine is 0 dB
    hertz: Floats
    seconds: Floats  # the centre of each column
    stride: int  # each column stands for this many frames, and holds their maximum
    window: Floats  # w[n]
    hop: int  # samples from one frame to the next
    audio: Audio  # the whole clip
    view: View  # the stretch of it that the columns cover

    def mel(self, bands: int = 40) -> "MelSpectrogram":
        filters, centres = mel.mel_filters(self.hertz, bands)
        decibels = mel.mel_spectrogram(self.decibels, filters)
        return MelSpectrogram(decibels, centres, self.seconds, filters, self)

    def pitch(self, report: Report = ignore) -> Floats:
        """The fundamental frequency in each column, in hertz; NaN where the sound is not voiced."""
        return pitch(self.audio, self.seconds, report)


@dataclass(frozen=True, eq=False)
class MelSpectrogram(Plotted):
    decibels: Floats  # (band, time)
    hertz: Floats  # each band's peak
    seconds: Floats
    filters: Floats  # (band, frequency)
    linear: Spectrogram

    def mfcc(self, count: int = 13) -> Floats:
        """The first mel-frequency cepstral coefficients, as (coefficient, time)."""
        return mel.mfcc(self.decibels, count)


@dataclass(frozen=True, eq=False)
class Region(Plotted):
    sound: Audio  # of the region alone
    seconds: View
    hertz: tuple[float, float]
    audio: Audio  # the whole clip


def spectrogram(
    audio: Audio,
    *,
    window_ms: float = 25,
    hop_ms: float = 10,
    window: str = "hann",
    start: float = 0.0,
    end: float | None = None,
    max_columns: int | None = None,
    fft: bool = True,
    report: Report = ignore,
) -> Spectrogram:
    """The spectrogram from `start` to `end` seconds, at the clip's own sample rate.

    With `max_columns`, a column of a long stretch holds the maximum of each bin over several frames, so that
    no short sound is lost. Those frames overlap by half, or less if the hop is longer.
    Without `fft`, each bin is summed as the textbook writes it, which is far slower.
    """
    if window not in fourier.WINDOWS:
        raise InputError(f"The window must be one of {', '.join(fourier.WINDOWS)}.")
    w, hop = fourier.window(window, _in_samples(window_ms, audio.rate)), _in_samples(hop_ms, audio.rate)
    end = audio.duration if end is None else min(end, audio.duration)
    if not 0 <= start <= end:
        raise InputError(f"The start must lie between 0 and {end:.2f} s.")
    first, last = round(start * audio.rate) // hop, round(end * audio.rate) // hop
    stride = math.ceil((last - first + 1) / max_columns) if max_columns else 1
    starts = np.arange(first, last + 1, stride)  # each column's first frame
    within = np.arange(0, stride, max(1, len(w) // 2 // hop))  # and the frames that it pools, from that one
    hertz = np.fft.rfftfreq(len(w), 1 / audio.rate)
    decibels = np.empty((len(starts), len(hertz)), np.float32)
    stft = fast_stft if fft else fourier.stft
    block = max(1, 100_000 // (len(w) * len(within)))  # columns that fit in the processor's cache
    for columns, x, x_starts in stretches(audio, starts * hop, len(w), stride * hop + len(w)):
        for i in columns[::block]:
            report(Progress(i / len(starts), f"{i:,} of {len(starts):,} columns"))
            j = min(i + block, columns.stop)
            centres = np.minimum(starts[i:j, None] + within, last) * hop - x_starts  # (column, frame)
            X = np.abs(stft(x, centres.ravel(), w)).reshape(*centres.shape, -1)
            decibels[i:j] = fourier.in_decibels(X.max(axis=1), w)
    seconds = (starts + within.mean()) * hop / audio.rate
    return Spectrogram(decibels.T, hertz, seconds, stride, w, hop, audio, (start, end))


def _in_samples(milliseconds: float, rate: int) -> int:
    if not 0 < milliseconds <= 1000:
        raise InputError("The window and the hop must each be above 0 and at most 1000 ms.")
    return max(2, round(milliseconds * rate / 1000))


def _invertible_frames(audio: Audio) -> tuple[Floats, int, Integers]:
    """A 32 ms window, a hop of a quarter of it, and the centres of the frames."""
    hop = _in_samples(8, audio.rate)
    return fourier.window("hann", 4 * hop), hop, np.arange(0, audio.count + hop, hop)


def keep_region(audio: Audio, seconds: View, hertz: tuple[float, float]) -> Region:
    """Only this box of the spectrogram, turned back into sound."""
    part = audio.between(*seconds)
    w, hop, centres = _invertible_frames(part)
    f = np.fft.rfftfreq(len(w), 1 / audio.rate)
    X = fast_stft(part.samples, centres, w) * ((f >= hertz[0]) & (f <= hertz[1]))
    return Region(Audio(inverse_stft(X, w, hop, part.count), audio.rate), seconds, hertz, audio)


def rebuild_from_mel(audio: Audio, bands: int = 40, *, keep_phase: bool = False) -> Audio:
    """The clip rebuilt from its mel spectrogram, which has lost fine frequency and all phase."""
    w, hop, centres = _invertible_frames(audio)
    X = fast_stft(audio.samples, centres, w)
    M, _ = mel.mel_filters(np.fft.rfftfreq(len(w), 1 / audio.rate), bands)
    power = np.abs(X) ** 2 @ M.T @ np.linalg.pinv(M, rtol=1e-3).T
    magnitude = np.sqrt(np.maximum(power, 0))

    def sound(phases: np.ndarray) -> Floats:
        return inverse_stft(magnitude * phases / (np.abs(phases) + 1e-12), w, hop, audio.count)

    if not keep_phase:
        # Griffin and Lim (1984), with momentum: take the phases of the nearest real signal.
        angles = np.random.default_rng(0).uniform(0, 2 * np.pi, X.shape)
        X = previous = np.exp(1j * angles).astype(np.complex64)
        for _ in range(16):
            nearest = fast_stft(sound(X), centres, w)
            X, previous = nearest + 0.99 * (nearest - previous), nearest
    return Audio(sound(X), audio.rate)

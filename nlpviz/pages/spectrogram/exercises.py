"""Exercises on bins, aliasing and the mel scale."""

from random import Random

import numpy as np

from nlpviz.course.exercises import Kind, Problem
from nlpviz.course.guides import Settings
from nlpviz.textbook import fourier, mel

RATE = 16_000  # of the sounds that the page makes
TRANSFORM: Settings = {"view": "One frame", "at": 1, "frame.step": 3}


def _strongest_bin(hertz: int, N: int) -> int:
    x = np.sin(2 * np.pi * hertz * np.arange(N) / RATE)
    return int(np.abs(fourier.dft(fourier.window("hann", N) * x)).argmax())


def strongest_bin(random: Random) -> Problem:
    milliseconds = random.choice([4, 8, 16, 25])
    N = milliseconds * RATE // 1000
    spacing = RATE / N
    hertz = random.choice([f for f in range(900, 7000, 50) if abs(f / spacing - round(f / spacing)) < 0.3])
    k = _strongest_bin(hertz, N)
    return Problem(
        f"""A pure tone of {hertz:,} Hz is recorded at a [[sample rate]] of {RATE:,} Hz. One [[frame]] of
        {milliseconds} ms goes through the [[Fourier transform]], with no samples added.
        The [[bins|frequency bin]] count from $k = 0$. Which bin is the strongest?""",
        k,
        rf"""The frame has $N = {RATE} \times {milliseconds / 1000:g} = {N}$ samples, so the bins are
        ${RATE} / {N} = {spacing:g}$ Hz apart.

        The tone lies at ${hertz} / {spacing:g} = {hertz / spacing:g}$ bins. The nearest is $k = {k}$, at
        {k * spacing:,g} Hz.""",
        {**TRANSFORM, "example": "tones", "tones": str(hertz), "window": milliseconds},
    )


def aliased_tone(random: Random) -> Problem:
    N, half = 400, RATE // 2  # the bins are 40 Hz apart, so each tone lies on one
    hertz = random.choice([f for f in range(6800, 12_001, 40) if abs(f - half) >= 200])
    seen = _strongest_bin(hertz, N) * RATE // N
    verdict = f"above that, so it folds back to ${RATE} - {hertz} = {seen}$ Hz"
    return Problem(
        f"""A pure tone of {hertz:,} Hz is sampled {RATE:,} times a second, and nothing removes high tones first.
        At what frequency, in hertz, does the [[spectrogram]] show it?""",
        seen,
        f"""The samples can hold frequencies up to half of the [[sample rate]], which is {half:,} Hz. The tone is
        {verdict if hertz > half else f"below that, so it stays at {seen:,} Hz"}.""",
        {**TRANSFORM, "example": "chirp", "low": hertz, "high": hertz},
    )


def mel_peak(random: Random) -> Problem:
    bands = random.choice([8, 13, 20, 40, 64, 80])
    b = random.randint(bands // 4, bands)
    _, peaks = mel.mel_filters(np.array([0, RATE / 2]), bands)
    top, hertz = float(mel.to_mel(np.array(RATE / 2))), float(peaks[b - 1])
    m = top * b / (bands + 1)
    return Problem(
        rf"""A bank of {bands} triangular [[mel bands]] covers 0 to {RATE // 2:,} Hz. The first triangle starts at 0 Hz,
        and the last ends at {RATE // 2:,} Hz. The [[mel scale]] is $m = 2595 \log_{{10}}(1 + f / 700)$, for $f$ in
        hertz. The bands count from 1. Where is the peak of band {b}, in **kilohertz**?""",
        hertz / 1000,
        rf"""The top of the range is $2595 \log_{{10}}(1 + {RATE // 2} / 700) = {top:.0f}$ mel. The {bands} peaks cut
        it into {bands + 1} equal steps, so peak {b} is at ${top:.0f} \times {b} / {bands + 1} = {m:.1f}$ mel.

        Back in hertz, that is $700\,(10^{{{m:.1f} / 2595}} - 1) \approx {hertz:.0f}$, or {hertz / 1000:.2f} kHz.""",
        {"view": "Mel", "example": "sentence", "draw": "triangles", "bands": bands, "band": b},
    )


EXERCISES = {
    "strongest-bin": Kind("The bin of a tone", strongest_bin),
    "aliased-tone": Kind("A tone after sampling", aliased_tone),
    "mel-peak": Kind("The peak of a mel band", mel_peak),
}

"""Waveforms, spectrograms, the mel filters, and one frame worked through."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import theme
from nlpviz.draw.charts import chart
from nlpviz.draw.figures import Panels, Scripted, Stepper
from nlpviz.draw.plot import draws
from nlpviz.speech.figures.timeline import (
    COLUMNS,
    SOUND_SECONDS,
    Row,
    View,
    highest,
    picture,
    stack,
    with_playhead,
)
from nlpviz.speech.fourier import frames
from nlpviz.speech.mel import to_hertz, to_mel
from nlpviz.speech.traces import Audio, Cepstrum, Floats, FrameWorking, MelFilters, Pitch, Spectrogram

# A scale turns hertz into height on the page, and back.
SCALES: dict[str, tuple[Callable[[Floats], Floats], Callable[[Floats], Floats]]] = {
    "linear": (np.asarray, np.asarray),
    "log": (lambda hertz: np.log10(np.maximum(hertz, 50)), lambda height: 10**height),
    "mel": (to_mel, to_hertz),
}
MARKS = {"log": (100, 300, 1000, 3000, 10_000), "mel": (400, 1000, 2000, 4000, 7000, 15_000)}
LOUD, QUIET = -10, -100  # dB: the ends of the colour scale, the same for every clip
ROWS = 260


def waveform_row(audio: Audio, view: View, share: float = 1) -> Row:
    """Close up, the samples; from afar, the lowest and highest in each column."""
    x = audio.between(*view).samples
    if len(x) <= 4 * COLUMNS:
        y, step = x, 1
    else:
        step = len(x) // COLUMNS
        length = min(step, 4096)  # so that an hour costs no more than a minute
        columns = frames(x, np.arange(0, len(x) - step + 1, step) + length // 2, length)
        y = np.stack([columns.min(axis=1), columns.max(axis=1)], axis=1).ravel()
    dx, top = (1 if step == 1 else step / 2) / audio.rate, 1.05 * max(float(np.abs(y).max(initial=0)), 1e-3)
    line = {
        "type": "scatter",
        "mode": "lines",
        "name": "amplitude",
        "line": {"color": theme.BLUE, "width": 1},
    }
    tick = float(f"{0.6 * top:.1g}")
    axis = {"range": [-top, top], "tickvals": [-tick, tick]}
    return Row([line | {"y": y, "x0": view[0], "dx": dx}], "Signal", share, axis)


def spectrogram_row(heard: Spectrogram, scale: str = "linear", share: float = 4) -> Row:
    up, down = SCALES[scale]
    view = float(heard.seconds[0]), float(heard.seconds[-1])
    decibels, seconds = highest(heard.decibels, heard.seconds, view)
    # Rows are evenly spaced on the page. Each takes the loudest bin that it covers, or the nearest.
    own = up(heard.hertz)
    even = len(own) <= ROWS and np.allclose(np.diff(own), own[1] - own[0])
    heights = own if even else np.linspace(own[0], own[-1], ROWS)
    dy = float(heights[1] - heights[0])
    lowest = np.searchsorted((heard.hertz[1:] + heard.hertz[:-1]) / 2, down(heights - dy / 4))
    z = np.maximum.reduceat(decibels, lowest, axis=0).round().clip(-128, 127).astype(np.int8)
    style = {
        "zmin": QUIET,
        "zmax": LOUD,
        "colorscale": theme.ENERGY,
        "colorbar": {
            "ticksuffix": " dB",
            "tickvals": [-80, -55, -30] if share >= 2 else [-80, -30],
            "tickfont": {"size": 13},
        },
    }
    names = [f"{f:.0f} Hz" for f in down(heights)]
    traces = [picture(z, seconds, names, "dB", y0=float(heights[0]), dy=dy, **style)]
    axis: dict[str, object] = {
        "range": [heights[0] - dy / 2, heights[-1] + dy / 2],
        "nticks": 6,
        "tickformat": "~s",
    }
    if scale != "linear":
        marks = np.array(MARKS[scale][:: 1 if share >= 2.5 else 2], float)
        axis |= {
            "tickvals": up(marks),
            "ticktext": [f"{f / 1000:g}k" if f >= 1000 else f"{f:g}" for f in marks],
        }
    return Row(traces, "Frequency (Hz)" if share >= 2.5 else "Hz", share, axis)


def cepstrum_row(cepstrum: Cepstrum, share: float = 2) -> Row:
    """Coefficient 0 is only the loudness, and would swamp the scale."""
    z = cepstrum.coefficients[1:].astype(np.float32)
    names = [f"c{i}" for i in range(1, len(z) + 1)]
    style = {
        "zmin": -60,
        "zmax": 60,
        "colorscale": theme.DIVERGING,
        "colorbar": {"ticksuffix": " dB", "tickvals": [-40, 0, 40], "tickfont": {"size": 13}},
    }
    return Row([picture(z, cepstrum.seconds, names, "dB", y0=1, **style)], "MFCC", share)


def pitch_row(pitch: Pitch, share: float = 1.5) -> Row:
    dots = {"type": "scatter", "mode": "markers", "name": "pitch", "marker": {"size": 5, "color": theme.BLUE}}
    hover = {"hoverinfo": None, "hovertemplate": "%{y:.0f} Hz<extra></extra>"}
    axis = {"range": [50, 50 + max(250, float(np.nan_to_num(pitch.hertz).max()))], "showgrid": True}
    return Row([dots | hover | {"x": pitch.seconds, "y": pitch.hertz}], "Pitch (Hz)", share, axis)


@draws(Spectrogram)
def spectrogram_figure(heard: Spectrogram, scale: str = "linear") -> go.Figure:
    view = float(heard.seconds[0]), float(heard.seconds[-1])
    return stack([spectrogram_row(heard, scale)], view, alt="A spectrogram: energy by frequency and time.")


@draws(Audio)
def audio_figure(audio: Audio) -> Scripted:
    """The waveform and sound of a clip, up to its first half minute."""
    start = audio.between(0, SOUND_SECONDS)
    view = 0.0, start.duration
    return with_playhead(stack([waveform_row(start, view)], view, alt="A waveform.", height=220), start)


@draws(MelFilters)
def filters_figure(filters: MelFilters) -> go.Figure:
    curves = [
        {"type": "scatter", "mode": "lines", "x": filters.hertz[near], "y": weights[near], "name": f"band {i + 1}",
         "line": {"width": 1.5, "color": theme.CATEGORIES[i % 2]}}
        for i, weights in enumerate(filters.weights)
        for near in [np.convolve(weights, np.ones(3))[1:-1] > 0]
    ]  # fmt: skip
    alt = f"{len(curves)} triangular filters, narrow at low frequencies and wide at high ones."
    return chart(*curves, alt=alt, x="Frequency (Hz)", y="Weight", height=190, showlegend=False)


def frame_stepper(audio: Audio, heard: Spectrogram, columns: Sequence[FrameWorking], view: View) -> Stepper:
    """The first frame in five steps, and then each later frame in one."""
    first = columns[0]
    N, spacing, top = len(first.window), first.hertz[1], max(float(np.abs(c.samples).max()) for c in columns)
    peak = int(first.decibels.argmax())
    captions = [
        f"Cut out one frame x[n]: {N} samples, {1000 * N / first.rate:.0f} ms round {first.second:.2f} s.",
        "Take the window w[n]. If the frame began and ended abruptly, its edges would smear over all frequencies.",
        "Multiply them, sample by sample: w[n] x[n].",
        f"Transform: {len(first.hertz)} bins, {spacing:.1f} Hz apart. The strongest is k = {peak}, "
        f"{first.hertz[peak]:.0f} Hz, at {first.decibels[peak]:.0f} dB.",
        "Stand the spectrum on end and turn its decibels into colour: one column of the picture.",
        *(f"Hop on to {column.second:.3f} s, and do it again." for column in columns[1:]),
    ]
    wave, whole = waveform_row(audio, view), spectrogram_row(heard, share=2.2)
    steps = []
    for stage, column in [*enumerate([first] * 5), *((4, column) for column in columns[1:])]:
        image = whole.traces[0]
        done = int(np.searchsorted(heard.seconds, column.second + 1e-6)) if stage == 4 else 0
        so_far = replace(
            whole,
            traces=[image | {"z": image["z"][:, :done], "showscale": False}]
            if done
            else [{"type": "scatter", "x": [], "y": []}],
        )
        edges = {"x0": column.second - N / first.rate / 2, "x1": column.second + N / first.rate / 2}
        box = {
            "type": "rect",
            "yref": "y2 domain",
            "y0": 0,
            "y1": 1,
            "fillcolor": theme.fade(theme.ORANGE, 0.25),
            "line": {"color": theme.ORANGE},
        }
        left = stack(
            [wave, replace(so_far, title="Frequency (Hz)")],
            view,
            alt="The waveform, and the columns so far.",
            shapes=[box | edges],
        )
        steps.append(Panels([left, _working(column, stage, top or 1)], widths=[1.1, 1]))
    return Stepper(steps, captions, start=4, seconds=0.7)


def _working(column: FrameWorking, stage: int, top: float) -> go.Figure:
    def curve(name: str, y: Floats, colour: str, **more: object) -> dict[str, object]:
        return {
            "type": "scatter",
            "mode": "lines",
            "name": name,
            "y": y,
            "line": {"color": colour, "width": 1.5},
            **more,
        }

    frame = {"xaxis": "x2", "yaxis": "y2"}
    curves = [
        curve("x[n]", column.samples, theme.BLUE if stage < 2 else theme.fade(theme.GREY, 0.45), **frame)
    ]
    if stage >= 1:
        curves.append(curve("w[n], scaled", column.window * top, theme.ORANGE, **frame))
    if stage >= 2:
        curves.append(curve("w[n] x[n]", column.window * column.samples, theme.BLUE, **frame))
    spectrum = column.decibels if stage >= 3 else column.decibels[:0]
    curves.append(curve("|X[k]|", spectrum, theme.PINK, x0=0, dx=float(column.hertz[1])))
    return chart(
        *curves, alt="One frame, its window and its spectrum.", x="Frequency (Hz)", y="Level (dB)", height=370,
        xaxis={"range": [0, column.hertz[-1]]}, yaxis={"domain": [0, 0.42], "range": [-120, 0]},
        xaxis2={"anchor": "y2", "title": {"text": "Sample n", "standoff": 2}},
        yaxis2={"anchor": "x2", "domain": [0.62, 1], "range": [-1.1 * top, 1.1 * top], "title": {"text": "Signal"}},
        showlegend=True, margin={"t": 30},
    )  # fmt: skip


@draws(FrameWorking)
def frame_figure(column: FrameWorking) -> go.Figure:
    return _working(column, 4, float(np.abs(column.samples).max()) or 1)


@draws(Cepstrum)
def cepstrum_figure(cepstrum: Cepstrum) -> go.Figure:
    view = float(cepstrum.seconds[0]), float(cepstrum.seconds[-1])
    return stack([cepstrum_row(cepstrum)], view, alt="Mel-frequency cepstral coefficients over time.")


@draws(Pitch)
def pitch_figure(pitch: Pitch) -> go.Figure:
    return stack(
        [pitch_row(pitch)], (float(pitch.seconds[0]), float(pitch.seconds[-1])), alt="Pitch over time."
    )

"""Words moving as they are trained, and what GloVe fits."""

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Canvas, Drawing, Panels, Stepper, chart, lines, literal, theme
from nlpviz.tables import Columns
from nlpviz.words.figures.labelling import PLACES, frame, place, short
from nlpviz.words.projection import paths
from nlpviz.words.traces import Array, GloveFit, Paths, Run

MAP, HEIGHT = 640, 370
LEFT, RIGHT, TOP, BOTTOM = 720, 915, 40, 310  # of the loss curve


def run_replay(run: Run) -> Stepper:
    return replay(
        paths(
            run.history, run.history.words[30:54] if len(run.history.words) > 60 else run.history.words[:24]
        )
    )


def replay(trace: Paths, groups: dict[str, int] | None = None) -> Stepper:
    """The whole run, to scrub through. It opens on the end."""
    steps = np.unique(np.linspace(0, len(trace.epochs) - 1, 50).round().astype(int)).tolist()
    captions = [
        f"After {round(trace.epochs[t], 2):g} epochs the loss is {trace.losses[t]:.4g}." for t in steps
    ]
    return Stepper(moving_words(trace, groups, steps), captions, start=-1, seconds=0.15)


def moving_words(
    trace: Paths, groups: dict[str, int] | None = None, steps: list[int] | None = None
) -> Drawing:
    """The map and the loss at each of `steps`, on one scale; without them, at the newest snapshot."""
    low, high = frame(trace.points.reshape(-1, 2), (0.08, 0.07))
    pixels = (trace.points - low) / (high - low) * (MAP, HEIGHT)
    drawn = pixels * (1, -1) + (0, HEIGHT)
    colours = [theme.CATEGORIES[(groups or {}).get(word, 0) % 8] for word in trace.words]
    canvas = Canvas()
    canvas.box(1, 1, MAP - 2, HEIGHT - 2, fill="none", stroke=theme.LINE, thickness=1)
    curve = _loss_axes(canvas, trace)

    def snapshot(t: int) -> None:
        placed = place(trace.words, pixels[t], range(len(trace.words)), (MAP, HEIGHT), 15)
        for i, word in enumerate(trace.words):
            if t:
                canvas.line(*map(tuple, drawn[max(t - 5, 0) : t + 1, i]), colour=theme.fade(colours[i], 0.35))
            x, y = drawn[t, i]
            canvas.circle(x, y, 4.5, fill=colours[i], stroke=None, tip="" if i in placed else word)
            if i in placed:
                dx, dy = PLACES[placed[i]]
                canvas.text(
                    x + 7 * dx, y - 13 * dy, short(word), size=15, anchor=("middle", "start", "end")[dx]
                )
        canvas.circle(curve[t, 0], curve[t, 1], 6, fill=theme.ORANGE, stroke=None)

    for step, t in enumerate(steps or []):
        with canvas.group(steps=step):
            snapshot(t)
    if not steps:
        snapshot(len(trace.epochs) - 1)
    n, shown = len(trace.words), steps or [-1]
    table: Columns = {
        "epoch": np.take(trace.epochs, shown).repeat(n).round(4),
        "loss": np.take(trace.losses, shown).repeat(n).round(5),
        "word": trace.words * len(shown),
        "x": trace.points[shown, :, 0].ravel().astype(float).round(4),
        "y": trace.points[shown, :, 1].ravel().astype(float).round(4),
    }
    alt = f"{n} words on a map during training, as the loss goes from {trace.losses[0]:.3g} to {trace.losses[-1]:.3g}."
    return canvas.drawing(theme.WIDTH, HEIGHT, alt=alt, table=table)


def _loss_axes(canvas: Canvas, trace: Paths) -> Array:
    """Draws the loss curve, and returns its points."""
    losses, epochs = np.array(trace.losses), np.array(trace.epochs)
    low, high = losses.min(), losses.max()
    x = LEFT + (RIGHT - LEFT) * epochs / epochs[-1]
    curve = np.stack([x, BOTTOM - 10 - (BOTTOM - 10 - TOP) * (losses - low) / (high - low or 1)], 1)
    canvas.line((LEFT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM), thickness=1)
    canvas.text((LEFT + RIGHT) / 2, 14, "Loss J, the mean per example", size=15)
    for value, y in ((high, TOP), (low, BOTTOM - 10))[int(low == high) :]:
        canvas.text(LEFT - 6, y, f"{value:.3g}", size=14, anchor="end", colour=theme.MUTED)
    for label, at in (("0", LEFT), ("epochs", (LEFT + RIGHT) / 2), (f"{round(epochs[-1], 1):g}", RIGHT)):
        canvas.text(at, BOTTOM + 16, label, size=14, colour=theme.MUTED)
    if len(curve) > 1:
        canvas.line(*map(tuple, curve), colour=theme.BLUE, thickness=2.5)
    return curve


def glove_fit(fit: GloveFit, chosen: int | None = None) -> Panels:
    """The weight of each count, and the model's prediction against the logarithm of the count."""
    order, full = np.argsort(fit.counts), float(fit.counts[fit.weights == fit.weights.max()].min())
    weights = lines(
        {"f": (fit.counts[order], fit.weights[order])},
        alt="GloVe's weight rises with the count, until it reaches 1.",
        x="count X<sub>ij</sub>",
        y="weight f(X<sub>ij</sub>)",
        title="How much a pair matters",
        height=370,
        xaxis={"range": (0, 2 * full)},
        showlegend=False,
    )
    target, predicted = np.log(fit.counts), fit.dots + fit.biases
    pairs = go.Scatter(
        x=target,
        y=predicted,
        name="pairs",
        mode="markers",
        marker={"size": 3 + 5 * fit.weights, "opacity": 0.6},
        hovertext=[literal(f"{a}, {b}") for a, b in zip(fit.centres, fit.contexts, strict=True)],
        hovertemplate="%{hovertext}<extra></extra>",
        customdata=list(range(len(target))),
    )
    ends = [float(target.min()), float(target.max())]
    exact = go.Scatter(
        x=ends, y=ends, name="exact fit", mode="lines", line={"dash": "dash"}, hoverinfo="skip"
    )
    scatter = chart(
        pairs,
        exact,
        alt="Predictions against log counts: the heavily weighted pairs lie closest to the diagonal.",
        x="log X<sub>ij</sub>",
        y="v<sub>i</sub>·u<sub>j</sub> + b<sub>i</sub> + b̃<sub>j</sub>",
        title=f"The fit for {len(target):,} pairs; heavier ones are larger",
        height=370,
        showlegend=False,
    )
    if chosen is not None:
        ring = {"size": 16, "symbol": "circle-open", "color": theme.RED, "line": {"width": 3}}
        for figure, x, y in (
            (weights, np.minimum(fit.counts, 1.9 * full), fit.weights),
            (scatter, target, predicted),
        ):
            figure.add_scatter(x=[x[chosen]], y=[y[chosen]], name="chosen", marker=ring, hoverinfo="skip")
    return Panels([weights, scatter], widths=(2, 3))

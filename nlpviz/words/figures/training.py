"""Words moving as they are trained."""

from collections.abc import Sequence

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.draw import Canvas, Scripted, Stepper, theme
from nlpviz.draw.labels import FAR_WAYS, frame, place, short
from nlpviz.draw.plot import draws
from nlpviz.io.tables import Columns
from nlpviz.words.corpus import word_groups
from nlpviz.words.traces import Array, History
from nlpviz.words.training import TrainingRun

MOST_WATCHED = 60
MAP, HEIGHT = 640, 335
LEFT, RIGHT, TOP, BOTTOM = 720, 915, 40, 285  # of the loss curve


def some_words(words: Sequence[str]) -> Sequence[str]:
    """24 to watch, if the user names none: common, but not the commonest."""
    return words[min(60, len(words) // 4) :][:24] if len(words) > 24 else words


@draws(TrainingRun)
def replay(run: TrainingRun, words: str = "") -> Stepper:
    """The whole run, to scrub through. It opens on the end. In `words`, a comma starts a new colour."""
    history, groups = run.history, word_groups(words, MOST_WATCHED)
    if groups and len(groups.keys() & history.words) < 3:
        raise InputError("The map needs 3 words that are in this run: watch others, or train again.")
    captions = [
        f"After {round(epoch, 2):g} epochs the loss is {loss:.4g}."
        for epoch, loss in zip(history.epochs, history.losses, strict=True)
    ]
    return Stepper(moving_words(history, words), captions, start=-1, seconds=0.15)


@draws(History)
def moving_words(trace: History, words: str = "") -> Scripted:
    """The map and the loss at every snapshot, on one scale. Outside a Stepper it shows the newest."""
    groups = word_groups(words, MOST_WATCHED)
    known = [word for word in groups if word in trace.words]
    shown = known if len(known) >= 3 else list(some_words(trace.words))
    points, n, room, canvas = trace.paths(shown), len(shown), (MAP, HEIGHT - 22), Canvas()
    low, high = frame(points.reshape(-1, 2), (0.08, 0.07))
    dots = (points - low) / (high - low) * room
    marks = np.concatenate([dots, place(shown, dots, room, 15, ways=FAR_WAYS)], 1)
    marks[..., 1] = room[1] - marks[..., 1]  # on screen, y runs downwards

    canvas.box(1, 1, MAP - 2, HEIGHT - 2, fill="none", stroke=theme.LINE, thickness=1)
    key = "The words' vectors, flattened onto a plane. A tail shows a word's last moves."
    canvas.text(MAP / 2, HEIGHT - 13, key, size=14, colour=theme.MUTED)
    curve = _loss_axes(canvas, trace)
    for i, word in enumerate(shown):
        colour = theme.CATEGORIES[groups.get(word, 0) % 8]
        tail = {"fill": "none", "stroke": theme.fade(colour, 0.35), "stroke-width": 1.5}
        canvas.element("polyline", {"data-trails": i, **tail})
        canvas.element("circle", {"data-moves": i, "r": 4.5, "fill": colour}, tip=word)
        canvas.element("text", {"data-moves": n + i, "y": 5, "font-size": 15}, short(word))
    canvas.element("circle", {"data-moves": 2 * n, "r": 6, "fill": theme.ORANGE})

    x, y = points.reshape(-1, 2).astype(float).round(4).T
    table: Columns = {
        "epoch": np.repeat(trace.epochs, n).round(4).tolist(),
        "loss": np.repeat(trace.losses, n).round(5).tolist(),
        "word": shown * len(trace.epochs),
        "x": x.tolist(),
        "y": y.tolist(),
    }
    alt = f"{n} words on a map during training, as the loss goes from {trace.losses[0]:.3g} to {trace.losses[-1]:.3g}."
    drawing = canvas.drawing(theme.WIDTH, HEIGHT, alt=alt, table={})
    return Scripted("moving", {"drawing": drawing, "places": np.hstack([marks, curve[:, None]])}, alt, table)


def _loss_axes(canvas: Canvas, trace: History) -> Array:
    """Draws the loss curve, and returns its points."""
    losses, epochs = np.array(trace.losses), np.array(trace.epochs)
    low, high = losses.min(), losses.max()
    x = LEFT + (RIGHT - LEFT) * epochs / epochs[-1]
    curve = np.stack([x, BOTTOM - 10 - (BOTTOM - 10 - TOP) * (losses - low) / (high - low or 1)], 1)
    canvas.line((LEFT, TOP), (LEFT, BOTTOM), (RIGHT, BOTTOM), thickness=1)
    canvas.text((LEFT + RIGHT) / 2, 14, "Loss J, the mean per example", size=15)
    for value, y in {high: TOP, low: BOTTOM - 10}.items():
        canvas.text(LEFT - 6, y, f"{value:.3g}", size=14, anchor="end", colour=theme.MUTED)
    for label, at in (("0", LEFT), ("epochs", (LEFT + RIGHT) / 2), (f"{round(epochs[-1], 1):g}", RIGHT)):
        canvas.text(at, BOTTOM + 16, label, size=14, colour=theme.MUTED)
    if len(curve) > 1:
        canvas.line(*map(tuple, curve), colour=theme.BLUE, thickness=2.5)
    return curve

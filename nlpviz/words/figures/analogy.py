"""An analogy as a parallelogram, beside its ranked answers."""

import numpy as np

from nlpviz.draw import Canvas, Drawing, Panels, text_width, theme
from nlpviz.draw.labels import frame, place_most, short
from nlpviz.draw.plot import draws
from nlpviz.words.figures.groups import ranking
from nlpviz.words.traces import Parallelogram


@draws(Parallelogram)
def analogy(trace: Parallelogram) -> Panels:
    a, b, c = (short(word, 12) for word in trace.given)
    answers = ranking(trace.answers, "Ranked answers", "cosine with ✕", 390)
    return Panels([_parallelogram(trace, f"{b} − {a} + {c}"), answers], widths=(2, 1))


def _parallelogram(trace: Parallelogram, sum_: str, width: int = 620, height: int = 390) -> Drawing:
    words = [*trace.given, *(word for word, _ in trace.answers), sum_]
    points = np.vstack([trace.points, trace.target])
    low, high = frame(points, (0.2, 0.14))
    pixels = (points - low) / (high - low) * (width, height - 24)
    a, b, c, *answers, target = (np.array([x, height - 24 - y]) for x, y in pixels)
    canvas = Canvas()
    canvas.line(tuple(a), tuple(c), dashed=True, colour=theme.GREY)
    canvas.line(tuple(b), tuple(target), dashed=True, colour=theme.GREY)
    for start, end in ((a, b), (c, target)):
        tip = start + 0.96 * (end - start)
        canvas.line(tuple(start), tuple(tip), arrow=True, colour=theme.BLUE, thickness=3)
    canvas.line(tuple(target), tuple(answers[0]), colour=theme.ORANGE, dashed=True, thickness=2)
    canvas.text(target[0], target[1], "✕", size=22, colour=theme.RED, bold=True)
    colours = [theme.BLUE] * 3 + [theme.ORANGE] + [theme.GREY] * (len(answers) - 1)
    for (x, y), colour in zip((a, b, c, *answers), colours, strict=True):
        canvas.circle(x, y, 4 if colour == theme.GREY else 7, fill=colour, stroke=None)
    covered = []  # points along these four labels, which the answers' labels keep clear of
    for (x, y), word, below in zip((a, b, c, target), (*trace.given, sum_), (22, 22, -22, -24), strict=True):
        canvas.text(x, y + below, short(word, 44), size=19, bold=word != sum_)
        half = text_width(short(word, 44), 19) / 2
        covered += [(x + across, height - 24 - y - below) for across in np.linspace(-half, half, 9)]
    sizes = [19] + [15] * (len(answers) + len(covered) - 1)
    labels, dots = [*words[3:-1], *[""] * len(covered)], np.vstack([pixels[3:-1], covered])
    for i, (x, y) in enumerate(place_most(labels, dots, (width, height - 24), sizes)[: len(answers)]):
        if np.isfinite(x):
            colour = theme.MUTED if i else theme.INK
            canvas.text(x, height - 24 - y, short(words[3 + i]), size=sizes[i], bold=not i, colour=colour)
    note = "The plane through the three words; the answers are shadows on it."
    canvas.text(width / 2, height - 10, note, size=14, colour=theme.MUTED)
    alt = f"A parallelogram: {sum_} lies nearest to {words[3]}."
    return canvas.drawing(width, height, alt=alt, table={"word": words, "x": points[:, 0], "y": points[:, 1]})

"""Opposites before and after the task moves them."""

import numpy as np

from nlpviz.draw import Canvas, Drawing, Panels, bars, theme
from nlpviz.draw.plot import draws
from nlpviz.sentiment.traces import WEAK, Drift

ROW, TOP, MIDDLE, REACH, COSINE = 36, 44, 385, 270, 790


def drift_arrows(trace: Drift) -> Drawing:
    """Each word's move along the direction of sentiment, and each pair's cosine."""
    canvas, bottom = Canvas(), TOP + ROW * len(trace.pairs)
    places = MIDDLE + REACH * trace.places / max(np.abs(trace.places).max(), trace.reach)
    canvas.line((MIDDLE, TOP - 14), (MIDDLE, bottom - 14), colour=theme.LINE, dashed=True)
    axis = "← negative      ○ skip-gram vector, ● after training on reviews      positive →"
    canvas.text(MIDDLE, 12, axis, size=15, colour=theme.MUTED)
    canvas.text(COSINE, 12, "cosine of the pair", size=15, colour=theme.MUTED, anchor="start")
    for i, pair in enumerate(trace.pairs):
        for j, word in enumerate(pair):
            (before, after), y = places[:, i, j].tolist(), TOP + ROW * i + 10 * j - 5
            side = 1 if after > places[1, i, 1 - j] else -1
            colour = theme.BLUE if after > MIDDLE else theme.ORANGE
            canvas.line((before, y), (after, y), colour=colour, thickness=2.5)
            canvas.circle(before, y, 5, fill=theme.PAPER, stroke=colour, thickness=2)
            canvas.circle(after, y, 6, fill=colour, stroke=None)
            edge = float(places[:, i].max() if side > 0 else places[:, i].min())  # clear of both words' marks
            canvas.text(edge + 12 * side, y, word, size=17, anchor="start" if side > 0 else "end")
        change = f"{trace.cosines[0, i]:.2f} → {trace.cosines[1, i]:.2f}"
        canvas.text(COSINE, TOP + ROW * i, change, size=17, anchor="start")
    table: dict = {"word": [word for pair in trace.pairs for word in pair]}
    for when, place, cosine in zip(("before", "after"), trace.places, trace.cosines, strict=True):
        table |= {f"place {when}": place.ravel(), f"cosine of its pair {when}": cosine.repeat(2)}
    return canvas.drawing(theme.WIDTH, bottom - 10, alt="How training moved each pair of words.", table=table)


def _sign(z: float) -> str:
    return "~" if abs(z) < np.log(WEAK / (1 - WEAK)) else "+" if z > 0 else "−"


@draws(Drift)
def drift_view(trace: Drift) -> Panels:
    """The arrows, over the first word's neighbours with the polarity of each."""
    word, lists = trace.pairs[0][0], []
    for when, near in zip(("before", "after"), trace.neighbours, strict=True):
        title = f"Nearest to “{word}” {when} training"
        figure = bars(
            [f"{n.word} ({_sign(n.z)})" for n in near],
            [n.cosine for n in near],
            alt=f"{title}.",
            value="cosine",
            numbers=".2f",
            highlight=[i for i, n in enumerate(near) if _sign(n.z) == "−"],
            limits=(0, 1),
            title=title,
            height=250,
        )
        lists.append(figure)
    return Panels([drift_arrows(trace), Panels(lists)], stacked=True)

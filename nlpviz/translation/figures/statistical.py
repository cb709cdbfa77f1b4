"""IBM Model 1 learning to align, and the noisy channel choosing a translation."""

import numpy as np

from nlpviz.draw import Canvas, Drawing, Panels, Span, Stepper, flow, heatmap, lines, text_width
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import BLUE, INK, MUTED, ORANGE, PANEL, WIDTH, fade
from nlpviz.io.tables import Columns
from nlpviz.translation.figures.layout import FEW_ROWS, grid_layout, wrapped
from nlpviz.translation.traces import Alignments, Ranking

ROW, BARS = 32, 400  # a candidate's height, and the width of the longest bar
FAITHFUL, FLUENT = "log₁₀ p(f | e): faithful", "log₁₀ p(e): fluent"


@draws(Alignments)
def em_rounds(trace: Alignments) -> Stepper:
    posteriors = trace.posterior
    rows = [f"{f} (unseen)" if not trace.t[0, j].any() else f for j, f in enumerate(trace.french)]
    columns = [
        f"{e} (unseen)" if e in trace.unknown and not trace.t[-1, :, i].any() else e
        for i, e in enumerate(trace.english)
    ]
    frames = [
        heatmap(
            posterior,
            alt="Which English word explains each French word, round by round of EM.",
            rows=rows,
            columns=columns,
            x="English word e",
            y="French word f",
            value="p(alignment)",
            limit=1,
            numbers=".2f",
            **grid_layout(rows, columns, 310),
        )
        for posterior in posteriors
    ]
    captions = ["Before EM, all links are equal."]
    captions += [f"After round {r} of EM." for r in range(1, len(frames))]
    table: Columns = {
        "round": np.arange(len(frames)).repeat(len(trace.french)),
        "French word": trace.french * len(frames),
        **{f"p(a = {i}) {e}": posteriors[:, :, i].ravel() for i, e in enumerate(trace.english)},
    }
    return Stepper(frames, captions, start=-1, table=table)


@draws(Alignments, "likelihood")
def with_likelihood(trace: Alignments) -> Panels:
    series = {"log-likelihood": (np.arange(len(trace.log_likelihood)), trace.log_likelihood)}
    alt = "The corpus's log-likelihood, which rises with every round of EM."
    curve = lines(series, alt=alt, x="round of EM", y="log p for each French word (nats)", height=350)
    if len(trace.english) > 2 * FEW_ROWS:
        return Panels([em_rounds(trace), curve], stacked=True)
    return Panels([em_rounds(trace), curve], [2.3, 1])


@draws(Ranking)
def channel_ranking(ranking: Ranking, chosen: int = 0) -> Drawing:
    """A click reports a candidate's row. The `chosen` one has its factors written out."""
    canvas, candidates = Canvas(), ranking.candidates
    texts = [" ".join(candidate.words) for candidate in candidates]
    left, width, top = WIDTH - BARS - 90.0, WIDTH, 26.0
    scale = BARS / max(-candidate.total for candidate in candidates)
    canvas.text(8, 10, "English candidate e", size=15, colour=MUTED, anchor="start")
    for x, name, colour in ((left, FAITHFUL, BLUE), (left + 200, FLUENT, ORANGE)):
        canvas.box(x, 3, 14, 14, fill=fade(colour, 0.5), radius=2)
        canvas.text(x + 20, 10, name, size=15, colour=MUTED, anchor="start")
    canvas.text(width - 8, 10, "sum", size=15, colour=MUTED, anchor="end")

    for row, (candidate, text) in enumerate(zip(candidates, texts, strict=True)):
        # A long candidate is written across the whole width, over its bar.
        above = wrapped(text, 17, width - 30) if text_width(text, 17) > left - 110 else []
        height = 22 * len(above) + ROW
        with canvas.group(0, top, pick=row):
            fill, outline = (PANEL, INK) if row == chosen else ("transparent", None)
            canvas.box(1, 0, width - 2, height - 2, fill=fill, stroke=outline)
            for i, line in enumerate(above or [text]):
                canvas.text(8, 15 + 22 * i, line, size=17, anchor="start", bold=not row)
        top += height
        with canvas.group(0, top - ROW, pick=row):
            canvas.text(left - 10, 15, candidate.origin, size=13, colour=MUTED, anchor="end")
            x = left
            for log_p, colour in ((sum(candidate.channel), BLUE), (sum(candidate.language), ORANGE)):
                across = -log_p * scale
                canvas.box(x, 4, across, ROW - 10, fill=fade(colour, 0.5), radius=2, tip=_signed(log_p))
                canvas.text(x + across / 2, 15, _signed(log_p), size=min(14, 3 + across / 3))
                x += across
            canvas.text(width - 8, 15, _signed(candidate.total), size=17, anchor="end", bold=not row)

    y, one = top + 12, candidates[chosen]
    for name, words, log_ps, colour in (
        ("p(f | e) =", ranking.french, one.channel, BLUE),
        ("p(e) =", (*one.words, "</s>"), one.language, ORANGE),
    ):
        canvas.text(80, y + 14, name, size=17, anchor="end")
        factors = [
            Span(w, fade(colour, 0.25), f"{10**log_p:.2g}") for w, log_p in zip(words, log_ps, strict=True)
        ]
        spans = [span for factor in factors for span in (factor, Span("×"))]
        y = flow(canvas, [*spans[:-1], Span(f"= {10 ** sum(log_ps):.2g}")], 90, y, width - 100) + 4
    table: Columns = {
        "candidate": texts,
        "origin": [c.origin for c in candidates],
        "log10 p(f|e)": [sum(c.channel) for c in candidates],
        "log10 p(e)": [sum(c.language) for c in candidates],
        "sum": [c.total for c in candidates],
        "factors of p(f|e)": [" × ".join(f"{10**x:.4g}" for x in c.channel) for c in candidates],
        "factors of p(e)": [" × ".join(f"{10**x:.4g}" for x in c.language) for c in candidates],
    }
    return canvas.drawing(width, y, alt=f"Candidate translations. The best is “{texts[0]}”.", table=table)


def _signed(number: float) -> str:
    return f"{number:.1f}".replace("-", "−")

"""N-grams: the ladder of counts under one probability, and what longer n-grams cost."""

from functools import partial

import numpy as np

from nlpviz.draw import Canvas, Drawing, Panels, lines, text_width, theme
from nlpviz.draw.plot import draws
from nlpviz.io.tables import Columns
from nlpviz.language.figures.surprise import surprise_text
from nlpviz.language.traces import BackOff, Level, Sparsity

ROW, FORMULA, SHARE, BAR = 50, 335, 775, 110


def _shortened(text: str, width: float, size: float) -> str:
    """The end of a text, as much as fits."""
    text = text[-80:]
    cut = next(i for i in range(len(text) + 1) if text_width(text[i:], size) <= width)
    return f"…{text[cut + 1 :]}" if cut else text


def _working(trace: BackOff, level: Level, lower: float) -> str:
    if trace.smoothing == "add-k":
        return f"({level.used:,} + {trace.k:g}) / ({level.total:,} + {trace.k:g} × {trace.vocabulary_size:,})"
    if not level.total:
        return "the line below"
    if trace.smoothing == "mle":
        return f"{level.used:,} / {level.total:,}"
    return (
        f"max({level.used:,} − {level.discount:.2f}, 0) / {level.total:,} + {level.weight:.3g} × {lower:.3g}"
    )


def _evidence(trace: BackOff, level: Level) -> str:
    if not level.total:
        return "This history was never seen."
    if trace.smoothing != "kneser-ney" and not level.history:
        return f"count {level.count:,}, of {level.total:,} tokens in all"
    if trace.smoothing != "kneser-ney":
        return f"count {level.count:,}; the history's count is {level.total:,}"
    counted = f"count {level.count:,}"
    if level is not trace.levels[0]:
        counted += f", after {level.used:,} {'word' if level.used == 1 else 'different words'}"
    followers = "1 follower" if level.followers == 1 else f"{level.followers:,} followers"
    return f"{counted}; λ = {level.discount:.2f} × {followers} / {level.total:,}"


def back_off_ladder(trace: BackOff) -> Drawing:
    """One rung for each length of history, with its counts, its sum and its share of the result."""
    canvas, floor, levels = Canvas(), 1 / trace.vocabulary_size, trace.levels
    below = [level.probability for level in levels[1:]] + [floor]
    rungs = [
        (
            _shortened(trace.word, 125, 17),
            " ".join(level.history),
            f"{level.probability:.3g} = {_working(trace, level, lower)}",
            _evidence(trace, level),
        )
        for level, lower in zip(levels, below, strict=True)
    ]
    rungs.append(("any word", "", f"{floor:.3g} = 1 / {trace.vocabulary_size:,}", "all words alike"))
    for x, heading in ((44, "Probability"), (FORMULA, "From the counts"), (SHARE, "Share of the result")):
        canvas.text(x, 10, heading, size=14, colour=theme.MUTED, anchor="start")
    shares = trace.shares / (trace.probability or 1)
    for i, ((word, history, working, evidence), share) in enumerate(zip(rungs, shares, strict=True)):
        room = FORMULA - 85 - text_width(word, 17)
        name = f"P({word} | {_shortened(history, room, 17)})" if history else f"P({word})"
        with canvas.group(0, 24 + i * ROW, tip=f"{word} after “{history}”" if history else word):
            canvas.box(36, 0, theme.WIDTH - 38, ROW - 5)
            canvas.text(44, 22, name, size=17, anchor="start", bold=i == 0)
            canvas.text(FORMULA, 14, working, size=16, anchor="start", bold=i == 0)
            canvas.text(FORMULA, 33, evidence, size=13, colour=theme.MUTED, anchor="start")
            canvas.box(SHARE, 13, BAR * float(share), 18, fill=theme.BLUE, radius=2)
            canvas.text(SHARE + BAR * float(share) + 6, 22, f"{share:.0%}", size=15, anchor="start")
            if i < len(levels) and levels[i].weight:
                bend = ((34, 28), (6, 28), (6, ROW + 16), (34, ROW + 16))
                canvas.line(*bend, curve=True, arrow=True, tip=f"λ = {levels[i].weight:.3g}")
    fields = ("count", "used", "total", "followers", "discount", "own", "weight", "probability")
    table: Columns = {
        "history": [" ".join(level.history) for level in levels],
        **{name: [getattr(level, name) for level in levels] for name in fields},
        "share of the result": shares[:-1],
    }
    alt = f"How counts give “{trace.word}” a probability of {trace.probability:.3g}."
    return canvas.drawing(theme.WIDTH, 24 + ROW * len(rungs), alt=alt, table=table)


@draws(BackOff)
def back_off_view(trace: BackOff) -> Drawing | Panels:
    if trace.text is None:
        return back_off_ladder(trace)
    return Panels([surprise_text(trace.text, chosen=trace.at, most=40), back_off_ladder(trace)], stacked=True)


@draws(Sparsity)
def sparsity_charts(trace: Sparsity) -> Panels:
    """Table size, unseen n-grams and perplexity against n."""
    n = np.arange(1, len(trace.distinct) + 1)
    perplexity = np.where(np.isfinite(trace.perplexity), trace.perplexity, np.nan)
    infinite = [
        {"x": order, "y": 0.95, "yref": "paper", "text": "∞", "font": {"size": 24}, "showarrow": False}
        for order in n[np.isnan(perplexity)]
    ]
    against_n = partial(
        lines, x="order n", height=340, margin={"t": 34}, xaxis={"dtick": 1, "range": [0.6, len(n) + 0.4]}
    )
    size = against_n(
        {"all": (n, trace.distinct), "seen once": (n, trace.once)},
        alt="Distinct n-grams against n.",
        y="n-grams in the table",
        yaxis={"rangemode": "tozero"},
    )
    unseen = against_n(
        {"unseen": (n, 100 * trace.unseen)},
        alt="Unseen n-grams against n.",
        y="held-out n-grams never seen (%)",
        yaxis={"range": [0, 104]},
    )
    fit = against_n(
        {"perplexity": (n, perplexity)},
        alt="Perplexity against n.",
        y="held-out perplexity",
        yaxis={"rangemode": "tozero", "showticklabels": len(infinite) < len(n)},
        annotations=infinite,
    )
    return Panels([size, unseen, fit])

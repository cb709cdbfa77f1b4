"""What any language model shows: surprise along a text, the next word, and which wording it prefers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Canvas, Drawing, Mark, Panels, Span, bars, flow, theme
from nlpviz.draw.plot import draws
from nlpviz.io.tables import Columns
from nlpviz.language.traces import Expectation, NextWords, Samples, Surprise, Wordings
from nlpviz.text.vocabulary import UNKNOWN

MOST_BITS = 16.0  # the deepest shade, the same for all models
MOST_ROWS = 10_000  # past this, the figure carries only the tokens that it shows
KEY: dict[str, Any] = {"size": 13, "colour": theme.MUTED, "anchor": "start"}
NEARLY = 2  # a wording that is less than this many times as likely is no clear winner


def _spans(trace: Surprise, part: range, chosen: int | None = None, *, picks: bool = False) -> list[Span]:
    spans = []
    for t in part:
        token, bits = trace.tokens[t], trace.bits[t]
        tip, label = f"P = {2.0**-bits:.3g}", f"{bits:.1f}".replace("inf", "∞")
        if trace.unknown[t]:
            tip += f" as {UNKNOWN}, and {trace.spelling[t]:.1f} bits more to spell it"
            label += f" unk + {trace.spelling[t]:.0f}"
        shade = theme.shade(0.8 * min(bits + trace.spelling[t], MOST_BITS), MOST_BITS)
        fill = theme.fade(theme.RED, 0.7) if np.isinf(bits) else shade
        mark = Mark(tip=tip, pick=t) if picks else Mark(tip=tip)
        spans.append(Span(token, fill, label, theme.INK if t == chosen else None, mark))
    return spans


@draws(Surprise)
def surprise_text(
    trace: Surprise, *, chosen: int | None = None, width: float = theme.WIDTH, most: int = 300
) -> Drawing:
    """Each token over its surprise in bits. A click reports its position."""
    N, start = len(trace.tokens), (chosen or 0) // most * most
    part = range(start, min(start + most, N))  # the page of the text that holds the chosen token
    spans = _spans(trace, part, chosen, picks=True)
    if part.start:
        spans.insert(
            0, Span(f"← {part.start:,} more", theme.PANEL, mark=Mark(pick=part.start - 1, hint=True))
        )
    if part.stop < N:
        spans.append(Span(f"{N - part.stop:,} more →", theme.PANEL, mark=Mark(pick=part.stop, hint=True)))
    canvas = Canvas()
    y = flow(canvas, spans, 2, 2, width - 4, size=24 if N <= 30 and width < 700 else 19) + 12
    canvas.text(2, y, "Under each token: its surprise −log₂ P, in bits.", **KEY)
    if trace.unknown[part.start : part.stop].any():
        y += 18
        canvas.text(2, y, "“unk”: a word outside the vocabulary, and the further bits to spell it.", **KEY)
    table = trace.table(slice(None) if N <= MOST_ROWS else slice(part.start, part.stop))
    alt = f"Each token's surprise in bits. The perplexity is {trace.perplexity:.1f}."
    return canvas.drawing(width, y + 12, alt=alt, table=table)


@draws(NextWords)
def next_word_bars(words: NextWords, *, actual: str | None = None, k: int = 10, title: str = "") -> go.Figure:
    """The likeliest next words. The one that really came is marked, however unlikely."""
    top = dict(words.likeliest(k))
    if actual is not None:
        actual = actual if actual in words else UNKNOWN
        top[actual] = words[actual]
    return bars(
        [f"▸ {word}" if word == actual else word for word in top],
        list(top.values()),
        alt=f"The likeliest next words, led by “{next(iter(top))}”.",
        value="probability",
        numbers=".3~g",
        highlight=[i for i, word in enumerate(top) if word == actual],
        title=title,
        height=70 + 26 * len(top),
    )


@draws(Expectation)
def expectation_view(expected: Expectation) -> Panels:
    """The text, beside the words that the model expected in place of one token."""
    text, t = expected.text, expected.at
    title = f"After “{' '.join(text.before(t, 3))[-26:]}”" if t else "At the start"
    words = next_word_bars(expected.words, actual=text.tokens[t], title=title)
    return Panels([surprise_text(text, chosen=t, width=570, most=60), words], widths=(57, 35))


@draws(Samples)
def samples_view(samples: Samples) -> Panels:
    """What the model wrote, beside its likeliest first words before and after the temperature."""
    titles = [
        f"{samples.prefix.strip()[-30:]} … (perplexity {text.perplexity:,.1f})" for text in samples.texts
    ]
    rows = surprise_rows(samples.texts, titles, alt="Text that the model wrote.", width=600)
    words = [word for word, _ in samples.first_word[1].likeliest(6)]
    groups = {f"τ = {t:g}": [p[word] for word in words] for t, p in samples.first_word.items()}
    first = bars(
        words, groups, alt="Next words before and after temperature.", value="probability", height=380
    )
    return Panels([rows, first], widths=(60, 32))


def surprise_rows(traces: Sequence[Surprise], titles: Sequence[str], *, alt: str, width: float) -> Drawing:
    """Several texts on one scale, each under its title."""
    canvas, y = Canvas(), 0.0
    for trace, title in zip(traces, titles, strict=True):
        canvas.text(2, y + 12, title, size=15, bold=True, anchor="start")
        spans = _spans(trace, range(len(trace.tokens)))
        y = flow(canvas, spans, 2, y + 26, width - 4, size=24 if width > 700 else 17) + 6
    table: Columns = {
        "text": [i for i, trace in enumerate(traces, 1) for _ in trace.tokens],
        "token": [token for trace in traces for token in trace.tokens],
        "bits": np.concatenate([trace.bits for trace in traces]),
        "spelling bits": np.concatenate([trace.spelling for trace in traces]),
    }
    return canvas.drawing(width, y, alt=alt, table=table)


@draws(Wordings)
def preference(wordings: Wordings, *, width: float = theme.WIDTH) -> Drawing:
    """Wordings, likeliest first. Each bit more halves the probability."""
    ranked = wordings.ranked
    totals, titles = [trace.spelt_bits for trace in ranked], []
    is_close = len(totals) > 1 and totals[1] - totals[0] < np.log2(NEARLY)
    for place, bits in enumerate(totals):
        odds = 2 ** min(bits - totals[0], 1000)
        if np.isinf(bits):
            titles.append("Impossible: it holds an n-gram that was never seen")
        elif odds < 1.05 and place:
            titles.append(f"{bits:.1f} bits in all: as likely as the first")
        elif place:
            times = f"{odds:,.0f}" if 9.95 <= odds < 1e9 else f"{odds:.2g}"
            titles.append(f"{bits:.1f} bits in all: {times} times less likely")
        else:
            titles.append(f"{bits:.1f} bits in all: the likeliest{', but not clearly' if is_close else ''}")
    return surprise_rows(ranked, titles, alt="The wordings from likeliest to least likely.", width=width)

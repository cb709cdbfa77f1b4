"""One sentence's BLEU: each n-gram as a bar under its words, then the formula with its numbers."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import islice

import plotly.graph_objects as go

from nlpviz.draw import Canvas, Drawing, Mark, Span, bars, flow, right_to_left, text_width
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import GREEN, GREY, MUTED, ORANGE, WIDTH, fade
from nlpviz.io.tables import Columns
from nlpviz.scoring.figures.formula import draw_formula, formula_columns, precision_terms
from nlpviz.scoring.traces import Bleu, Breakdown, Ngram

MOST_WORDS = 150  # of each sentence that are drawn
LEFT, RIGHT = 96, WIDTH - 180
LANE = 9  # overlapping n-grams take turns in n lanes
FILLS = {"matched": fade(GREEN, 0.28), "clipped": fade(ORANGE, 0.3), "missed": None}
KEY = {"matched": "matched", "clipped": "clipped: repeated too often", "missed": "missed: in no reference"}


@draws(Breakdown)
def marked_ngrams(breakdown: Breakdown, *, start: int = 0) -> Drawing:
    """Hovering a bar lights its words here and in the references. A click reports its index in `.ngrams`.

    Long texts are drawn from the token `start`.
    """
    canvas, end = Canvas(), start + MOST_WORDS
    x = float(LEFT)
    for verdict, meaning in KEY.items():
        bar(canvas, x, x + 30, 12, verdict)
        canvas.text(x + 38, 12, meaning, size=14, colour=MUTED, anchor="start")
        x += 66 + text_width(meaning, 14)

    shown = {k: g for k, g in enumerate(breakdown.ngrams) if start <= g.start and g.start + g.order <= end}
    links: dict[tuple[int, int], list[str]] = defaultdict(list)  # (reference or -1, word) -> its n-grams
    for k, ngram in shown.items():
        places = islice((place for place in ngram.places if start <= place[1] < end), MOST_WORDS)
        for text, first in ((-1, ngram.start), *places):
            for i in range(first, min(first + ngram.order, end)):
                links[text, i].append(f"g{k}")

    y = 32.0
    canvas.text(LEFT - 12, y + 15, "Hypothesis", size=15, colour=MUTED, anchor="end")
    for number, line in enumerate(lines(breakdown.hypothesis[start:end], start)):
        y = draw_line(canvas, breakdown, shown, links, line, y, first=number == 0)
    for k, words in enumerate(breakdown.references):
        name = f"Reference {k + 1}" if len(breakdown.references) > 1 else "Reference"
        canvas.text(LEFT - 12, y + 14, name, size=15, colour=MUTED, anchor="end")
        spans, unused = [], Counter(breakdown.hypothesis) - Counter(words[:start])
        for i, word in enumerate(words[start:end], start):
            fill = FILLS["matched"] if unused[word] > 0 else None  # one copy for each in the hypothesis
            unused[word] -= 1
            spans.append(Span(word, fill, mark=Mark(link=" ".join(links[k, i]) or "-")))
        y = flow(canvas, spans, LEFT, y, WIDTH - LEFT - 4)
    if max(map(len, (breakdown.hypothesis, *breakdown.references))) > MOST_WORDS:
        note = f"Tokens {start + 1:,} to {end:,} of each text are drawn. The score counts them all."
        canvas.text(LEFT, y + 8, note, size=14, colour=MUTED, anchor="start")
        y += 22
    y, right = draw_formula(canvas, breakdown.sentence, LEFT - 12, y + 6)
    table: Columns = {
        "n-gram": [breakdown.words_of(g) for g in breakdown.ngrams],
        "n": [g.order for g in breakdown.ngrams],
        "verdict": [g.verdict for g in breakdown.ngrams],
        "times in the hypothesis": [g.count for g in breakdown.ngrams],
        "most times in a reference": [g.allowed for g in breakdown.ngrams],
        **formula_columns(breakdown.sentence, [g.order for g in breakdown.ngrams]),
    }
    alt = f"The hypothesis's matched, clipped and missed n-grams. BLEU is {breakdown.sentence.score:.2f}."
    right = max(right, *(RIGHT + 36 + text_width(term, 17) for term in precision_terms(breakdown.sentence)))
    return canvas.drawing(max(WIDTH, right), y, alt=alt, table=table)


def lines(words: Sequence[str], start: int) -> list[dict[int, tuple[float, float]]]:
    """Each line's words, with their left and right ends."""
    found: list[dict[int, tuple[float, float]]] = [{}]
    mirrored, x = right_to_left("".join(words)), float(LEFT)
    for i, word in enumerate(words, start):
        width = max(text_width(shortened(word), 19) + 10, 22)
        if x + width > RIGHT:
            found.append({})
            x = LEFT
        left = LEFT + RIGHT - x - width if mirrored else x
        found[-1][i] = left, left + width
        x += width + 4
    return found


def draw_line(
    canvas: Canvas,
    breakdown: Breakdown,
    ngrams: dict[int, Ngram],
    links: dict[tuple[int, int], list[str]],
    line: dict[int, tuple[float, float]],
    y: float,
    *,
    first: bool,
) -> float:
    """A line of the hypothesis over its bars. The first line also carries the precisions."""
    for i, (left, right) in line.items():
        with canvas.group(link=" ".join(links[-1, i])):
            canvas.box(left, y, right - left, 30, fill=FILLS[ngrams[i].verdict] or "transparent", radius=4)
            canvas.text((left + right) / 2, y + 15, shortened(breakdown.hypothesis[i]), size=19)
    y += 34
    for n, precision in enumerate(precision_terms(breakdown.sentence), 1):
        height = max(n * LANE + 6, 22)
        canvas.line((LEFT, y + height), (WIDTH - 4, y + height), colour=fade(GREY, 0.18), thickness=1)
        canvas.text(LEFT - 12, y + height / 2, f"{n}-grams", size=15, colour=MUTED, anchor="end")
        if first:
            canvas.text(RIGHT + 22, y + height / 2, "p", sub=str(n), size=17)
            canvas.text(RIGHT + 36, y + height / 2, precision, size=17, anchor="start")
        for k, ngram in ngrams.items():
            ends = [
                x for i in range(ngram.start, ngram.start + n) for x in line.get(i, ()) if ngram.order == n
            ]
            if ends:
                lane = y + height / 2 + LANE * (ngram.start % n - (n - 1) / 2)
                with canvas.group(link=f"g{k}", pick=k, tip=breakdown.explain(ngram)):
                    bar(canvas, min(ends), max(ends), lane, ngram.verdict)
        y += height
    return y + 8


def bar(canvas: Canvas, left: float, right: float, y: float, verdict: str) -> None:
    """Solid, hollow or dashed, so that colour is not the only sign."""
    if verdict == "missed":
        canvas.box(left, y - LANE / 2, right - left, LANE, fill="transparent")
        canvas.line((left + 4, y), (right - 4, y), colour=GREY, dashed=True)
    elif verdict == "clipped":
        canvas.box(left, y - 2.5, right - left, 5, fill=fade(ORANGE, 0.15), stroke=ORANGE, radius=1)
    else:
        canvas.box(left, y - 3, right - left, 6, fill=GREEN, radius=3)


def shortened(word: str) -> str:
    return word if len(word) <= 24 else f"{word[:23]}…"


@draws(Bleu)
def precision_bars(score: Bleu) -> go.Figure:
    return bars(
        [f"{n}-grams" for n in range(1, len(score.precisions) + 1)],
        score.precisions,
        alt="The n-gram precisions behind a BLEU score",
        value="precision (%)",
        numbers=".1f",
        limits=(0, 100),
        title=f"BLEU {score.score:.2f}, with a brevity penalty of {score.brevity_penalty:.3f}",
    )

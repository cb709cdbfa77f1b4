"""BLEU's formula, with a score's own numbers in it."""

from collections.abc import Iterable, Sequence

from nlpviz.draw import Canvas, Drawing, text_width
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import INK, MUTED, WIDTH
from nlpviz.io.tables import Columns
from nlpviz.scoring.comparison import Comparison
from nlpviz.scoring.traces import Bleu

Piece = str | tuple[str, str]  # text, a fraction, or with "^" first an exponent
SUBSCRIPTS = "₁₂₃₄₅₆₇₈₉"


def fractions(score: Bleu) -> list[tuple[str, str]]:
    """Each precision as it enters the product, after any smoothing."""
    added = score.settings.smoothing == "add-k" and score.matches[0] > 0
    totals = [total + 1 if added and n > 0 else total for n, total in enumerate(score.totals)]
    return [
        (f"{round(p * total / 100, 6):.12g}", str(total))
        for p, total in zip(score.precisions, totals, strict=True)
    ]


def precision_terms(score: Bleu) -> list[str]:
    return [
        f"= {matches}/{total} = {matches / total:.3f}" if total else ": too short"
        for matches, total in zip(score.matches, score.totals, strict=True)
    ]


def draw_formula(canvas: Canvas, score: Bleu, x: float, y: float) -> tuple[float, float]:
    """The brevity penalty, then the score. Names end at x. Returns the bottom and the right edge."""
    c, r, N = score.hypothesis_length, score.reference_length, score.orders_used
    penalty = f"{score.brevity_penalty:.3g}"
    canvas.text(x, y + 16, "BP", size=18, anchor="end")
    if c >= r:
        end = write(canvas, ["= 1"], x + 8, y + 16)
    else:
        end = write(canvas, [f"= exp(1 − r/c) = exp(1 − {r}/{c}) = {penalty}" if c else "= 0"], x + 8, y + 16)
    why = f"c = {c} tokens, against r = {r} in the closest reference"
    canvas.text(end + 14, y + 16, why, size=15, colour=MUTED, anchor="start")

    y += 56
    used = fractions(score)[:N]
    symbols = " ".join(f"p{n}" for n in SUBSCRIPTS[:N]) if N <= 4 else f"p₁ … p{SUBSCRIPTS[N - 1]}"
    product: list[Piece] = [piece for fraction in used for piece in (fraction, "×")][:-1]
    canvas.text(x, y, "BLEU", size=18, anchor="end", bold=True)
    pieces = [f"= 100 BP ({symbols})", f"^1/{N}", f"= 100 × {penalty} × (", *product, ")", f"^1/{N}", "="]
    end = write(canvas, pieces, x + 8, y)
    canvas.text(end + 2, y, f"{score.score:.2f}", size=28, anchor="start", bold=True)
    if used != [(str(m), str(t)) for m, t in zip(score.matches[:N], score.totals, strict=False)]:
        note = f"The counts are smoothed ({score.settings.smoothing}), or one p of 0 would make the score 0."
        canvas.text(x + 8, y + 36, note, size=14, colour=MUTED, anchor="start")
        y += 22
    return y + 28, end + 90


def formula_columns(score: Bleu, orders: Sequence[int]) -> Columns:
    """The formula's numbers, in a row for each n of `orders`."""
    each = {"matches": score.matches, "n-grams": score.totals, "p_n (%)": score.precisions}
    whole = {"c": score.hypothesis_length, "r": score.reference_length, "BP": score.brevity_penalty}
    return {
        "n": orders,
        **{name: [values[n - 1] for n in orders] for name, values in each.items()},
        **{name: [value] * len(orders) for name, value in (whole | {"BLEU": score.score}).items()},
    }


@draws(Comparison, "formula")
def corpus_formula(comparison: Comparison, *, system: str) -> Drawing:
    """The formula alone, for one system's whole test set."""
    canvas, score = Canvas(), comparison.scores[comparison.place(system)]
    canvas.text(2, 10, f"{system[:60]}, over the whole test set:", size=15, colour=MUTED, anchor="start")
    bottom, right = draw_formula(canvas, score, 52, 20)
    table = formula_columns(score, range(1, len(score.totals) + 1))
    alt = f"BLEU's formula, giving {score.score:.2f}"
    return canvas.drawing(max(WIDTH, right), bottom, alt=alt, table=table)


def write(canvas: Canvas, pieces: Iterable[Piece], x: float, y: float) -> float:
    for piece in pieces:
        if isinstance(piece, tuple):
            width = max(text_width(part, 17) for part in piece) + 8
            canvas.text(x + width / 2, y - 12, piece[0], size=17)
            canvas.line((x, y), (x + width, y), colour=INK, thickness=1)
            canvas.text(x + width / 2, y + 13, piece[1], size=17)
        else:
            text, size, rise = (piece[1:], 13, 10) if piece.startswith("^") else (piece, 18, 0)
            width = text_width(text, size)
            # A set length keeps exponents and fractions in place whatever the font.
            place = {"x": x, "y": y + 6 - rise, "font-size": size, "text-anchor": "start"}
            canvas.element("text", place | {"textLength": width}, text)
        x += width + 5
    return x

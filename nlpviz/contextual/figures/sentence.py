"""One sentence in ELMo: what each direction predicts."""

from collections.abc import Sequence

from nlpviz.contextual.figures.parts import part_of
from nlpviz.contextual.traces import ElmoTrace, Guesses
from nlpviz.draw import Canvas, Stepper, text_width, theme
from nlpviz.draw.plot import draws

STEPPED = 150  # words in a part
SIDES = (("Forward, from the words before", theme.BLUE), ("Backward, from the words after", theme.GREEN))
MARGIN, ROW, ROWS = 92, 88, 3


@draws(ElmoTrace)
def directions_view(trace: ElmoTrace, part: int = 0) -> Stepper:
    """Each word between its two log-probabilities; at each step, what both directions expected there.

    A part has up to 150 words. Three lines of them show at a time: those that hold the step's word.
    """
    canvas, places = Canvas(), part_of(range(len(trace.words)), STEPPED, part)
    words = [word if len(word := trace.words[k]) <= 24 else f"{word[:23]}…" for k in places]
    widths = [max(text_width(word, 18), 42) + 10 for word in words]
    lines = _lines(widths)
    for number, line in enumerate(lines):
        together = lines[number - number % ROWS :][:ROWS]
        with canvas.group(0, 2 + number % ROWS * ROW, steps=(together[0][0], together[-1][-1] + 1)):
            canvas.text(0, 12, "log₂ p →", anchor="start", colour=theme.BLUE, bold=True)
            canvas.text(0, 66, "log₂ p ←", anchor="start", colour=theme.GREEN, bold=True)
            for step in line:
                with canvas.group(MARGIN + sum(widths[line[0] : step])):
                    _scored_word(canvas, trace, places[step], words[step], widths[step])
                    canvas.box(0, -1, widths[step], 80, fill="none", stroke=theme.INK, steps=step)
    y = 2 + (min(len(lines), ROWS) - 1) * ROW
    for step, k in enumerate(places):
        for d, (title, colour) in enumerate(SIDES):
            with canvas.group(d * theme.WIDTH / 2, y + ROW + 18, steps=step):
                canvas.text(0, 0, title, anchor="start", bold=True, colour=colour)
                _guesses(canvas, trace.guesses[d][k], words[step], colour)
    forward, backward = trace.log_p.sum(1)
    total = f"Σₖ [log₂ p(tₖ | t₁ … tₖ₋₁) + log₂ p(tₖ | tₖ₊₁ … tₙ)] = −{-forward:.1f} − {-backward:.1f}"
    joint = f"Joint log-likelihood: {total} = −{-trace.log_likelihood:.1f} bits"
    canvas.text(theme.WIDTH / 2, y + ROW + 186, joint)
    table = {"word": trace.words, "forward log2 p": trace.log_p[0], "backward log2 p": trace.log_p[1]}
    for side, guesses in zip(("forward", "backward"), trace.guesses, strict=True):
        for rank, column in enumerate(zip(*guesses, strict=True), 1):
            table[f"{side} guess {rank}"], table[f"{side} guess {rank}: p"] = zip(*column, strict=True)
    alt = "Each word's log-probability from the left and from the right, and the words that were expected."
    captions = [
        f"“{word}”{'' if known else ', outside the softmax and scored as <unk>,'} had p = {2.0**f:.2g} "
        f"from the left and {2.0**b:.2g} from the right"
        for word, known, f, b in zip(words, trace.known[places[0] :], *trace.log_p[:, places], strict=False)
    ]
    drawing = canvas.drawing(theme.WIDTH, y + ROW + 202, alt=alt, table=table)
    return Stepper(drawing, captions, start=len(words) // 2)


def _lines(widths: Sequence[float]) -> list[list[int]]:
    """The numbers of the words on each line."""
    lines: list[list[int]] = [[]]
    for k, width in enumerate(widths):
        if MARGIN + sum(widths[i] for i in lines[-1]) + width > theme.WIDTH:
            lines.append([])
        lines[-1].append(k)
    return lines


def _scored_word(canvas: Canvas, trace: ElmoTrace, k: int, word: str, width: float) -> None:
    for (_, colour), log_p, top in zip(SIDES, trace.log_p[:, k], (0, 54), strict=True):
        fill = theme.fade(colour, min(-log_p / 20, 0.8))
        canvas.box(1, top, width - 2, 24, f"{log_p:z.1f}".replace("-", "−"), fill=fill, size=14, radius=3)
    canvas.text(width / 2, 39, word, size=18, colour=theme.INK if trace.known[k] else theme.MUTED)


def _guesses(canvas: Canvas, guesses: Guesses, right: str, colour: str) -> None:
    for i, (word, p) in enumerate(guesses):
        y = 28 + 26 * i
        canvas.text(110, y, word, anchor="end", bold=word == right.lower())
        canvas.box(118, y - 9, 1 + 290 * p, 18, fill=colour, radius=2)
        canvas.text(126 + 290 * p, y, f"{p:.3f}", anchor="start", size=14, colour=theme.MUTED)

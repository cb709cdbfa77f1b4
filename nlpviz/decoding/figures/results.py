"""What the searches write, side by side, and how a sample is drawn."""

from nlpviz.decoding.figures.labels import CUT, NAMES, huge, paragraph, signed
from nlpviz.decoding.traces import Decodings, Samples
from nlpviz.draw import Canvas, Drawing, Panels, Stepper
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import BLUE, GREEN, GREY, INK, MUTED, ORANGE, WIDTH, fade
from nlpviz.io.tables import Columns

LEFT, RIGHT = 440, WIDTH - 456  # the widths of the two panels of sampling


@draws(Decodings)
def side_by_side(four: Decodings) -> Drawing:
    """A column for each search: its output, its log-probability and its cost."""
    canvas, column = Canvas(), WIDTH / 4
    top, lowest = max(each.log_p for each in four.all), min(-1e-9, *(each.log_p for each in four.all))
    most_calls, y = max(each.search.calls for each in four.all), 130.0
    size = 20 if max(len(each.text) for each in four.all) < 120 else 15
    for i, each in enumerate(four.all):
        text = each.text + CUT if each.is_cut else each.text
        y = max(y, paragraph(canvas, text, column * i + 12, 48, column - 30, size=size))
    for i, each in enumerate(four.all):
        likeliest, calls = each.log_p > top - 1e-3, each.search.calls
        with canvas.group(column * i, 0):
            canvas.box(2, 2, column - 10, y + 140, fill=fade(GREY, 0.06), stroke=GREEN if likeliest else None)
            canvas.text(12, 24, NAMES[each.method], size=19, bold=True, anchor="start")
            if likeliest:
                canvas.text(column - 18, 24, "✓ likeliest", size=14, anchor="end")
            unit = "model calls" if each.search.complete else "calls, out of budget"
            score = f"log p = {signed(each.log_p)}", each.log_p / lowest, BLUE
            cost = f"{calls:,} {unit}", calls / most_calls, ORANGE
            for row, (label, share, colour) in enumerate([score, cost]):
                canvas.text(12, y + 18 + 50 * row, label, size=17, anchor="start")
                canvas.box(12, y + 32 + 50 * row, max((column - 32) * share, 2), 10, fill=colour, radius=2)
            length = len(each.search.best.tokens)
            mean = f"{length} tokens, {signed(each.log_p / length)} each" if length > 1 else "1 token"
            canvas.text(12, y + 120, mean, size=15, colour=MUTED, anchor="start")
    search, space = four.exhaustive.search, f"There are {huge(four.exhaustive.space)} possible outputs."
    ending = "ruled out all but one" if search.complete else "stopped at its budget, with no proof,"
    summary = f"{space} Exhaustive search {ending} after {search.calls:,} calls."
    canvas.text(WIDTH / 2, y + 168, summary, size=17)
    table: Columns = {
        "search": [each.method for each in four.all],
        "output": [each.text for each in four.all],
        "log p": [each.log_p for each in four.all],
        "model calls": [each.search.calls for each in four.all],
        "tokens": [len(each.search.best.tokens) for each in four.all],
        "cut by the length limit": ["yes" if each.is_cut else "no" for each in four.all],
    }
    return canvas.drawing(WIDTH, y + 186, alt="The outputs of four searches, with their scores.", table=table)


@draws(Samples)
def sampling_steps(samples: Samples) -> Stepper:
    """Each draw of the first sample, beside all the samples."""
    canvas, captions, written, rows = Canvas(), [], list[str](), []
    for x, name, colour in ((120, "the model's p", GREY), (250, "p used for sampling", BLUE)):
        canvas.box(x, 3, 14, 14, fill=colour, radius=2)
        canvas.text(x + 20, 10, name, size=15, colour=MUTED, anchor="start")
    for t, draw in enumerate(samples.draws):
        for row, (label, p, q) in enumerate(zip(draw.labels, draw.p, draw.q, strict=True)):
            rows.append((t + 1, label, p, q, "yes" if row == draw.drawn else "no"))
            with canvas.group(0, 28 + 39 * row, steps=t):
                if row == draw.drawn:
                    canvas.box(1, -2, 428, 38, fill="none", stroke=INK)
                canvas.text(112, 17, label, size=17, anchor="end", bold=row == draw.drawn)
                for y, share, colour in ((2, p, GREY), (18, q, BLUE)):
                    canvas.box(120, y, 260 * share, 14, fill=colour, radius=2)
                    number = format(share, ".3f" if share >= 0.001 else ".1g") if share else "cut"
                    canvas.text(125 + 260 * share, y + 7, number, size=13, anchor="start")
        after = f"After “{' '.join(written[-5:])}”" if written else "At the start"
        written.append(draw.labels[draw.drawn])
        captions.append(f"{after}, “{written[-1]}” is drawn from {draw.choices:,} possible.")
    names = ("step", "token", "the model's p", "drawn from", "was drawn")
    table = dict(zip(names, zip(*rows, strict=True), strict=True))
    bars = canvas.drawing(LEFT, 342, alt="The tokens of the first sample being drawn.", table=table)
    return Stepper(Panels([bars, _sample_list(samples)], [LEFT, RIGHT]), captions, seconds=1.2)


def _sample_list(samples: Samples) -> Drawing:
    canvas, bottom, cut = Canvas(), 28.0, {n for n, is_cut in enumerate(samples.cut) if is_cut}
    canvas.text(64, 10, "log p", size=15, colour=MUTED, anchor="end")
    canvas.text(78, 10, "samples (the first is shown on the left)", size=15, colour=MUTED, anchor="start")
    size = 18 if max(map(len, samples.texts)) < 100 else 14
    for n, (text, log_p) in enumerate(zip(samples.texts, samples.log_p, strict=True)):
        canvas.text(64, bottom + 13, signed(log_p), colour=MUTED, anchor="end")
        bottom = paragraph(canvas, text + CUT if n in cut else text, 78, bottom, RIGHT - 84, size=size) + 14
    table: Columns = {
        "sample": samples.texts,
        "log p": samples.log_p,
        "cut by the length limit": ["yes" if n in cut else "no" for n in range(len(samples.texts))],
    }
    return canvas.drawing(RIGHT, max(bottom, 342), alt="Several samples with their scores.", table=table)

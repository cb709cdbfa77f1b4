"""A window slides over a text, and the co-occurrence matrix fills."""

from collections.abc import Iterator, Sequence

from nlpviz.core.errors import InputError
from nlpviz.draw import Canvas, Span, Stepper, flow, text_width, theme
from nlpviz.draw.labels import short
from nlpviz.draw.plot import draws
from nlpviz.io.tables import Columns
from nlpviz.textbook.cooccurrence import BREAK
from nlpviz.words.traces import WindowCounts

WHOLE, PART = 24, 18  # words in a matrix that is drawn whole; and in the part that is drawn of a larger one
MOST_STEPS, STRETCH = 200, 32  # centre words in one figure, and on screen together
WIDEST_CSV = 200  # words; a larger matrix is saved as a list of its cells
TOP, LONGEST_LABEL = 66, 66  # pixels above the matrix, and of a slanted word that fits there
Cells = dict[tuple[int, int], float]


class Grid:
    """The rows and columns of some words, at the right of a canvas."""

    def __init__(self, canvas: Canvas, trace: WindowCounts, shown: Sequence[int], limit: float) -> None:
        self.canvas, self.limit, self.places = canvas, limit, {w: i for i, w in enumerate(shown)}
        n = len(shown)
        self.width, self.height = min(44, 560 // n), min(42, max(330 // n, 14))
        self.left, self.bottom = theme.WIDTH - 36 - n * self.width, TOP + n * self.height
        size = min(16, self.height - 1)
        canvas.box(self.left, TOP, n * self.width, n * self.height, fill="none", stroke=theme.LINE, radius=0)
        for i, w in enumerate(shown):
            x, y, word = self.left + self.width * i, TOP + self.height * i, short(trace.words[w], 10)
            canvas.text(self.left - 8, y + self.height / 2, word, anchor="end", size=size)
            fitted = size * LONGEST_LABEL / max(text_width(word, size), LONGEST_LABEL)
            canvas.text(x + self.width / 2, TOP - 10, word, anchor="start", rotate=-50, size=fitted)
            canvas.line((x, TOP), (x, self.bottom), colour=theme.LINE, thickness=0.5)
            canvas.line((self.left, y), (self.left + n * self.width, y), colour=theme.LINE, thickness=0.5)

    def own(self, cells: Cells) -> Cells:
        return {(i, j): x for (i, j), x in cells.items() if i in self.places and j in self.places}

    def square(self, cell: tuple[int, int]) -> tuple[float, float, float, float]:
        i, j = (self.places[w] for w in cell)
        return self.left + self.width * j + 1, TOP + self.height * i + 1, self.width - 2, self.height - 2

    def fill(self, cell: tuple[int, int], x: float, steps: tuple[int, int | None]) -> None:
        text = f"{round(x, 2 if self.width > 36 else 1):g}"
        size = min(17, self.height - 2, 1.7 * self.width / len(text))
        shade = theme.shade(x, self.limit)
        self.canvas.box(
            *self.square(cell), text, fill=shade, radius=2, size=size, steps=steps, tip=f"{x:.4g}"
        )


@draws(WindowCounts)
def sliding_window(trace: WindowCounts, first: int = 0, word: str = "") -> Stepper:
    """The text on the left with its window, and the matrix on the right. It opens with all words counted.

    Of a long text it steps through 200 centre words from the `first`. A large matrix shows the words near
    the window; and in a last step, the commonest words, or `word` and its commonest neighbours.
    """
    steps, final = range(len(trace.windows))[first:][:MOST_STEPS], trace.cells()
    canvas, limit, bottom = Canvas(), 1.3 * max(final.values(), default=1), 0.0
    for stretch in _stretches(trace, steps):
        with canvas.group(steps=(stretch[0] - steps[0], stretch[-1] + 1 - steps[0])):
            bottom = max(bottom, _draw_stretch(canvas, trace, stretch, steps[0], limit))
    captions = []
    for centre, contexts in (trace.windows[step] for step in steps):
        near = ", ".join(f"“{short(trace.words[trace.ids[at]], 10)}”" for at in contexts) or "nothing"
        captions.append(f"In the row of “{short(trace.words[trace.ids[centre]], 10)}”, count {near}.")
    if len(trace.words) > WHOLE or len(steps) < len(trace.windows):
        shown, which = last_words(trace, final, word)
        with canvas.group(steps=len(captions)):
            grid = Grid(canvas, trace, shown, limit)
            for cell, x in grid.own(final).items():
                grid.fill(cell, x, (len(captions), None))
            start = [*_spans(trace, range(min(PART, len(trace.ids)))), Span("…")]
            text_bottom = flow(canvas, start, 4, TOP, grid.left - 110, size=17)
        bottom = max(bottom, grid.bottom, text_bottom)
        captions.append(f"All {len(trace.windows):,} words are counted. Drawn: {which}.")
    canvas.text(4, 16, "Each centre word counts those in its window", anchor="start", colour=theme.MUTED)
    alt = "A window slides over the text and fills the co-occurrence matrix."
    return Stepper(canvas.drawing(theme.WIDTH, bottom + 4, alt=alt, table=_table(trace)), captions, start=-1)


def _places(trace: WindowCounts, steps: Sequence[int]) -> range:
    """The part of the text that these steps' windows cover."""
    (start, before), (end, after) = trace.windows[steps[0]], trace.windows[steps[-1]]
    return range(min([start, *before]), max([end, *after]) + 1)


def _words(trace: WindowCounts, steps: Sequence[int]) -> list[int]:
    """The words whose rows are drawn during these steps."""
    if len(trace.words) <= WHOLE:
        return list(range(len(trace.words)))
    return [w for w in dict.fromkeys(trace.ids[_places(trace, steps)].tolist()) if w != BREAK]


def _stretches(trace: WindowCounts, steps: range) -> Iterator[list[int]]:
    """The steps, in runs whose text and words fit on screen together."""
    stretch, most = list[int](), WHOLE if len(trace.words) <= WHOLE else PART
    for step in steps:
        if stretch and (len(stretch) == STRETCH or len(_words(trace, [*stretch, step])) > most):
            yield stretch
            stretch = []
        stretch.append(step)
    if stretch:
        yield stretch


def _spans(trace: WindowCounts, places: range, centre: int = -1, contexts: Sequence[int] = ()) -> list[Span]:
    spans: list[Span] = []
    for at in places:
        if trace.ids[at] == BREAK:
            spans += [Span("\n")] if spans and spans[-1].text != "\n" else []
        elif at == centre:
            spans.append(
                Span(trace.words[trace.ids[at]], theme.fade(theme.ORANGE, 0.5), outline=theme.ORANGE)
            )
        else:
            spans.append(
                Span(trace.words[trace.ids[at]], theme.fade(theme.BLUE, 0.3) if at in contexts else None)
            )
    return spans


def _draw_stretch(canvas: Canvas, trace: WindowCounts, stretch: list[int], first: int, limit: float) -> float:
    """Draws these steps, and returns the y below them."""
    grid, places = Grid(canvas, trace, _words(trace, stretch), limit), _places(trace, stretch)
    current = {cell: (x, 0) for cell, x in grid.own(trace.cells(stretch[0])).items()}  # with its first step
    for step in stretch:
        for cell, x in trace.changes(step).items():
            if cell in current:
                grid.fill(cell, current[cell][0], (current[cell][1], step - first))
            current[cell] = x, step - first
    for cell, (x, since) in current.items():
        grid.fill(cell, x, (since, None))
    for step in stretch:
        with canvas.group(steps=step - first):
            spans = _spans(trace, places, *trace.windows[step])
            bottom = flow(canvas, spans, 4, TOP, grid.left - 110, size=22 if len(places) < 24 else 17)
            for cell in trace.changes(step):
                canvas.box(*grid.square(cell), fill="none", stroke=theme.ORANGE, thickness=3, radius=2)
    return max(bottom, grid.bottom)


def last_words(trace: WindowCounts, final: Cells, word: str) -> tuple[list[int], str]:
    """The words of the last step's matrix, and how they were chosen."""
    if len(trace.words) <= WHOLE:
        return list(range(len(trace.words))), "the whole matrix"
    if not word:
        return list(range(PART)), f"the {PART} commonest of {len(trace.words):,} different ones"
    if word not in trace.words:
        raise InputError(f"“{word}” is not in the text.")
    row = trace.words.index(word)
    near = sorted((j for i, j in final if i == row != j), key=lambda j: -final[row, j])
    shown = [row, *near[: WHOLE - 1]]
    return shown, f"“{short(word, 10)}” and {len(shown) - 1} of its {len(near)} neighbours"


def _table(trace: WindowCounts) -> Columns:
    cells, words = trace.cells(), trace.words
    if len(words) > WIDEST_CSV:
        centres, contexts = ([words[cell[side]] for cell in cells] for side in (0, 1))
        return {"centre word": centres, "near": contexts, "count": list(cells.values())}
    near = {f"near {word}": [cells.get((i, j), 0) for i in range(len(words))] for j, word in enumerate(words)}
    return {"centre word": words, **near}

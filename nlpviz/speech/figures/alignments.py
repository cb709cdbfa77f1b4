"""A CTC model's letters over the spectrogram, a path collapsing, the beam, and word errors."""

import itertools
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Canvas, Drawing, Scripted, Stepper, literal, text, theme
from nlpviz.draw.plot import draws
from nlpviz.speech.ctc import CollapsedPath
from nlpviz.speech.figures.spectra import clip_row
from nlpviz.speech.figures.timeline import PLAYHEAD, Row, highest, picture, seen, stack, with_playhead
from nlpviz.speech.posteriors import Posteriors, Transcription
from nlpviz.speech.spectrograms import Spectrogram
from nlpviz.speech.traces import Span, View
from nlpviz.speech.word_errors import WordErrors
from nlpviz.textbook.ctc import BLANK

MOST_STEPS, MOST_BARS, MOST_WORDS, MOST_WRITTEN = 120, 8, 400, 130
EDIT_COLOURS = {"substitution": theme.ORANGE, "deletion": theme.RED, "insertion": theme.PINK}


def visible(letters: str) -> str:
    return letters.replace(" ", "␣")


@draws(Posteriors, picks=PLAYHEAD)
def posteriors_figure(
    posteriors: Posteriors,
    view: View | None = None,
    words: Sequence[Span] = (),
    playhead: float | None = None,
    backdrop: Spectrogram | None = None,
) -> go.Figure | Scripted:
    """A row for each symbol, darker where likelier, with the winning letters written in and a box round `words`."""
    symbols, audio, view = posteriors.symbols, posteriors.audio, view or posteriors.view
    y, seconds = highest(np.exp(posteriors.log_probabilities.T), posteriors.seconds, view)
    order = [0, *sorted((k for k in range(1, len(symbols)) if y[k].max() > 0.02), key=symbols.__getitem__)]
    names = [{BLANK: "blank", " ": "space"}.get(symbols[k], symbols[k]) for k in order]
    style = {"zmin": 0, "zmax": 1, "colorscale": theme.SEQUENTIAL, "colorbar": {"nticks": 3}}
    cells = picture(y[order].astype(np.float32), seconds, names, "probability", "", **style)

    winners = posteriors.log_probabilities.argmax(axis=1)
    is_letter = np.array([symbol not in (BLANK, " ") for symbol in symbols])
    in_view = (posteriors.seconds >= view[0]) & (posteriors.seconds <= view[1])
    ends = np.flatnonzero((winners != np.append(winners[1:], 0)) & is_letter[winners] & in_view)  # of runs
    ends = ends if len(ends) <= MOST_WRITTEN else ends[:0]
    written = {
        "type": "scatter", "mode": "text", "x": posteriors.seconds[ends],
        "y": [order.index(k) for k in winners[ends]],
        "text": [literal(symbols[k]) for k in winners[ends]], "textposition": "middle right",
        "texttemplate": " %{text}", "textfont": {"size": 15, "weight": 600}, "hoverinfo": "skip", "cliponaxis": False,
    }  # fmt: skip
    labelled = range(len(order)) if len(order) <= 14 else range(1)
    axis = {
        "tickvals": list(labelled), "ticktext": [literal(names[i]) for i in labelled],
        "range": [len(order) - 0.4, -0.6], "tickfont": {"size": 13},
    }  # fmt: skip
    row, alt = Row([cells, written], "Symbol", 3.6, axis), "The probability of each letter in each frame."
    if audio is None:
        return stack([row], view, alt=alt, boxes=words, height=380)
    sound = clip_row(audio, view, 1.7, pixels=82, backdrop=backdrop)
    figure = stack([row, sound], view, alt=alt, boxes=words, height=380)
    parts = [replace(word, start=max(0, word.start - 0.08), end=word.end + 0.1) for word in seen(words, view)]
    return with_playhead(figure, audio, playhead, limits=posteriors.view, parts=parts)


@draws(CollapsedPath)
def collapse_drawing(collapsed: CollapsedPath) -> Drawing:
    """The path, its runs merged, and its blanks dropped. A click on a frame reports its position."""
    path = collapsed.path
    canvas, width = Canvas(), min(56.0, (theme.WIDTH - 170) / len(path))
    size, left, out = min(26, 0.8 * width), 160, 0
    for y, label in ((32, "One symbol a frame"), (132, "Merge repeats"), (232, "Drop blanks")):
        canvas.text(left - 14, y, label, anchor="end", colour=theme.MUTED, size=15)

    def cell(x: float, y: float, cells: int, symbol: str, run: int, pick: int | None = None) -> None:
        blank = symbol == BLANK
        canvas.box(
            x + 2, y, cells * width - 4, 48, visible(symbol), size=size, link=f"run{run}", pick=pick, dashed=blank,
            fill="transparent" if blank else theme.fade(theme.BLUE, 0.25), stroke=theme.MUTED if blank else theme.BLUE,
        )  # fmt: skip

    for run, (symbol, group) in enumerate(itertools.groupby(range(len(path)), path.__getitem__)):
        frames = list(group)
        centre = left + width * (frames[0] + len(frames) / 2)
        for t in frames:
            cell(left + t * width, 8, 1, symbol, run, t)
            canvas.line((left + (t + 0.5) * width, 58), (centre, 106), link=f"run{run}")
        cell(left + frames[0] * width, 108, len(frames), symbol, run)
        if symbol != BLANK:
            x = left + width * ((len(path) - len(collapsed.text)) / 2 + out)
            canvas.line((centre, 158), (x + width / 2, 205), arrow=True, link=f"run{run}")
            cell(x, 208, 1, symbol, run)
            out += 1
    alt = f"The path {path} collapses to “{collapsed.text}”."
    return canvas.drawing(
        left + width * len(path) + 10, 264, alt=alt, table={"frame": range(len(path)), "symbol": list(path)}
    )


def _shortened(text: str, best: str) -> str:
    """The end of a long prefix, and before that the place where it first differs from the best one."""
    if len(text) <= 40:
        return text
    same = next((i for i, letter in enumerate(text) if letter != best[i : i + 1]), len(text))
    if same >= len(text) - 39:
        return f"…{text[-39:]}"
    return f"…{text[max(same - 7, 0) : same + 9]}…{text[-22:]}"


@draws(Transcription)
def beam_stepper(transcription: Transcription, view: View | None = None) -> Stepper:
    """The beam at the first frames in view where a letter has a chance, and at the end of that search.

    A bar is p_b + p_nb, as a share of the beam."""
    posteriors, beams = transcription.posteriors, transcription.beams
    y, canvas, captions, rows = np.exp(posteriors.log_probabilities), Canvas(), [], []
    start, end = view or posteriors.view
    in_view = (posteriors.seconds >= start) & (posteriors.seconds <= end)
    with_letters = np.flatnonzero(in_view[:-1] & (y[:-1, 0] < 0.98)).tolist()
    shown = with_letters[: MOST_STEPS - 1]
    latest = shown[-1] if shown else int(np.argmax(in_view))
    last = next(cut for cut in (*transcription.restarts, len(y)) if cut > latest) - 1
    for step, t in enumerate([*shown, last]):
        log_p = np.array([(prefix.ending_in_blank, prefix.ending_in_letter) for prefix in beams[t]])
        shares = np.exp(log_p - np.logaddexp.reduce(log_p, axis=None)).tolist()
        rows += [(t + 1, *prefix, *share) for prefix, share in zip(beams[t], shares, strict=True)]
        with canvas.group(steps=step):
            for i, (prefix, (p_b, p_nb)) in enumerate(zip(beams[t][:MOST_BARS], shares, strict=False)):
                words, top = visible(_shortened(prefix.text, beams[t][0].text)), 36 + 30 * i
                blue, orange = 360 * p_b, 360 * p_nb
                canvas.text(430, top + 11, words or "(empty)", anchor="end", mono=True, size=17, bold=i == 0)
                canvas.box(445, top, blue, 22, fill=theme.BLUE, radius=0)
                canvas.box(445 + blue, top + 4, orange, 14, fill=theme.ORANGE, radius=0)
                canvas.text(453 + blue + orange, top + 11, f"{p_b:.3f} + {p_nb:.3f}", anchor="start", size=15)
        likeliest = (f"{visible(posteriors.symbols[k])} {y[t, k]:.2f}" for k in np.argsort(-y[t])[:3])
        when = f", at {posteriors.seconds[t]:.2f} s," if posteriors.audio else ""
        captions.append(f"Frame {t + 1}{when} gives {', '.join(likeliest)}.")
    if len(with_letters) >= MOST_STEPS:
        skipped = posteriors.seconds[with_letters[MOST_STEPS - 1]]
        captions[-1] += f" The steps from {skipped:.2f} s on are left out: start there to see them."
    canvas.text(430, 14, "Prefix", anchor="end", colour=theme.MUTED, size=15)
    canvas.box(445, 5, 18, 18, fill=theme.BLUE, radius=0)
    canvas.text(469, 14, "ends in a blank, p", sub="b", anchor="start", colour=theme.MUTED, size=15)
    canvas.box(625, 8, 18, 12, fill=theme.ORANGE, radius=0)
    canvas.text(649, 14, "ends in a letter, p", sub="nb", anchor="start", colour=theme.MUTED, size=15)
    height = 40 + 30 * min(MOST_BARS, max(map(len, beams)))
    names = ["frame", "prefix", "ln p_b", "ln p_nb"]
    names += ["p_b as a share of the beam", "p_nb as a share of the beam"]
    table = dict(zip(names, zip(*rows, strict=True), strict=True))
    alt = "The prefixes in the beam, with their probabilities."
    drawing = canvas.drawing(theme.WIDTH, height, alt=alt, table=table)
    return Stepper(drawing, captions, start=-1, seconds=0.4)


@draws(WordErrors)
def errors_drawing(errors: WordErrors, first: int = 1) -> Drawing:
    """What was heard from the `first` word on, with each error marked and named."""
    shown = errors.edits[first - 1 : first - 1 + MOST_WORDS]
    labels = {"match": "", "substitution": "for {}", "deletion": "missed", "insertion": "extra"}
    spans = [
        text.Span(
            edit.heard or f"[{edit.reference}]",
            theme.fade(EDIT_COLOURS[edit.kind], 0.3) if edit.kind in EDIT_COLOURS else None,
            labels[edit.kind].format(edit.reference),
        )
        for edit in shown
    ]
    if len(shown) < len(errors.edits):
        spans.append(
            text.Span(f"(Words {first:,} to {first - 1 + len(shown):,} of {len(errors.edits):,} are shown.)")
        )
    table = {name: [getattr(edit, name) for edit in errors.edits] for name in ("reference", "heard", "kind")}
    return text.marked_text(
        spans, alt=f"The words heard; the word error rate is {errors.rate:.0%}.", table=table
    )

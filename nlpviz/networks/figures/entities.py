"""Entities in text, how well they were found, and what training did to the word vectors."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import plotly.graph_objects as go

from nlpviz.draw import Canvas, Drawing, Mark, Panels, Span, Table, bars, lines, marked_text
from nlpviz.draw.labels import FAR_WAYS, frame, place_most, short
from nlpviz.draw.plot import draws
from nlpviz.draw.theme import BLUE, CATEGORIES, GREY, INK, LINE, MUTED, ORANGE, PAPER, WIDTH, fade
from nlpviz.networks.traces import Drift, EntityScores, History, Tagged, VectorScores

MAP_HEIGHT = 380
MOST_MISTAKES = 1000
FAMILIAR = ("LOC", "ORG", "PER")  # these keep their colours from text to text


@draws(Tagged)
def marked_entities(
    text: Tagged,
    *,
    chosen: int | None = None,
    radius: int = 0,
    kinds: Sequence[str] = (),
    width: float = WIDTH,
) -> Drawing:
    """Each word of an entity over its tag. A click reports the word's position in the whole text."""
    kinds = list(
        dict.fromkeys([*FAMILIAR, *kinds, *(tag[2:] for tags in text.tags for tag in tags if tag != "O")])
    )
    spans: list[Span] = []
    for words, tags in zip(text.sentences, text.tags, strict=True):
        centre = chosen - len(spans) if chosen is not None and 0 <= chosen - len(spans) < len(words) else None
        for i, (word, tag) in enumerate(zip(words, tags, strict=True)):
            fill = None if tag == "O" else fade(CATEGORIES[kinds.index(tag[2:]) % 8], 0.32)
            near = centre is not None and abs(i - centre) <= radius
            outline = INK if i == centre else fade(GREY, 0.55) if near else None
            spans.append(Span(word, fill, "" if tag == "O" else tag, outline, Mark(pick=len(spans))))
    table = {"word": [span.text for span in spans], "tag": [span.label or "O" for span in spans]}
    return marked_text(spans, alt="The text, with each entity marked", table=table, size=19, width=width)


@draws(EntityScores)
def score_bars(scores: EntityScores) -> go.Figure:
    labels = [f"{short(kind)}: {scores.counts(k)}" for k, kind in enumerate(scores.kinds)]
    measures = {"precision": scores.precision, "recall": scores.recall, "F1": scores.f1}
    alt, height = "Precision, recall and F1 for each kind of entity", 90 + 66 * len(labels)
    counts = {"TP": scores.true_positives, "FP": scores.false_positives, "FN": scores.false_negatives}
    table = {"kind": scores.kinds, "gold entities": scores.support, **counts, **measures}
    return bars(
        labels, measures, alt=alt, value="%", numbers=".1f", limits=(0, 100), height=height, table=table
    )


@draws(EntityScores, "mistakes")
def mistake_table(scores: EntityScores, *, cause: str = "all", start: int = 0) -> Table:
    columns = scores.mistake_table(scores.mistakes_by(cause)[start : start + MOST_MISTAKES])
    del columns["sentence"]  # a click shows it
    return Table(columns, "The tagger's mistakes", height=284)


@draws(EntityScores, "sentence")
def gold_and_predicted(scores: EntityScores, *, sentence: int = 0, width: float = WIDTH) -> Panels:
    """One sentence with its gold tags, and under it with the tagger's."""
    texts = {"The gold tags": scores.gold, "The tagger's tags": scores.predicted}
    draw = partial(marked_entities, kinds=scores.kinds, width=width)  # so that a kind has one colour in both
    panels = [replace(draw(text[sentence : sentence + 1]), alt=alt) for alt, text in texts.items()]
    return Panels(panels, stacked=True)


@draws(History)
def training_curves(history: History) -> Panels:
    curves = {name: tuple(np.array(points).T) for name, points in history.curves.items()}
    chart = partial(lines, x="step", height=290)
    loss = chart({"loss": curves.pop("loss")}, alt="The loss", y="loss")
    f1 = chart(curves, alt="F1 during training", y="entity F1 of a sample (%)", yaxis={"range": (0, 103)})
    return Panels([loss, f1] if curves else [loss])


@draws(VectorScores)
def vector_bars(trace: VectorScores) -> go.Figure:
    names, scores = list(trace.scores), trace.scores.values()
    alt, value = "Entity F1 with each set of word vectors", "held-out entity F1 (%)"
    table = {
        "vectors": names,
        value: (f1 := [each.f1[-1] for each in scores]),
        "TP": [each.true_positives[-1] for each in scores],
        "FP": [each.false_positives[-1] for each in scores],
        "FN": [each.false_negatives[-1] for each in scores],
        "share of words with a vector": list(trace.coverage.values()),
    }
    return bars(names, f1, alt=alt, value=value, numbers=".1f", limits=(0, 100), height=260, table=table)


@draws(Drift)
def drift_map(drift: Drift) -> Drawing:
    """An arrow from where each seen word was to where it is."""
    both, room = np.concatenate([drift.after, drift.before]), np.array([WIDTH, MAP_HEIGHT - 34])
    low, high = frame(both, (0.16, 0.1))
    pixels = (both - low) / (high - low) * room
    ends, starts = np.split(pixels, 2)
    shafts = np.concatenate([(ends + share * (starts - ends))[drift.seen] for share in (0.1, 0.2, 0.5, 1)])
    nameless = [""] * len(shafts)  # labels keep clear of these points too
    middles = place_most([*drift.words, *nameless], np.concatenate([ends, shafts]), room, 17, ways=FAR_WAYS)
    after, before, middles = (points * (1, -1) + (0, room[1]) for points in (ends, starts, middles))

    canvas = Canvas()
    canvas.box(1, 1, WIDTH - 2, MAP_HEIGHT - 2, fill="none", stroke=LINE, thickness=1)
    for i in np.flatnonzero(drift.seen).tolist():
        tip = before[i] + 0.95 * (after[i] - before[i])
        canvas.line(tuple(before[i]), tuple(tip), arrow=True, colour=ORANGE)
        canvas.circle(before[i, 0], before[i, 1], 5, fill=PAPER, stroke=ORANGE)
    for i, (word, (x, y), (was, now)) in enumerate(zip(drift.words, after, drift.cosines, strict=True)):
        colour, radius = (ORANGE, 5) if drift.seen[i] else (BLUE, 0)
        with canvas.group(tip=f"{word}: cosine with {drift.words[0]} {was:.2f} → {now:.2f}"):
            canvas.box(x - 5, y - 5, 10, 10, fill=colour, radius=radius)
            if np.isfinite(middles[i, 0]):
                canvas.text(middles[i, 0], middles[i, 1], short(word), size=17, bold=i == 0)
    for x, text, colour in (
        (14, "■ not in the training data", BLUE),
        (220, "○ → ● seen in training, before and after", ORANGE),
        (540, "on their first two principal components", MUTED),
    ):
        canvas.text(x, MAP_HEIGHT - 18, text, size=15, colour=colour, anchor="start")
    table = {"word": drift.words, "seen in training": np.where(drift.seen, "yes", "no")}
    for k, (when, points) in enumerate({"before": drift.before, "after": drift.after}.items()):
        table |= {f"x {when}": points[:, 0], f"y {when}": points[:, 1], f"cosine {when}": drift.cosines[:, k]}
    alt = "A word and its neighbours, before and after retraining"
    return canvas.drawing(WIDTH, MAP_HEIGHT, alt=alt, table=table)

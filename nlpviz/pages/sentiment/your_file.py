"""Your file: scores for a file of texts, or a classifier trained on it."""

from functools import partial
from itertools import product

import numpy as np
from streamlit.delta_generator import DeltaGenerator

import nlpviz
from nlpviz import ui
from nlpviz.io.files import Source
from nlpviz.pages.sentiment.inputs import OWN, chosen_classifier, warn_of_unknown_words
from nlpviz.sentiment.adapting import MOST_HELD_OUT
from nlpviz.sentiment.figures.scores import MOST_ROWS
from nlpviz.sentiment.traces import CLASSES, Reviews, Scored

EXAMPLES = {"gadgets": "Gadget reviews (synthetic)", "sst": "Film reviews (SST-2 dev)"}
FORMATS = "A text to a line, or a table (CSV, TSV, xlsx, JSON, Parquet) with texts and perhaps labels."
CELLS = dict(enumerate(product(CLASSES, CLASSES)))  # the confusion matrix, row by row: (label, verdict)


def your_file(above: DeltaGenerator) -> None:
    with above, ui.row():
        action = ui.choice("Do", {"score": "Score", "train": "Train"}, key="do", label_visibility="collapsed")
        source: Source | None = ui.upload("Upload", key="reviews", help=FORMATS)
        example = (
            "" if source else ui.select("Example", EXAMPLES, key="example", label_visibility="collapsed")
        )
    if example == "sst":
        source = next(iter(ui.need_data(["sst/stsa.binary.dev"]) or ()), None)
    elif example:
        source = ui.call(nlpviz.example, "sentiment/gadgets.csv")
        ui.note("The bundled model learnt from film reviews, where “warm” is praise. Train adapts it.")
    if source is None:
        return
    if example:
        reviews = ui.call(nlpviz.read_reviews, source)
    else:
        reviews = ui.read(nlpviz.read_reviews, source, key="reviews", settings={"positive": "positive"})
    ui.tie("cell", to=reviews)
    if action == "train":
        train(reviews)
    else:
        score(reviews)


def score(reviews: Reviews) -> None:
    if not (scored := ui.background("Scoring", nlpviz.score_reviews, reviews, chosen_classifier())):
        return
    chosen, cell, which = ui.setting("cell", -1), None, "texts"

    def choose(pick: ui.Pick) -> None:
        clicked = None if pick.column is None else 2 * pick.row + pick.column
        ui.remember(cell=None if clicked == chosen else clicked)

    ui.show(scored, key="scored", on_pick=choose)
    warn_of_unknown_words(scored.unknown_share)
    if scored.confusion.any():
        _name_baseline(scored)
        which = "texts, worst mistakes first (click a cell of the matrix for its own)"
        if cell := CELLS.get(chosen):
            which = f"texts labelled {cell[0]} and judged {cell[1]}"
    count = int(scored.confusion.flat[chosen] if cell else np.isfinite(scored.probabilities).sum())
    ui.tie("first", to=(scored, chosen))
    with ui.settings():
        start = ui.number("List from place", 1, count, 1, key="first") - 1 if count > MOST_ROWS else 0
    listed = f"{start + 1:,} to {min(start + MOST_ROWS, count):,}" if count > MOST_ROWS else f"{count:,}"
    ui.note(f"{reviews.reading} Below, {listed} of {count:,} {which}.")
    ui.show(scored, "texts", key="scores", cell=cell, start=start)
    ui.download("Save your rows with their scores", partial(scored.columns), "sentiment.csv")


def _name_baseline(scored: Scored) -> None:
    if scored.accuracy <= scored.baseline < 1:
        ui.note(f"This accuracy is weak: always giving the commoner label would get {scored.baseline:.1%}.")


def train(reviews: Reviews) -> None:
    with ui.settings():
        steps = ui.scale("Steps", [100, 200, 400, 1000, 3000], 200, key="steps")
        rate = ui.scale("Learning rate", [0.0003, 0.001, 0.003, 0.01, 0.1], 0.003, key="rate")
    ui.card("sentiment")
    ui.note(
        f"{reviews.reading} A copy of the bundled classifier learns from the {np.isfinite(reviews.labels).sum():,} "
        f"labelled texts, less a fifth ({MOST_HELD_OUT:,} at most) held out."
    )
    work = partial(nlpviz.train_sentiment, reviews, steps=steps, learning_rate=rate)
    if adapted := ui.job("Train on these texts", work, key="train", makes=OWN):
        if adapted.diverged:
            ui.error(f"Training diverged. {adapted.diverged}")
        ui.show(adapted, key="trained")
        _name_baseline(adapted.after)
    ui.model_files(OWN)
    if OWN.exists:
        ui.note("The first three tabs, and Score, use your model while “Classifier” is set to “Yours”.")

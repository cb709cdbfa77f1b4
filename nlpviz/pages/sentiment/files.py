"""The tab that scores a file of texts, or trains on it."""

import numpy as np
from streamlit.delta_generator import DeltaGenerator

from nlpviz import ui
from nlpviz.io.files import Source, name_of
from nlpviz.io.tables import Columns, to_csv
from nlpviz.pages.sentiment.verdicts import classifier
from nlpviz.sentiment.examples import gadget_reviews
from nlpviz.sentiment.figures.scores import CLASSES, adapted_view, scored_view
from nlpviz.sentiment.reviews import read_reviews
from nlpviz.sentiment.traces import Reviews, Scored

EXAMPLES = {"gadgets": "Gadget reviews (synthetic)", "sst": "Film reviews (SST-2 dev)"}
SST = "sst/stsa.binary.dev"
FORMATS = "A text to a line, or CSV or TSV with a column of texts and perhaps one of labels."
MOST_ROWS = 1000


def your_file(above: DeltaGenerator) -> None:
    with above, ui.row():
        action = ui.choice("Do", {"score": "Score", "train": "Train"}, key="do", label_visibility="collapsed")
        in_use = bool(ui.setting("reviews", ""))
        example = ui.select("Example", EXAMPLES, key="example", label_visibility="collapsed", disabled=in_use)
        source: Source | None = ui.upload("Upload", key="reviews", help=FORMATS)
    with ui.settings():
        positive = ui.text(
            "Positive label",
            key="positive",
            help="Needed only if labels are not pos and neg, 1 and 0, or stars.",
        )
    if source:
        code = f"\nfile = {name_of(source)!r}"
    elif example == "sst":
        source = next(iter(ui.need_data([SST]) or ()), None)
        code = f"from nlpviz.catalogue import fetch\n\nfile = fetch({SST!r})"
    else:
        source = gadget_reviews()
        ui.note("The bundled model learnt from film reviews, where “warm” is praise. Train adapts it.")
        code = "from nlpviz.sentiment.examples import gadget_reviews\n\nfile = gadget_reviews()"
    if source is None:
        return
    reviews = ui.cached(read_reviews, source, positive=positive)
    function, options = _train(reviews) if action == "train" else _score(reviews)
    ui.python(
        f"import nlpviz\nfrom nlpviz.sentiment.adapting import {function}\n"
        f"from nlpviz.sentiment.reviews import read_reviews\n{code}\n"
        f"nlpviz.plot({function}(read_reviews(file{f', positive={positive!r}' * bool(positive)}){options}))"
    )


def _columns(scored: Scored, rows: np.ndarray) -> Columns:
    p, labels = scored.probabilities[rows], scored.reviews.labels[rows]
    return {
        "text": [scored.reviews.texts[i] for i in rows],
        "P(positive)": p.round(4),
        "verdict": [CLASSES[int(each > 0.5)] for each in p],
        "label": ["" if np.isnan(label) else CLASSES[int(label)] for label in labels],
    }


def _score(reviews: Reviews) -> tuple[str, str]:
    from nlpviz.sentiment.adapting import score_reviews

    if scored := ui.background("Scoring", score_reviews, reviews, classifier()):
        p, labels, cell = scored.probabilities, reviews.labels, ui.setting("cell", -1)

        def choose(pick: ui.Pick) -> None:
            clicked = None if pick.column is None else 2 * pick.row + pick.column
            ui.remember(cell=None if clicked == cell else clicked)

        ui.show(scored_view(scored), key="scored", on_pick=choose)
        rows, which = np.argsort(-np.nan_to_num(abs(p - labels)), kind="stable"), "texts"
        if scored.confusion.any():
            which = "texts, worst mistakes first (click a cell of the matrix for its own)"
            if cell in range(4):
                rows = rows[(2 * labels + (p > 0.5))[rows] == cell]
                which = f"texts labelled {CLASSES[cell // 2]} and judged {CLASSES[cell % 2]}"
        ui.note(f"{reviews.reading} Below, {min(len(rows), MOST_ROWS):,} of {len(rows):,} {which}.")
        ui.table(_columns(scored, rows[:MOST_ROWS]), key="scores", height=250)
        ui.download(
            "Save every score, in the file's order",
            lambda: to_csv(_columns(scored, np.arange(len(p)))).encode("utf-8-sig"),
            "sentiment.csv",
        )
    return "score_reviews", ""


def _train(reviews: Reviews) -> tuple[str, str]:
    from nlpviz.sentiment.adapting import MOST_HELD_OUT, train_sentiment

    with ui.settings():
        steps = ui.scale("Steps", [100, 200, 400, 1000, 3000], 200, key="steps")
        rate = ui.scale("Learning rate", [0.0003, 0.001, 0.003, 0.01, 0.1], 0.003, key="rate")
    ui.card("sentiment")
    labelled = int(np.isfinite(reviews.labels).sum())
    ui.note(
        f"{reviews.reading} A copy of the bundled classifier learns from the {labelled:,} labelled "
        f"texts, less a fifth ({MOST_HELD_OUT:,} at most) held out."
    )
    adapted = ui.job(
        "Train on these texts",
        lambda report: train_sentiment(reviews, steps=steps, learning_rate=rate, report=report),
        key="train",
    )
    if adapted:
        if adapted.diverged:
            ui.error(f"Training diverged. {adapted.diverged}")
        ui.show(adapted_view(adapted), key="trained")
    if model := ui.model_files(adapted.model if adapted else None, kind="sentiment-classifier"):
        ui.held()["sentiment classifier"] = model
        ui.note("To use this model in the other tabs, set “Classifier” to “Yours” there.")
    return "train_sentiment", f", steps={steps}, learning_rate={rate}"

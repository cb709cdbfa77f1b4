"""One step of skip-gram with all its numbers, and what it costs at full size."""

from functools import partial
from typing import Any

import nlpviz
from nlpviz import ui
from nlpviz.core import limits
from nlpviz.words import update
from nlpviz.words.corpus import typed_corpus
from nlpviz.words.figures.update import drawn_rows

QUICK = 5_000  # steps of training
STORY = "The cat sat on the mat.\nThe dog sat on the rug."
SCALES, VOCABULARIES = (0.0, 0.3, 1.0, 3.0, 10.0, 30.0), (1_000, 10_000, 40_000, 400_000, 3_000_000)


def show() -> None:
    with ui.settings():
        text = limits.check_text(ui.text("Text", STORY, key="text", lines=3))
        window = ui.slider("Window", 1, 4, 2, key="reach")
        dim = ui.slider("Dimension d", 2, 8, 4, key="d")
        k = ui.slider("Negatives k", 1, 5, 2, key="k")
        alpha = ui.scale("Learning rate α", (0.03, 0.1, 0.3, 1.0, 3.0), 0.3, key="alpha")
        seed = ui.number("Seed", 0, 9999, 0, key="start")
    corpus = typed_corpus(text)
    pairs, tokens = update.pairs(corpus, window), [corpus.words[w] for w in corpus.ids]
    ui.tie("pair", to=(text, window))
    with ui.row():
        names = {str(n): f"{n + 1}. {tokens[t]} → {tokens[s]}" for n, (t, s) in enumerate(pairs)}
        n = int(ui.select("Centre → context", names, key="pair", default="3", width=220))
        epochs = ui.scale("Epochs trained before this step", (0, 1, 3, 10, 30), 0, key="before", width=300)
    options = {"window": window, "dim": dim, "negatives": k, "epochs": epochs, "seed": seed}
    run: Any = ui.call if epochs * len(pairs) < QUICK else partial(ui.background, "Training")
    if not (trace := run(nlpviz.skip_gram_update, text, n, alpha=alpha, **options)):
        return

    def picked(pick: ui.Pick) -> None:
        """A word in the window becomes the context, and any other the centre."""
        if (trace.centre, pick.value) in pairs:
            ui.remember(pair=pairs.index((trace.centre, pick.value)))
        elif pick.value in (centres := [centre for centre, _ in pairs]):
            ui.remember(pair=centres.index(pick.value))

    ui.show(trace, key="update", on_pick=picked, picks_of={"step": None})  # every pair has the same stages
    ui.note("Click a word in the window to make it the context, or one outside to make it the centre.")
    if (drawn := len(drawn_rows(trace))) < len(trace.words):
        ui.note(
            f"Drawn: {drawn} of {len(trace.words):,} words, which are the pair, its noise words and the "
            "likeliest others. The sums and the CSV hold them all."
        )

    ui.heading("Why “soft max”")
    scale = ui.scale("Multiply the scores by", SCALES, 1.0, key="sharpen", width=300)
    ui.show(trace, "softmax", scale=scale, key="softmax")
    ui.note("Max, because the exponential favours the largest score; soft, because the others get some too.")

    ui.heading("What a step costs")
    with ui.row():
        V = ui.scale("Vocabulary V", VOCABULARIES, 40_000, key="size", width=300)
        d = ui.scale("Dimension d", (50, 100, 128, 300), 128, key="width", width=300)
    ui.metrics(
        {
            "At full size: V, d": f"{V:,}, {d}",
            "Parameters, 2dV": f"{2 * d * V:,}",
            "Softmax: rows moved, V + 1": f"{V + 1:,}",
            "Softmax: products, dV": f"{d * V:,}",
            "Sampling: rows moved, k + 2": k + 2,
            "Sampling: products, d(k + 1)": f"{d * (k + 1):,}",
        }
    )

"""What the tabs that train share: the settings, a run made at once or live, and what to do with its result."""

import os
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import streamlit as st

from nlpviz import ui
from nlpviz.core.progress import Report, ignore, part
from nlpviz.draw import Figure
from nlpviz.pages.corpus_input import Chosen
from nlpviz.pages.word_vectors.source import TRAINED
from nlpviz.ui.session import session
from nlpviz.words.corpora import NEWS, TOY
from nlpviz.words.settings import Settings
from nlpviz.words.traces import Run
from nlpviz.words.train import watch
from nlpviz.words.vectors import Vectors
from nlpviz.words.writers import as_projector, as_word2vec

T = TypeVar("T")
X_MAX = "The count at which a pair has its full weight. The paper's 100 suits billions of words."
SUBSAMPLING = "Words that make up more than about this share of the text are skipped at random."
EPOCHS = {NEWS: 20, TOY: 5, "Novels": 20, "Wikipedia 3M": 10, "Wikipedia 16M": 3}
QUICK = 15_000  # dimension × epochs × window: about a second on a bundled corpus


def choose_settings(corpus: Chosen, method: str) -> Settings:
    """`method` may be "all"."""
    samples, counts, epochs = method != "glove", method in ("glove", "all"), EPOCHS.get(corpus.name, 10)
    chosen: dict[str, Any] = {"method": "skipgram" if method == "all" else method}
    with ui.settings():
        sizes, passes = (
            (2, 8, 16, 32, 48, 64, 100, 128, 200, 300),
            (1, 2, 3, 5, 10, 20, 30, 50, 100, 300, 1000),
        )
        chosen["dim"] = ui.scale("Dimension d", sizes, 48, key="dim")
        chosen["window"] = ui.slider("Window", 1, 15, 5, key="window")
        chosen["epochs"] = ui.scale("Epochs", passes, epochs if samples else 30, key="epochs")
        if samples:
            chosen["negatives"] = ui.slider("Negatives k", 1, 20, 5, key="negatives")
        if counts:
            chosen["x_max"] = ui.scale(
                "GloVe: full weight from", (3, 10, 30, 100), 10, key="x-max", help=X_MAX
            )
        with st.popover("More settings"):
            if samples:
                shares = ("0", "1e-3", "1e-4", "1e-5")
                share = ui.select("Subsampling", shares, key="subsample", default="1e-3", help=SUBSAMPLING)
                chosen["subsample"] = float(share)
            chosen["min_count"] = ui.number("Minimum count", 1, 1000, 5, key="min-count")
            if not ui.is_guest():
                chosen["threads"] = ui.number("Threads", 1, min(os.cpu_count() or 1, 256), 1, key="threads")
            chosen["seed"] = ui.number("Seed", 0, 9999, 0, key="seed")
    return Settings(**chosen)


def outcome(
    label: str,
    work: Callable[..., T],
    corpus: Chosen,
    settings: Settings,
    *more: Any,
    picture: Callable[[Any], Figure],
    **hints: Any,
) -> tuple[T | None, Any, Any]:
    """The result for these settings, a place above its button to draw it, and a place beside the button.

    A quick run is made at once; any run can be made live, by the button. The last one stays until the next.
    `hints` go to the work too, but a live run still serves when they change.
    """
    above, asked, beside = st.container(), (corpus, settings, *more), ui.row()
    with beside:
        key = work.__name__.strip("_")
        last = ui.job(label, lambda report: (asked, work(*asked, report, **hints)), key=key, picture=picture)
    if session().run.waiting:
        return None, above, beside
    if last and last[0] == asked:
        return last[1], above, beside
    if corpus.small and settings.dim * settings.epochs * settings.window <= QUICK:
        with above, st.spinner("Training…"):
            return _quick(work, *asked, **hints), above, beside
    with above:
        ui.note(f"Press “{label}” to use these settings.{' This is the run before.' * bool(last)}")
    return last and last[1], above, beside


@lru_cache(maxsize=6)
def _quick(work: Callable[..., Any], *asked: Any, **hints: Any) -> Any:
    """Runs on the bundled corpora hold nothing private, so all visitors share them."""
    return work(*asked, ignore, **hints)


def run(corpus: Chosen, settings: Settings, report: Report, words: Sequence[str] = ()) -> Run:
    return watch(corpus.read(part(report, 0, 0.1)), settings, words, part(report, 0.1, 1))


def keep(vectors: Vectors) -> None:
    def explore() -> None:
        ui.held()[TRAINED] = vectors
        ui.go("word_vectors", {"vectors": "trained"})

    st.button("Explore these vectors", on_click=explore, icon=":material/scatter_plot:")
    with st.popover("Save", icon=":material/download:"):
        ui.save_model(vectors, kind="word-vectors")
        ui.download("word2vec text", lambda: as_word2vec(vectors), "vectors.txt")
        ui.download("Projector files", lambda: as_projector(vectors), "projector.zip")


def show_python(
    corpus: Chosen, settings: Settings, shown: str, *, uses: str, words: Sequence[str] = ()
) -> None:
    """`shown` is an expression in `run`, and `uses` its import from `nlpviz.words`."""
    imports = (uses, "settings import Settings", "train import watch")
    lines = ["import nlpviz", *(f"from nlpviz.words.{name}" for name in imports), corpus.python]
    followed = f", words={list(words)!r}" * bool(words)
    ui.python("\n".join([*lines, f"run = watch(corpus, {settings!r}{followed})", f"nlpviz.plot({shown})"]))

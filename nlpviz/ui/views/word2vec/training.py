"""Training, watched as it happens and scrubbed through afterwards."""

import os
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, TypeVar

import streamlit as st

from nlpviz import limits, ui
from nlpviz.draw import Figure
from nlpviz.progress import Report, ignore, part
from nlpviz.store import pack
from nlpviz.ui.session import session
from nlpviz.ui.views.corpus import Chosen, choose_corpus
from nlpviz.ui.views.word_vectors.source import TRAINED
from nlpviz.words.corpora import NEWS, TOY
from nlpviz.words.corpus import split_words
from nlpviz.words.examples import WATCHED
from nlpviz.words.figures.maps import vectors_map
from nlpviz.words.figures.training import moving_words, replay
from nlpviz.words.projection import paths
from nlpviz.words.settings import METHODS, Settings
from nlpviz.words.traces import History, Run
from nlpviz.words.train import watch
from nlpviz.words.vectors import Vectors
from nlpviz.words.writers import as_projector, as_word2vec

T = TypeVar("T")
X_MAX = "The count at which a pair has its full weight. The paper's 100 suits billions of words."
EPOCHS = {NEWS: 20, TOY: 5, "Novels": 20, "Wikipedia 3M": 10, "Wikipedia 16M": 3}


def choose_settings(corpus: Chosen, method: str) -> Settings:
    glove, epochs = method == "glove", EPOCHS.get(corpus.name, 10)
    with ui.settings():
        return Settings(
            "skipgram" if method == "all" else method,
            dim=ui.scale("Dimension d", (2, 8, 16, 32, 48, 64, 100, 128, 200, 300), 48, key="dim"),
            window=ui.slider("Window", 1, 15, 5, key="window"),
            epochs=ui.scale(
                "Epochs",
                (1, 2, 3, 5, 10, 20, 30, 50, 100, 300, 1000),
                max(epochs, 30 * glove),
                key="epochs",
            ),
            negatives=5 if glove else ui.slider("Negatives k", 1, 20, 5, key="negatives"),
            subsample=0
            if glove
            else float(
                ui.select("Subsampling", ("0", "1e-3", "1e-4", "1e-5"), key="subsample", default="1e-3")
            ),
            x_max=ui.scale("GloVe: full weight from", (3, 10, 30, 100), 10, key="x-max", help=X_MAX)
            if method in ("glove", "all")
            else 100,
            min_count=ui.number("Minimum count", 1, 1000, 5, key="min-count"),
            threads=1
            if ui.is_guest()
            else ui.number("Threads", 1, min(os.cpu_count() or 1, 256), 1, key="threads"),
            seed=ui.number("Seed", 0, 9999, 0, key="seed"),
        )


def outcome(
    label: str,
    work: Callable[..., T],
    corpus: Chosen,
    settings: Settings,
    *more: Any,
    picture: Callable[[Any], Figure],
) -> tuple[T | None, Any, Any]:
    """The result for these settings, a place above its button to draw it, and a place beside the button.

    A quick run is made at once; any run can be made live, by the button. The last one stays until the next.
    """
    above, asked = st.container(), (corpus, settings, *more)
    beside = ui.row()
    with beside:
        last = ui.job(
            label, lambda report: (asked, work(*asked, report)), key=work.__name__.strip("_"), picture=picture
        )
    if session().run.waiting:
        return None, above, beside
    if last and last[0] == asked:
        return last[1], above, beside
    if corpus.small and settings.dim * settings.epochs * settings.window <= 15_000:
        with above, st.spinner("Training…"):
            return _quick(work, *asked), above, beside
    with above:
        ui.note(f"Press “{label}” to use these settings.{' This is the run before.' * bool(last)}")
    return last and last[1], above, beside


@lru_cache(maxsize=6)
def _quick(work: Callable[..., Any], *asked: Any) -> Any:
    """Runs on the bundled corpora hold nothing private, so all visitors share them."""
    return work(*asked, ignore)


def run(corpus: Chosen, settings: Settings, words: Sequence[str], report: Report) -> Run:
    return watch(corpus.read(part(report, 0, 0.1)), settings, words, part(report, 0.1, 1))


def watched(history: History, groups: dict[str, int]) -> Sequence[str]:
    """With no words chosen, some that are common but not the commonest."""
    return list(groups) or history.words[min(60, len(history.words) // 4) :][:24]


def train() -> None:
    bar = ui.row()
    corpus = choose_corpus(bar)
    with bar:
        method = ui.choice(
            "Method", {key: METHODS[key] for key in ("skipgram", "cbow", "glove")}, key="method"
        )
        typed = ui.text(
            "Words to watch",
            WATCHED.get(corpus.name, ""),
            key="watch",
            help="A comma starts a new colour.",
            placeholder="24 common words",
        )
    limits.check_text(typed or "none")
    groups = dict([(word, g) for g, group in enumerate(typed.split(",")) for word in split_words(group)][:60])
    settings = choose_settings(corpus, method)
    with ui.settings():
        saved = ui.model_files(None, kind="word-vectors")
    if saved is not None:
        reopened(saved)
        return
    if not corpus.ready():
        return

    def live(history: History) -> Figure:
        known = {word: g for word, g in groups.items() if word in history.words}
        return moving_words(paths(history, watched(history, known if len(known) > 2 else {})), groups)

    result, above, beside = outcome("Train live", run, corpus, settings, tuple(groups), picture=live)
    if result is None:
        return
    with above, ui.explained_errors():
        ui.show(ui.cached(_replay, result, groups))
    with beside:
        keep(result)
    missing = [word for word in groups if word not in result.history.words]
    ui.note(
        f"{METHODS[result.settings.method]}: {result.corpus.size:,} tokens, {len(result.vectors):,} words, "
        f"{result.seconds:.1f} s. {corpus.about}"
        + f" Too rare or absent: {', '.join(missing)}."
        * bool(missing)
    )
    show_python(corpus, settings, "nlpviz.plot(run)")


def _replay(result: Run, groups: dict[str, int]) -> Figure:
    return replay(paths(result.history, watched(result.history, groups)), groups)


def offer_to_explore(vectors: Vectors) -> None:
    def explore() -> None:
        ui.held()[TRAINED] = vectors
        ui.go("word_vectors", {"vectors": "trained"})

    st.button("Explore these vectors", on_click=explore, icon=":material/scatter_plot:")


def reopened(vectors: Vectors) -> None:
    ui.show(vectors_map(vectors), key="saved")
    offer_to_explore(vectors)
    ui.note("A saved model holds the final vectors, and not the run. Put the file aside to train again.")


def keep(result: Run) -> None:
    offer_to_explore(result.vectors)
    ui.download("word2vec text", lambda: as_word2vec(result.vectors), "vectors.txt")
    ui.download("Projector files", lambda: as_projector(result.vectors), "projector.zip")
    ui.download("nlpviz model", lambda: pack(result.vectors.to_stored()), "word-vectors.safetensors")


def show_python(corpus: Chosen, settings: Settings, *lines: str, imports: str = "") -> None:
    head = (
        f"import nlpviz\n{imports}from nlpviz.words.settings import Settings\nfrom nlpviz.words.train "
        f"import watch\n{corpus.python}"
    )
    ui.python("\n".join([head, f"run = watch(corpus, {settings!r})", *lines]))

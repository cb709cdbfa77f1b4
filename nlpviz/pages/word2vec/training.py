"""Training, watched as it happens and scrubbed through afterwards."""

from collections.abc import Collection

from nlpviz import ui
from nlpviz.draw import Figure, theme
from nlpviz.pages.corpus_input import Chosen, choose_corpus, grouped, grouped_map
from nlpviz.pages.word2vec.runs import choose_settings, keep, outcome, run, show_python
from nlpviz.words.examples import WATCHED
from nlpviz.words.figures.training import moving_words, replay, some_words
from nlpviz.words.projection import paths
from nlpviz.words.settings import METHODS, Settings
from nlpviz.words.traces import History, Run
from nlpviz.words.train import FOLLOWED
from nlpviz.words.vectors import Vectors

MOST_WATCHED = 60


def train() -> None:
    with ui.settings():
        saved = ui.model_files(None, kind="word-vectors")
    if saved is not None:
        _reopened(saved)
        return
    bar = ui.row()
    corpus = choose_corpus(bar)
    with bar:
        method = ui.choice(
            "Method", {key: METHODS[key] for key in ("skipgram", "cbow", "glove")}, key="method"
        )
        groups = _choose_words(WATCHED.get(corpus.name, ""))
    settings = choose_settings(corpus, method)
    if not corpus.ready():
        return

    def live(history: History) -> Figure:
        known = [word for word in groups if word in history.words]
        return moving_words(paths(history, known if len(known) > 2 else some_words(history.words)), groups)

    rare = _rare(corpus, settings, groups)
    result, above, beside = outcome("Train live", run, corpus, settings, picture=live, words=rare)
    if result is None:
        return
    words = list(groups or some_words(result.history.words))
    with above, ui.explained_errors():
        ui.show(ui.cached(_replay, result, words, groups))
    with beside:
        keep(result.vectors)
    ui.note(_summary(result, groups) + f" {corpus.about}")
    show_python(
        corpus, settings, f"paths(run.history, {words!r})", uses="projection import paths", words=rare
    )


def _replay(result: Run, words: list[str], groups: dict[str, int]) -> Figure:
    return replay(paths(result.history, words), groups)


def _choose_words(default: str) -> dict[str, int]:
    advice = f"Up to {MOST_WATCHED} words. A comma starts a new colour."
    typed = ui.text("Words to watch", default, key="watch", help=advice, placeholder="24 common words")
    return grouped(typed, MOST_WATCHED)


def _rare(corpus: Chosen, settings: Settings, words: Collection[str]) -> tuple[str, ...]:
    """The words that a run would not follow unasked. Changing any others needs no new run."""
    if not corpus.small:  # reading it would take too long
        return tuple(words)
    known = corpus.read().commonest(min_count=settings.min_count).words
    return tuple(word for word in known[FOLLOWED:] if word in words)


def _summary(result: Run, words: Collection[str]) -> str:
    missing = [word for word in words if word not in result.history.words]
    absent = [word for word in missing if word not in result.vectors]
    unfollowed = [word for word in missing if word in result.vectors]
    return (
        f"Too rare or absent: {', '.join(absent)}. " * bool(absent)
        + f"Train again to follow: {', '.join(unfollowed)}. " * bool(unfollowed)
        + f"{METHODS[result.settings.method]}: {result.corpus.size:,} tokens, {len(result.vectors):,} words, "
        f"{result.seconds:.1f} s."
    )


def _reopened(vectors: Vectors) -> None:
    familiar = (text for text in WATCHED.values() if all(w in vectors for w in text.replace(",", "").split()))
    groups = _choose_words(next(familiar, "")) or dict.fromkeys(some_words(vectors.words), 0)
    with ui.explained_errors():
        ui.show(grouped_map(vectors, groups, (theme.WIDTH, theme.HEIGHT - 30)), key="saved")
    with ui.row():
        keep(vectors)
    absent = [word for word in groups if word not in vectors]
    ui.note(
        f"Absent: {', '.join(absent)}. " * bool(absent)
        + f"This saved model holds the final vectors of {len(vectors):,} words. Put the file aside to train again."
    )
    ui.python(f"import nlpviz\n\nnlpviz.plot(nlpviz.load({ui.setting('model-file', '')!r}))")

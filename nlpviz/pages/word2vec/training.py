"""Training, watched as it happens and scrubbed through afterwards."""

from collections.abc import Iterable
from functools import partial

import streamlit as st

import nlpviz
from nlpviz import ui
from nlpviz.draw import theme
from nlpviz.pages.corpus_input import WATCHED, choose_corpus
from nlpviz.pages.word2vec.inputs import choose_settings, offer, train
from nlpviz.words.corpus import Corpus, word_groups
from nlpviz.words.figures.training import MOST_WATCHED, some_words
from nlpviz.words.settings import METHODS
from nlpviz.words.training import FOLLOWED
from nlpviz.words.vectors import Vectors

SAVED = ui.Own("word-vectors")
ANALOGIES = ("man", "king", "woman"), ("france", "paris", "italy"), ("write", "wrote", "sing")


def show() -> None:
    with ui.settings():
        ui.model_files(SAVED)
    if saved := ui.own_model(SAVED):
        _reopened(saved)
        return
    bar = ui.row()
    chosen = choose_corpus(bar)
    with bar:
        method = ui.choice("Method", {key: METHODS[key] for key in METHODS if key != "svd"}, key="method")
        typed = _choose_words(WATCHED.get(chosen.name, ""))
    settings, words = choose_settings(chosen, method), list(word_groups(typed, MOST_WATCHED))
    if not (corpus := chosen.read()):
        return
    rare = ui.cached(_rare, corpus, settings.min_count, words) or ()
    above, work = st.container(), partial(nlpviz.watch_training, corpus, settings, rare=rare)
    if not (run := train("Train live", "run", chosen, work, typed)):
        return
    with above, ui.explained_errors():
        ui.show(run, words=typed)
        ui.note(ui.cached(_analogies, run.vectors))
    missing = [word for word in words if word not in run.history.words]
    ui.note(
        _listed("Too rare or absent", (word for word in missing if word not in run.vectors))
        + _listed(
            f"Past the {MOST_WATCHED} that are drawn", list(word_groups(typed, len(typed)))[MOST_WATCHED:]
        )
        + _listed("Train again to follow", (word for word in missing if word in run.vectors))
        + f"{METHODS[run.settings.method]}: {run.corpus.size:,} tokens, {len(run.vectors):,} words, "
        f"{run.seconds:.2f} s. Chosen corpus: {chosen.about}"
    )


def _choose_words(default: str) -> str:
    advice = f"Up to {MOST_WATCHED} words. A comma starts a new colour."
    return ui.text("Words to watch", default, key="watch", help=advice, placeholder="24 common words")


def _analogies(vectors: Vectors) -> str:
    """What the final vectors answer, right or wrong."""
    known = [words for words in ANALOGIES if all(word in vectors for word in words) and len(vectors) > 3]
    answers = [f"{b} − {a} + {c} → {vectors.analogy(a, b, c, 1)[0][0]}" for a, b, c in known]
    return (
        f"Analogies after training: {'; '.join(answers)}."
        if answers
        else "Drag the slider to replay the run."
    )


def _rare(corpus: Corpus, min_count: int, words: list[str]) -> list[str]:
    """The words that a run would not follow unasked. Changing any others needs no new run."""
    return sorted(set(words).intersection(corpus.words[FOLLOWED : (corpus.counts >= min_count).sum()]))


def _listed(title: str, words: Iterable[str]) -> str:
    return f"{title}: {text}. " if (text := ", ".join(words)) else ""


def _reopened(vectors: Vectors) -> None:
    familiar = (text for text in WATCHED.values() if all(w in vectors for w in text.replace(",", "").split()))
    typed = _choose_words(next(familiar, ""))
    words, size = typed.strip() or some_words(vectors.words), (theme.WIDTH, theme.HEIGHT - 30)
    with ui.explained_errors():
        ui.show(vectors, words=words, size=size, key="saved", picks_of={"": (vectors, words)})
    ui.note(
        _listed("Absent", (word for word in word_groups(typed, MOST_WATCHED) if word not in vectors))
        + f"This saved model holds the final vectors of {len(vectors):,} words. Put the file aside to train again."
    )
    with ui.row():
        offer(vectors, keep=True)

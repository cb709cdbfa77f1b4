"""Vectors: sets of word vectors, judged by the tagger that learns from them."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.window_classifier.inputs import chosen_split, say_if_unsure

MOST_FILES = 8
CLEAR_LEAD = 2  # points of F1
FORMATS = f"Up to {MOST_FILES} files of word2vec, GloVe or fastText vectors, which may be compressed."


def vectors() -> None:
    ui.card("vectors")
    with ui.settings():
        files = ui.uploads("Add your vectors", key="vector-files", help=FORMATS)
    if not (split := chosen_split()):
        return
    if len(files) > MOST_FILES:
        raise nlpviz.InputError(f"Up to {MOST_FILES} files of vectors can be compared at once: remove one.")
    own = {f.name: ui.read(nlpviz.read_vectors, f, key=f"vector-files-{k}") for k, f in enumerate(files, 1)}
    if not (
        run := ui.background("Training on each", nlpviz.compare_tagger_vectors, split, vectors=own or None)
    ):
        return
    ui.show(run, key="vectors")
    f1 = {name: scores.f1[-1] for name, scores in run.scores.items()}
    if max(f1.values()) < CLEAR_LEAD + next(f1[name] for name in f1 if name.startswith("random, ")):
        ui.note("No set clearly beats the random vectors, so this text says little about which are good.")
    for name, scores in run.scores.items():
        ui.note(f"{name}: {scores.counts()}. {run.coverage[name]:.0%} of the held-out words have a vector.")
    say_if_unsure(scores)

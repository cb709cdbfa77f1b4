"""Retraining: names seen in training leave their unseen neighbours behind."""

import nlpviz
from nlpviz import ui
from nlpviz.networks.transfer import RETRAINING
from nlpviz.pages.window_classifier.inputs import chosen_split, say_if_unsure


def retraining() -> None:
    with ui.settings():
        count = ui.scale("Training sentences", [30, 100, 300, 1000], 100, key="sentences")
    vectors = ui.model("vectors")
    if not (split := chosen_split()):
        return
    run = ui.background("Training twice", nlpviz.compare_retraining, split, vectors, sentences=count)
    if not run:
        return
    if not run.drifts:
        ui.note("These sentences have no one-word name with a vector, so there is none to follow.")
        return
    ui.tie("moved", to=split)
    with ui.settings():
        word = ui.select("Word", list(run.drifts), key="moved", help="The names that moved furthest.")
    drift, cosine = run.drifts[word], {}
    ui.show(drift, key="drift")
    if not drift.seen.all():
        before, after = drift.cosines[~drift.seen].mean(0)
        cosine = {f"Cosine of “{word}” with its unseen neighbours": f"{before:.2f} → {after:.2f}"}
    runs = {"Held-out F1, frozen": run.frozen, "Retrained": run.retrained}
    f1 = {f"{name} ({scores.counts()})": f"{scores.f1[-1]:.1f}" for name, scores in runs.items()}
    ui.metrics(cosine | f1)
    ui.note(
        f"Both runs hold W and U back with λ = {RETRAINING.l2}. Nothing holds the retrained vectors back."
    )
    say_if_unsure(run.frozen)

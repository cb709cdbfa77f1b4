"""The Find heads tab: heads ranked by a behaviour."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.attention.heads import picked, show_heads
from nlpviz.pages.attention.inputs import Inputs, choose_map, show_notes
from nlpviz.transformer.behaviours import ACROSS_TEXTS, BEHAVIOURS
from nlpviz.transformer.figures.heads import write_indices


def find_heads(inputs: Inputs) -> None:
    result = inputs.call(nlpviz.attention)
    shown = choose_map(result, "encoder")
    with ui.settings():
        offered = ACROSS_TEXTS if shown.kind == "cross" else BEHAVIOURS
        behaviour = ui.select("Behaviour", offered, key="behaviour")
    if ui.setting("found-by", behaviour) != behaviour:  # older links name the behaviour of their head
        ui.remember(**{"found": None, "found-by": None})
    if parsed := behaviour.startswith("depend"):
        ui.card("parser")
    scores = ui.call(nlpviz.score_heads, shown, behaviour)
    best = scores.ranked()

    def on_pick(pick: ui.Pick) -> None:
        head = pick.value if pick.panel == 0 else best[min(pick.row, len(best) - 1)]  # a cell, or a bar
        ui.remember(found=write_indices(head))

    chosen = picked("found", scores.scores.shape, of=scores) or best[0]
    ui.show(scores, key="ranking", on_pick=on_pick, chosen=chosen)
    if parsed:
        ui.note("The arcs are the bundled English parser's, so they mean little in another language.")
    ui.note("Scores are for this text alone. Click a head to see it below.")
    show_heads(shown, of=scores, key="found", head_key="found", cell_key="found-cell", best=best[0])
    show_notes(result.notes)

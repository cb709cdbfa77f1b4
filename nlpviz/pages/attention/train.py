"""The Learning word order tab: a tiny Transformer, with and without positional encoding."""

from functools import partial

import nlpviz
from nlpviz import ui
from nlpviz.pages.attention.heads import show_heads
from nlpviz.pages.attention.inputs import OWN, choose_map, own_transformer, show_notes

TASKS = {"reverse": "Reverse letters", "dates": "Rewrite dates"}
PAIRS = 10_000


def train() -> None:
    with ui.settings():
        help = "A table of short sources and their targets: CSV, TSV, xlsx, JSON, JSON Lines or Parquet."
        file = ui.upload("Your own pairs", key="pairs", help=help)
        task = ui.select(
            "Task", TASKS, key="task", help="Synthetic pairs, made on the spot.", disabled=bool(file)
        )
        steps = ui.scale("Steps for each model", [25, 50, 100, 200, 400, 800, 1600], 400, key="steps")
    pairs = ui.read(nlpviz.read_pairs, file, key="pairs") if file else ui.call(nlpviz.task_pairs, task, PAIRS)
    trained = ui.job(
        "Train both", partial(nlpviz.compare_positions, pairs, steps=steps), key="train", makes=OWN
    )
    model = own_transformer()
    if trained:
        ui.metrics({f"Unseen pairs wholly right, {each.name}": f"{each.exact:.0%}" for each in trained.runs})
        ui.show(trained, key="curves")
        show_notes(trained.notes)
    elif not file:
        ui.metrics({f"Pair {n}": f"{x} → {y}" for n, (x, y) in enumerate(pairs[:5], 1)})
    if model and (trained or OWN.opened):
        text = ui.text("Try it on", trained.held_out[0][0] if trained else pairs[0][0][:100], key="source")
        result = ui.call(nlpviz.attention, text, model)
        ui.metrics(
            {f"Output {'with' if model.positions else 'without'} positions": result.output or "(nothing)"}
        )
        shown = choose_map(result)
        show_heads(shown, of=(model, shown.kind, False), key="tiny")
        show_notes(result.notes)

"""The tab that trains a tiny Transformer, with and without positional encoding."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.attention.asking import choose_map, show_notes
from nlpviz.pages.attention.looking import show_heads
from nlpviz.transformer.figures.race import learning_curves
from nlpviz.transformer.quick import compare_positions
from nlpviz.translation.pairs import read_pairs
from nlpviz.translation.tasks import task_pairs

TASKS = {"reverse": "Reverse letters", "dates": "Rewrite dates"}
PAIRS = 10_000


def train() -> None:
    with ui.settings():
        task = ui.select("Task", TASKS, key="task", help="Synthetic pairs, made on the spot.")
        file = ui.upload("Your own pairs", key="pairs", help="A table of short sources and their targets.")
        steps = ui.scale("Steps for each model", [100, 200, 400, 800, 1600], 400, key="steps")
    pairs = ui.cached(read_pairs, file) if file else ui.cached(task_pairs, task, PAIRS)
    source = f"read_pairs({file.name!r})" if file else f"task_pairs({task!r}, {PAIRS})"
    ui.python(
        f"import nlpviz\nfrom nlpviz.translation.{'pairs' if file else 'tasks'} import {source.split('(')[0]}\n\n"
        f"nlpviz.plot(nlpviz.compare_positions({source}, {steps=}))"
    )
    race = ui.job(
        "Train both", lambda report: compare_positions(pairs, steps=steps, report=report), key="train"
    )
    chosen = None
    if race is None:
        ui.note(
            "Two one-layer Transformers learn these pairs a character at a time. Only one is given positions."
        )
        ui.table({"source": [s for s, _ in pairs[:5]], "target": [t for _, t in pairs[:5]]}, key="pairs")
    else:
        ui.metrics(
            {f"Unseen pairs wholly right, {each.name}": f"{each.exact:.0%}" for each in race.contenders}
        )
        ui.show(learning_curves(race), key="curves")
        with ui.settings():
            positions = ui.choice("Positional encoding", ["with", "without"], key="positions") == "with"
        chosen = race.contenders[not positions].model
    if (model := ui.model_files(chosen, kind="transformer")) is None:
        return
    text = ui.text("Try it on", (race.held_out if race else pairs)[0][0], key="source")
    result = ui.cached(nlpviz.attention, text, model)
    ui.metrics({f"Output {'with' if model.positions else 'without'} positions": result.output or "(nothing)"})
    show_heads(choose_map(result), key="tiny")
    show_notes(result)

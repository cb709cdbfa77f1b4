"""Tabs that look at attention: the heads, one block, and heads ranked by their behaviour."""

from nlpviz import ui
from nlpviz.pages.attention.asking import Question, choose_map, pair_setting, pair_text, show_notes
from nlpviz.transformer import behaviours
from nlpviz.transformer.cell import explain_weight
from nlpviz.transformer.figures.block import block_walk
from nlpviz.transformer.figures.findings import head_ranking
from nlpviz.transformer.figures.heads import attention_view
from nlpviz.transformer.figures.working import cell_working
from nlpviz.transformer.merging import hide_special, merge_pieces
from nlpviz.transformer.rollout import rollout
from nlpviz.transformer.traces import AttentionMap
from nlpviz.transformer.walking import depths, walk_block


def heads(question: Question) -> None:
    result = question.read()
    shown = choose_map(result, "encoder" if ui.setting("rollout", False) else "cross")
    with ui.settings():
        changes = {
            rollout: ui.toggle("Rollout", key="rollout", help="Follow attention down through the layers."),
            merge_pieces: ui.toggle("Merge word pieces", key="merge"),
            hide_special: ui.toggle("Hide special tokens", key="hide"),
        }
    code = f"shown = nlpviz.attention({question.arguments()}).maps[{shown.kind!r}]"
    for change in (change for change, wanted in changes.items() if wanted):
        shown = ui.cached(change, shown)
        code += f"\nshown = nlpviz.{change.__name__}(shown)"
    head, cell = show_heads(shown, key="main")
    show_notes(result)
    if cell and shown.working:
        ui.show(
            cell_working(explain_weight(shown, *head, *cell)),
            key="working",
            on_pick=lambda pick: ui.remember(cell=pair_text((cell[0], pick.value))),
        )
    elif cell and any(changes.values()):
        ui.note(
            "A query and a key belong to one token of one layer: turn the three switches off to see them."
        )
    if changes[hide_special]:
        ui.note("The weight on hidden tokens is not shared out, so rows sum to less than 1.")
    ui.python(f"import nlpviz\n\n{code}\nnlpviz.plot(shown, head={head})")


def show_heads(shown: AttentionMap, *, key: str) -> tuple[tuple[int, int], tuple[int, int] | None]:
    """The main view, with the head and the cell that it shows."""
    head = pair_setting("head", shown.weights.shape[:2]) or ui.cached(behaviours.sharpest, shown)
    cell = pair_setting("cell", shown.weights.shape[2:])

    def picked(pick: ui.Pick) -> None:
        ui.remember(
            head=pair_text((pick.value["layer"], pick.value["head"])), cell=pair_text(pick.value["cell"])
        )

    ui.show(attention_view(shown, head=head, cell=cell, live=True), key=key, on_pick=picked)
    return head, cell


def find(question: Question) -> None:
    result = question.read()
    shown = choose_map(result, "encoder")
    names = behaviours.ACROSS_TEXTS if shown.kind == "cross" else behaviours.BEHAVIOURS
    with ui.settings():
        behaviour = ui.select("Behaviour", names, key="behaviour")
    scores = ui.cached(behaviours.score_heads, shown, behaviour)
    best = scores.ranked()
    # A chosen head lasts only for the behaviour that it was chosen under.
    chosen = ui.setting("found-by", "") == behaviour and pair_setting("found", scores.scores.shape)
    head = chosen or best[0]

    def choose(layer: int, head: int) -> None:
        ui.remember(found=pair_text((layer, head)), **{"found-by": behaviour})

    def picked(pick: ui.Pick) -> None:
        choose(*(pick.value if pick.panel == 0 else best[min(pick.row, len(best) - 1)]))

    ui.show(head_ranking(scores, head), key="ranking", on_pick=picked)
    if behaviour.startswith("depend"):
        ui.card("parser")
        ui.note("The arcs are the bundled English parser's, so they mean little in another language.")
    ui.note("Scores are for this text alone. Click a head to see it below.")
    ui.show(
        attention_view(shown, head=head, live=True, clickable=False),
        key="found",
        on_pick=lambda pick: choose(pick.value["layer"], pick.value["head"]),
    )
    show_notes(result)
    ui.python(
        f"import nlpviz\n\nshown = nlpviz.attention({question.arguments()}).maps[{shown.kind!r}]\n"
        f"nlpviz.plot(nlpviz.score_heads(shown, {behaviour!r}))"
    )


def block(question: Question) -> None:
    stacks = ui.cached(depths, question.model)
    with ui.settings():
        decoder = len(stacks) > 1 and ui.choice("Stack", list(stacks), key="stack") == "decoder"
        layer = ui.slider("Block", 1, list(stacks.values())[decoder], 1, key="block") - 1
    walk = ui.cached(
        walk_block, question.text, question.model, pair=question.pair, decoder=decoder, layer=layer
    )
    ui.show(ui.cached(block_walk, walk), key="block")
    ui.note(
        "Outliers share the strongest colour: point at a cell for its value. The equations leave out biases."
    )
    for note in walk.notes:
        ui.note(note)
    ui.python(
        f"import nlpviz\n\nnlpviz.plot(nlpviz.walk_block({question.arguments()}, {decoder=}, {layer=}))"
    )

"""The One block tab: every tensor on the way through a block."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.attention.inputs import Inputs, show_notes
from nlpviz.transformer.block_walk import depths


def block(inputs: Inputs) -> None:
    stacks = ui.cached(depths, inputs.model)
    ui.tie("stack", "block", to=inputs.model)
    with ui.settings():
        stack = ui.choice("Stack", list(stacks), key="stack") if len(stacks) > 1 else next(iter(stacks))
        layer = ui.slider("Block", 1, stacks[stack], 1, key="block") - 1
    walk = inputs.call(nlpviz.walk_block, decoder=stack == "decoder", layer=layer)
    ui.show(walk, key="block", picks_of={"step": (inputs.model, stack)})  # all its blocks have the same steps
    ui.note("Outliers share the strongest colour: point at a cell for its value. The equations omit biases.")
    show_notes(walk.notes)

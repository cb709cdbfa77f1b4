"""The Transformer block tab: every tensor on the way through a block."""

from functools import partial

import nlpviz
from nlpviz import ui
from nlpviz.pages.attention.inputs import Inputs, show_notes
from nlpviz.transformer.block_walk import depths
from nlpviz.transformer.figures.block import ROWS


def block(inputs: Inputs) -> None:
    stacks = ui.cached(depths, inputs.model)
    ui.tie("stack", "block", to=inputs.model)
    with ui.settings():
        stack = ui.choice("Stack", list(stacks), key="stack") if len(stacks) > 1 else next(iter(stacks))
        layer = ui.slider("Block", 1, stacks[stack], 1, key="block") - 1
    walk = inputs.call(nlpviz.walk_block, decoder=stack == "decoder", layer=layer)
    tokens = max(len(stage.tokens) for stage in walk.stages)
    ui.tie("from", to=inputs.text)
    with ui.settings():
        first = ui.slider("From token", 1, tokens - ROWS + 1, 1, key="from") - 1
    # All of a stack's blocks have the same steps.
    ui.show(walk, key="block", picks_of={"step": (inputs.model, stack)}, first=first)
    if tokens > ROWS:
        ui.note(f"{ROWS} of the {tokens:,} tokens are drawn: “From token” moves through the rest.")
    ui.note("Outliers share the strongest colour: point at a cell for its value. The equations omit biases.")
    show_notes(walk.notes)
    ui.download("Save every tensor", partial(walk.to_npz), "block.npz")

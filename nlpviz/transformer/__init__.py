"""Transformers: a small one written out in full, and the attention of any hub model.

Read `heads`, `positions`, `blocks` and `network` for the model, then `reading` for how a text
becomes attention maps.
"""

KINDS = {"transformer": "network:Transformer"}
RECIPES = {"transformer": "recipes:transformer"}
PLOTS = {
    "Attention": "figures.heads:attention_view",
    "AttentionMap": "figures.heads:attention_view",
    "CellWorking": "figures.working:cell_working",
    "BlockWalk": "figures.block:block_walk",
    "HeadScores": "figures.findings:head_ranking",
    "LayerPredictions": "figures.findings:prediction_by_layer",
    "PositionRace": "figures.race:learning_curves",
    "Silencing": "figures.findings:silencing",
}

"""Transformers: a small one written out in full, and the attention of any hub model.

Read `heads`, `positions`, `blocks` and `network` for the model, then `reading` for how a text
becomes attention maps.
"""

KINDS = {"transformer": "network:Transformer"}
RECIPES = {"transformer": "recipes:transformer"}

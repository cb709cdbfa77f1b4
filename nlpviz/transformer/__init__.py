"""Transformers: a small one written out in full, and the attention of any hub model.

`network` builds the model from the textbook's block, and `attention` turns a text into attention maps.
"""

KINDS = {"transformer": "network:Transformer"}
RECIPES = {"transformer": "recipes:transformer"}

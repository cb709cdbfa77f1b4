"""Recurrent cells: what their gates do, and what happens to gradients on the way back through time."""

KINDS = {"recurrent-network": "network:RecurrentNetwork"}
RECIPES = {"char-lstm": "recipes:char_lstm", "char-gru": "recipes:char_gru"}

"""Recurrent cells: what their gates do, and what happens to gradients on the way back through time."""

KINDS = {"recurrent-network": "network:RecurrentNetwork"}
RECIPES = {"char-lstm": "recipes:char_lstm", "char-gru": "recipes:char_gru"}
PLOTS = {
    "GateTrace": "figures.gates:gate_view",
    "UnitRanking": "figures.units:ranking_view",
    "GradientFlow": "figures.gradients:gradient_lines",
    "Reach": "figures.gradients:reach_view",
    "Cliff": "figures.cliff:cliff_view",
    "Race": "figures.gradients:race_view",
}

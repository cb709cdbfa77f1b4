"""Inside: the states of each direction, or each word's importance by two methods."""

from streamlit.delta_generator import DeltaGenerator

from nlpviz import ui
from nlpviz.pages.sentiment.inputs import typed_verdict


def inside(above: DeltaGenerator) -> None:
    with ui.settings():
        part = ui.choice("Show", {"states": "States", "importance": "Importance"}, key="part")
    trace, passages = typed_verdict(above)
    if part == "importance":
        ui.show(trace, "importance", key="importance")
        ui.note(
            "Occlusion turns a word into <unk> and measures the fall in z. The gradient estimates the same "
            f"fall from the slope at the word's vector, so it misses whatever saturates.{passages}"
        )
    else:
        with ui.settings():
            layer = ui.slider("Layer", 1, len(trace.states), len(trace.states), key="layer")
        ui.show(trace, "states", key="states", layer=layer - 1)
        ui.note(
            "In layer 1 each direction has seen only its own side of a word. Each higher layer reads both "
            f"directions of the layer below.{passages}"
        )

"""How a sample is drawn, and several samples."""

import nlpviz
from nlpviz import ui
from nlpviz.pages.decoding.inputs import Source, search, search_settings


def sampling(source: Source) -> None:
    if samples := search(nlpviz.draw_samples, source, **search_settings(source, "sampling")):
        ui.show(samples, key="samples")
        if samples.note:
            ui.note(samples.note)

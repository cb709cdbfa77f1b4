"""The choice of detector and of threshold, which several tabs share."""

from collections.abc import Sequence

from nlpviz import ui
from nlpviz.io import hub
from nlpviz.speech import HUB_MODELS
from nlpviz.speech.examples import PHRASES

DETECTORS = {"bundled": "Bundled, if it can", "wav2vec2": "Always wav2vec2"}


def use_bundled(phrases: Sequence[str], *, own_sound: bool) -> bool:
    """The classic detector errs more, so users' own sound gets the other once that is on this machine."""
    known = set(phrases) <= set(PHRASES)
    usual = "wav2vec2" if not known or (own_sound and all(map(hub.find, HUB_MODELS))) else "bundled"
    hint = "The bundled one knows four phrases. Your own sound gets wav2vec2, once it is downloaded."
    with ui.settings():
        chosen = ui.model_choice("Detector", DETECTORS, key="detector", many=True, default=usual, help=hint)
    return known and chosen == "bundled"


def hub_ready() -> bool:
    return all(ui.need_hub(name) for name in HUB_MODELS)


def threshold_for(score_name: str, score_range: tuple[float, float], default: float) -> float:
    low, high = map(float, score_range)
    step = 0.01 if high - low <= 1 else 0.1
    with ui.settings():
        return ui.slider(
            f"Threshold ({score_name})", round(low + 2 * step, 2), high, default, key=score_name, step=step
        )

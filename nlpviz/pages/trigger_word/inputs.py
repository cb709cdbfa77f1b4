"""The choice of detector and of threshold, which several tabs share."""

from collections.abc import Sequence

from nlpviz import ui
from nlpviz.pages.clip_input import has_hub_models
from nlpviz.speech import HUB_MODELS
from nlpviz.speech.examples import PHRASES

DETECTORS = {"bundled": "Bundled, if it can", "wav2vec2": "Always wav2vec2"}
CAUTION = "The bundled detector is small, and also fires at words that only sound alike: listen to check."


def use_bundled(phrases: Sequence[str], *, own_sound: bool) -> bool:
    """The bundled detector errs more, so users' own sound gets the other."""
    known = set(phrases) <= set(PHRASES)
    usual = "bundled" if known and not own_sound else "wav2vec2"
    hint = "The bundled one knows four phrases, and errs more. Your own sound gets wav2vec2."
    with ui.settings():
        chosen = ui.model_choice("Detector", DETECTORS, key="detector", many=True, default=usual, help=hint)
    return known and chosen == "bundled"


def hub_ready(phrases: Sequence[str]) -> bool:
    instead = "Use the bundled detector, which errs more" if set(phrases) <= set(PHRASES) else ""
    return has_hub_models(HUB_MODELS, instead=instead, detector="bundled")


def threshold_for(score_name: str, score_range: tuple[float, float], default: float) -> float:
    low, high = map(float, score_range)
    step = 0.01 if high - low <= 1 else 0.1
    with ui.settings():
        return ui.slider(
            f"Threshold ({score_name})", round(low + 2 * step, 2), high, default, key=score_name, step=step
        )

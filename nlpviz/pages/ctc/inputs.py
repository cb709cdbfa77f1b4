"""What the tabs share: the model's frames for a minute of the clip, and the transcript."""

from decimal import Decimal

import nlpviz
from nlpviz import ui
from nlpviz.core import limits
from nlpviz.io import hub
from nlpviz.pages.clip_input import Clip
from nlpviz.speech import WAV2VEC2
from nlpviz.speech.alphabet import plain
from nlpviz.speech.ctc import Lattice, as_target
from nlpviz.speech.figures.timeline import clock
from nlpviz.speech.posteriors import Posteriors

MODELS = {"digits": "Spoken digits (bundled)", "wav2vec2": "wav2vec2 (any English)"}
STRETCH = 60  # seconds heard at a time


def chosen_model(clip: Clip) -> str:
    usual = "wav2vec2" if clip.own and hub.find(WAV2VEC2) else "digits"  # own sound is seldom digits
    with ui.settings():
        return ui.model_choice("Model", MODELS, many=True, default=usual)


def listen(clip: Clip, model: str) -> Posteriors | None:
    """None while the model is being fetched or is still listening."""
    duration, start, end = clip.audio.duration, 0.0, None
    if duration > STRETCH:
        with ui.settings():
            start = float(ui.number("Listen from (s)", 0, int(duration) - 1, 0, key="stretch", step=STRETCH))
        end = min(duration, start + STRETCH)
        ui.note(
            f"This page hears a minute at a time: here {clock(start)} to {clock(end)} of {clock(duration)}."
        )
    if model == "digits":
        return ui.call(ui.model("digits").listen, clip.audio, start=start, end=end)
    if not ui.need_hub(WAV2VEC2):
        return None
    return ui.background("Listening", nlpviz.listen, clip.audio, start=start, end=end)


def typed_transcript(clip: Clip) -> str:
    with ui.settings():
        typed = ui.text(
            "What was said", clip.transcript, key="transcript", lines=3, placeholder="Type the transcript"
        )
    return limits.check_text(typed) if typed.strip() else ""


def aligned(posteriors: Posteriors, transcript: str) -> Lattice:
    """The lattice of the transcript, or else of what the model heard."""
    return ui.call(nlpviz.align, posteriors, target=as_target(plain(transcript)) or None)


def large_number(n: int) -> str:
    return f"{n:,}" if n < 10**12 else f"{Decimal(n):.2e}".replace("+", "")

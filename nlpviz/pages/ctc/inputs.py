"""What the tabs share: the model's frames for the clip, the transcript, and their alignment."""

import textwrap
from collections.abc import Sequence
from typing import Any

import streamlit as st

import nlpviz
from nlpviz import InputError, ui
from nlpviz.io.findings import quoted
from nlpviz.pages.clip_input import Clip, has_hub_models, ready
from nlpviz.speech import WAV2VEC2
from nlpviz.speech.ctc import Lattice
from nlpviz.speech.posteriors import Posteriors
from nlpviz.speech.traces import Span
from nlpviz.ui.controls import widget_key
from nlpviz.ui.messages import LONGEST, Pending

MODELS = {"digits": "Spoken digits (bundled)", "wav2vec2": "wav2vec2 (any English)"}
LONGEST_TRANSCRIPT = 200_000  # characters: more than two hours of speech hold
TYPED = "_ 0.5 0.2 0.6\na 0.4 0.3 0.1\nb 0.1 0.5 0.3"
OPENING = 8.0  # seconds
UNSURE = 0.5  # the mean probability of its letters below which a word is called weak


def listen(clip: Clip, *, opening: bool = False) -> Posteriors:
    """The chosen model's frames. The view waits here while the model is fetched, and while it listens.

    With `opening`, it gets the first seconds of a long clip at once, while wav2vec2 listens to all of it.
    """
    usual = "wav2vec2" if clip.own else "digits"  # own sound is seldom digits
    with ui.settings():
        model = ui.model_choice("Model", MODELS, many=True, default=usual)
    if (start := ui.setting("stretch", -1)) >= 0:  # an older link's name for the minute in view
        ui.remember(
            stretch=None, start=ui.setting("start", float(start)), end=ui.setting("end", start + 60.0)
        )
    if model == "digits":
        if clip.own:
            ui.note(
                "This model knows only the words zero to nine. For other speech, choose wav2vec2 as the model."
            )
        return ready(ui.background("Listening", ui.model("digits").listen, clip.audio))
    if not has_hub_models(
        [WAV2VEC2], instead="Use the bundled model, which knows only digits", model="digits"
    ):
        raise Pending
    first = None
    if opening and clip.audio.duration > 3 * OPENING:
        first = ready(ui.background("Listening to the start", nlpviz.listen, clip.audio, end=OPENING))
    return ready(ui.background("Listening", nlpviz.listen, clip.audio) or first)


def typed_frames() -> Posteriors:
    """Frames whose probabilities the user types, a line for each symbol."""
    hint = "A line for each symbol, with a number for each frame. The blank is _."
    with ui.settings():
        typed = ui.text("Probabilities", TYPED, key="probabilities", lines=3, help=hint)
    rows = [line.replace(",", " ").split() for line in typed.splitlines() if line.strip(" ,\t")]
    try:
        probabilities = {symbol: [float(y) for y in numbers] for symbol, *numbers in rows}
    except ValueError:
        raise InputError(
            "Write a symbol and then its probabilities on each line, such as: a 0.4 0.3 0.1"
        ) from None
    if len(probabilities) < len(rows):
        raise InputError("A symbol has two lines of probabilities: keep one.")
    return ui.call(nlpviz.as_posteriors, probabilities)


def transcript_of(clip: Clip) -> str:
    """What was said, typed or uploaded; or nothing."""
    with ui.settings():
        box = st.container()  # above the button, whose file takes the place of typed text
        file = ui.upload("Or upload it", key="transcript-file", help="A plain text file of the words alone.")
        with box:
            look: dict[str, Any] = {"placeholder": "Type the transcript", "disabled": bool(file)}
            typed = ui.text("What was said", clip.transcript, key="transcript", lines=3, **look)
    if not file:
        return typed.strip()
    text = ui.read(nlpviz.read_text, file, key="transcript-file")
    if len(text) > LONGEST_TRANSCRIPT:
        raise InputError(
            f"{file.name} is longer than a transcript's limit of {LONGEST_TRANSCRIPT:,} characters."
        )
    if "-->" in text:
        raise InputError(
            f"{file.name} holds subtitles with their times. Save the words alone, as plain text."
        )
    return text if text.strip() else ""


def aligned(posteriors: Posteriors, transcript: str) -> Lattice:
    """The lattice of the transcript, or else of what the model heard."""
    return ready(ui.background("Aligning", nlpviz.align, posteriors, target=transcript or None))


def quote(lead: str, text: str, *, key: str) -> None:
    """A note that ends with a text of any length. A long one scrolls."""
    if len(lead) + len(text) + 3 <= LONGEST:
        ui.note(f"{lead} “{text}”" if text else f"{lead} nothing.")
        return
    ui.note(f"{lead} these {len(text.split()):,} words:")
    with st.container(height=150, key=widget_key(key)):
        for lines in textwrap.wrap(text, LONGEST):
            ui.note(lines)


def large_number(n: int) -> str:
    return f"{n:,}" if n < 10**12 else f"{n:.2e}".replace("+", "")


def alignments(lattice: Lattice) -> str:
    power = lattice.log10_alignments
    return large_number(lattice.alignments) if power < 300 else f"about 10^{power:.0f}"


def loss(lattice: Lattice) -> str:
    """About four figures. Further ones differ from one machine to the next."""
    return f"{lattice.loss:z,.{3 if lattice.loss < 10 else 1 if lattice.loss < 1000 else 0}f}"


def weak_words(words: Sequence[Span]) -> str:
    """A sentence on the words that fit the sound badly, since even a wrong transcript has a best alignment."""
    weak = [word.text for word in words if word.score < UNSURE]
    if not weak:
        return ""
    which = (
        quoted(weak, 5) if len(words) == 1 else f"{len(weak):,} of {len(words):,} words ({quoted(weak, 5)})"
    )
    return f"The fit is weak for {which}: the model hardly hears those letters, so the times may be wrong."

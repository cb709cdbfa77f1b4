"""Finding typed phrases in the clip."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import nlpviz
from nlpviz import ui
from nlpviz.pages.clip_input import Clip, show_with_sound, zoom
from nlpviz.pages.trigger_word.inputs import hub_ready, threshold_for, use_bundled
from nlpviz.speech.detections import Spotting
from nlpviz.speech.figures.timeline import clock


def tab(clip: Clip, phrases: Sequence[str]) -> None:
    if use_bundled(phrases, own_sound=clip.own):
        if everything := ui.background("Listening", ui.model("trigger").spot, clip.audio):
            show_detections(clip, ui.call(everything.only, phrases), "the bundled detector", "main")
        return
    # The clip is heard once; another phrase only searches what was heard.
    heard = ui.background("Listening", nlpviz.listen, clip.audio) if hub_ready() else None
    if heard and (found := ui.background("Searching", nlpviz.spot, clip.audio, phrases, posteriors=heard)):
        show_detections(clip, found, "wav2vec2 and Whisper", "main")


def show_detections(clip: Clip, spotting: Spotting, finder: str, key: str, **options: Any) -> None:
    threshold = threshold_for(spotting.score_name, spotting.score_range, spotting.threshold)
    with ui.settings():
        chime = ui.toggle("Chime after each", True, key="chime")
    spotting, duration = ui.call(spotting.at, threshold), clip.audio.duration
    show_with_sound(clip.audio, spotting, key=key, view=zoom(0.0, duration), chime=chime, **options)
    n = len(spotting.detections)
    count, hint = "1 detection" if n == 1 else f"{n:,} detections", " Click one to hear it." if n else ""
    ui.note(f"{clip.title}, {clock(duration)}: {count} by {finder}.{hint}")
    if n:
        ui.show(spotting, "detections", key=f"{key}-detections")
        with ui.row():
            ui.download("Audacity labels", partial(spotting.audacity_labels), "detections.txt")
            ui.download("The clip with chimes", partial(spotting.flac_with_chimes), "chimes.flac")

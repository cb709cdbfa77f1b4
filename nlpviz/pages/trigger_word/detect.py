"""Finding typed phrases in the clip."""

from collections.abc import Sequence
from functools import partial
from typing import Any

import nlpviz
from nlpviz import ui
from nlpviz.pages.clip_input import Clip, backdrop, show_with_sound, zoom, zoom_to_row
from nlpviz.pages.trigger_word.inputs import CAUTION, hub_ready, threshold_for, use_bundled
from nlpviz.speech.detections import Spotting
from nlpviz.speech.figures.timeline import clock


def tab(clip: Clip, phrases: Sequence[str]) -> None:
    if use_bundled(phrases, own_sound=clip.own):
        if everything := ui.background("Listening", ui.model("trigger").spot, clip.audio):
            show_detections(clip, ui.call(everything.only, phrases), "the bundled detector", "main")
            if clip.own:
                ui.note(CAUTION)
        return
    # The clip is heard once; another phrase only searches what was heard.
    heard = ui.background("Listening", nlpviz.listen, clip.audio) if hub_ready(phrases) else None
    if heard and (found := ui.background("Searching", nlpviz.spot, clip.audio, phrases, posteriors=heard)):
        show_detections(clip, found, "wav2vec2 and Whisper", "main")


def show_detections(clip: Clip, spotting: Spotting, finder: str, key: str, **options: Any) -> None:
    threshold = threshold_for(spotting.score_name, spotting.score_range, spotting.threshold)
    with ui.settings():
        chime = ui.toggle("Chime after each", True, key="chime")
    sure = spotting.weak_below
    spotting, duration = ui.call(spotting.at, threshold), clip.audio.duration
    view, found = zoom(0.0, duration), spotting.detections
    behind, on_row = backdrop(clip.audio, view), zoom_to_row(found)
    show_with_sound(clip.audio, spotting, key=key, view=view, chime=chime, backdrop=behind, **options)
    count = "1 detection" if len(found) == 1 else f"{len(found):,} detections"
    hint = " Pick a row of the table to zoom to it." if on_row else " Click one to hear it." if found else ""
    ui.note(f"{clip.title}, {clock(duration)}: {count} by {finder}.{hint}")
    if weak := [f"“{each.text}” at {clock(each.start)}" for each in found if each.score < sure]:
        more = f" and {len(weak) - 4:,} more" if weak[4:] else ""
        ui.note(
            f"Weak, with a {spotting.score_name} under {sure:g}, so perhaps other words: {', '.join(weak[:4])}{more}."
        )
    if found:
        ui.show(spotting, "detections", key=f"{key}-detections", on_pick=on_row)
        with ui.row():
            ui.download("Audacity labels", partial(spotting.audacity_labels), "detections.txt")
            ui.download("The clip with chimes", partial(spotting.flac_with_chimes), "chimes.flac")

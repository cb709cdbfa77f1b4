"""Finding typed phrases, or a word taught by example, in the clip."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import streamlit as st

from nlpviz import ui
from nlpviz.core.progress import Report
from nlpviz.io import hub
from nlpviz.io.files import Upload
from nlpviz.pages.clip_input import FORMATS, Clip, clock, in_view, show_sound
from nlpviz.speech import examples
from nlpviz.speech.audio import encode, read_audio
from nlpviz.speech.ctc import WAV2VEC2
from nlpviz.speech.exports import audacity_labels, span_table
from nlpviz.speech.figures.timeline import COLUMNS
from nlpviz.speech.figures.triggers import spotting_figure
from nlpviz.speech.fourier import spectrogram
from nlpviz.speech.sounds import add_chimes
from nlpviz.speech.spotting import HUB_MODELS, find
from nlpviz.speech.traces import Audio, Posteriors, Spotting

DETECTORS = {"auto": "Automatic", "bundled": "Bundled, if it can", "wav2vec2": "Always wav2vec2"}


def use_bundled(phrases: Sequence[str], *, own_sound: bool) -> bool:
    """The classic detector errs more, so users' own sound gets the other once that is on this machine."""
    hint = "The bundled one knows four phrases. Your own sound gets wav2vec2, once it is downloaded."
    with ui.settings():
        wish = ui.select("Detector", DETECTORS, key="detector", help=hint)
    if wish == "auto" and own_sound and all(map(hub.find, HUB_MODELS)):
        return False
    return wish != "wav2vec2" and set(phrases) <= set(examples.PHRASES)


def hub_ready() -> bool:
    return all(ui.need_hub(name) for name in HUB_MODELS)


def threshold_for(score_name: str, score_range: tuple[float, float], default: float) -> float:
    low, high = map(float, score_range)
    step = 0.01 if high - low <= 1 else 0.1
    with ui.settings():
        return ui.slider(
            f"Threshold ({score_name})", round(low + 2 * step, 2), high, default, key=score_name, step=step
        )


def _listen(audio: Audio, report: Report) -> Posteriors:
    from nlpviz.speech.listening import listen

    return listen(audio, report)


def typed(clip: Clip, phrases: Sequence[str]) -> None:
    if use_bundled(phrases, own_sound=clip.own):
        everything = ui.background("Listening", ui.model("trigger").spot, clip.audio)
        spotting, name = everything and everything.only(phrases), "the bundled detector"
        call = f"nlpviz.load('trigger').spot(audio).only({phrases!r})"
    else:
        # The clip is heard once; another phrase only searches what was heard.
        posteriors = ui.background("Listening", _listen, clip.audio) if hub_ready() else None
        spotting = ui.background("Searching", find, clip.audio, posteriors, phrases) if posteriors else None
        name, call = "wav2vec2 and Whisper", f"nlpviz.spot(audio, {phrases!r})"
    if spotting:
        _detections(clip, spotting, name, f"found = {call}", "main")


def taught(clip: Clip) -> None:
    with ui.row():
        name = ui.text(
            "Its name", "music", key="name", label_visibility="collapsed", placeholder="Its name", width=150
        )
        files = ui.uploads("Upload the word", key="takes", help=f"One file or several. {FORMATS}")
        ui.recording("Say it three times", key="takes")
        saved = st.container(width="content")
    if not ui.need_hub(WAV2VEC2):
        return
    recordings = ui.cached(_read_all, files) if files else [examples.clip("music_three_times")]
    learnt = ui.background("Learning the word", _teach, name[:60], recordings)
    with saved:
        word = ui.model_files(learnt, kind="taught-word")
    if word and (spotting := ui.background("Matching", word.spot, clip.audio)):
        takes = (
            ", ".join(f"nlpviz.read_audio({file.name!r})" for file in files)
            or "examples.clip('music_three_times')"
        )
        code = (
            "from nlpviz.speech import examples\nfrom nlpviz.speech.enrolment import teach\n\n"
            f"found = teach({word.name!r}, [{takes}]).spot(audio)"
        )
        whose = "recordings" if files or word is not learnt else "synthetic recordings of “music”"
        _detections(
            clip,
            spotting,
            f"matching {len(word.templates)} {whose}",
            code,
            "taught",
            300,
        )


def _read_all(files: Sequence[Upload]) -> list[Audio]:
    return [read_audio(file) for file in files]


def _teach(name: str, recordings: Sequence[Audio], report: Report) -> Any:
    from nlpviz.speech.enrolment import teach

    return teach(name, recordings, report)


def _detections(clip: Clip, spotting: Spotting, finder: str, code: str, key: str, height: int = 360) -> None:
    spotting = spotting.at(threshold_for(spotting.score_name, spotting.score_range, spotting.threshold))
    with ui.settings():
        chime = ui.toggle("Chime after each", True, key="chime")
    audio, found, whole = clip.audio, spotting.detections, (0.0, clip.audio.duration)
    chimes = [each.end + 0.05 for each in found] if chime else []
    start, end = view = in_view(whole)
    figure = spotting_figure(
        spotting, spectrogram(audio, start=start, end=end, max_columns=COLUMNS), view, height
    )
    parts = [
        replace(
            each, text=f"{each.text} {clock(each.start)}", start=max(0, each.start - 0.15), end=each.end + 0.5
        )
        for each in found
        if each.end >= start and each.start <= end
    ]
    show_sound(figure, audio, key=key, limits=whole, parts=parts, chimes=chimes)
    count = f"{len(found):,} detection{'s' * (len(found) != 1)}"
    ui.note(
        f"{clip.title}, {clock(audio.duration)}: {count} by {finder}.{' Click one to hear it.' * bool(found)}"
    )
    if found:
        ui.table(span_table(found), key=f"{key}-detections")
        with ui.row():
            ui.download("Audacity labels", lambda: audacity_labels(found), "detections.txt")
            ui.download(
                "The clip with chimes",
                lambda: encode(add_chimes(audio, [d.end + 0.05 for d in found]), "flac"),
                "chimes.flac",
            )
    ui.python(f"{clip.python}{code}.at({spotting.threshold})\nprint(found.detections)\nnlpviz.plot(found)")

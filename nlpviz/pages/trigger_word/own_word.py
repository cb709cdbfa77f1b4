"""A word that is taught by example, and found in the clip."""

from typing import Any

import nlpviz
from nlpviz import ui
from nlpviz.pages.clip_input import FORMATS, Clip, example_audio
from nlpviz.pages.trigger_word.detect import show_detections
from nlpviz.speech import WAV2VEC2

OWN = ui.Own("taught-word")


def tab(clip: Clip) -> None:
    with ui.row():
        look: dict[str, Any] = {"label_visibility": "collapsed", "placeholder": "Its name", "width": 150}
        # An opened word has a name of its own.
        typed = ui.setting("name", "") if OWN.opened else ui.text("Its name", key="name", **look)
        files = ui.uploads(
            "Upload the word", key="takes", help=f"{FORMATS} Each upload or recording is added."
        )
        ui.recording("Say it three times", key="takes", add=True)
        buttons = ui.row(width="content")
    if files:
        name, recordings = typed.strip()[:60], ui.read(nlpviz.read_clips, files, key="takes")
    else:
        name, recordings = "music", [example_audio("music_three_times")]
    if not ui.need_hub(WAV2VEC2):
        return
    taught = ui.background("Learning the word", nlpviz.teach, name, recordings) if name else None
    ui.tie("model-file", to=[name, files])  # a word just taught takes the place of an opened file
    word = ui.own_model(OWN) or taught
    with buttons:
        if word:
            ui.save_model(word, kind=OWN.kind)
        ui.model_files(OWN)
    if not word and not name:
        ui.ask(
            "What is the word in your recordings? Type it under “Its name”: its detections carry that name."
        )
    if word and (spotting := ui.background("Matching", word.spot, clip.audio)):
        whose = "recordings" if files or word is not taught else "synthetic recordings of “music”"
        show_detections(clip, spotting, f"matching {len(word.templates)} {whose}", "taught", height=300)

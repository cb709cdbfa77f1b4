"""Greedy decoding and prefix beam search, with their word error rates."""

from collections.abc import Callable
from functools import partial

from nlpviz import ui
from nlpviz.pages.clip_input import Clip, ready, zoom
from nlpviz.pages.ctc.inputs import listen, quote, transcript_of, typed_frames
from nlpviz.speech.figures.alignments import MOST_STEPS, MOST_WORDS
from nlpviz.speech.posteriors import Transcription


def tab(read_clip: Callable[[], Clip]) -> None:
    with ui.settings():
        source = ui.select("Frames", {"clip": "The clip's", "typed": "Typed"}, key="frames")
    if source == "typed":
        transcript, posteriors = "", typed_frames()
    else:
        clip = read_clip()
        transcript, posteriors = transcript_of(clip), listen(clip)
    view = zoom(*posteriors.view)
    with ui.settings():
        width = ui.scale("Beam", (1, 2, 4, 8, 16), 4, key="beam")
        if len(posteriors.seconds) > MOST_STEPS:
            start, end = view or posteriors.view
            first = ui.number("Start the steps at (s)", 0.0, posteriors.view[1], start, key="steps", step=2.0)
            view = view if first == start else (first, end if first < end else posteriors.view[1])
    decoded = ready(ui.background("Decoding", posteriors.decode, beam=width))
    ui.show(decoded, key="beam", view=view, picks_of={"": [posteriors, view]})
    agree = decoded.text("greedy") == decoded.text("beam")
    names = {"beam": "Both decoders"} if agree else {"greedy": "Greedy", "beam": "Beam"}
    if transcript:
        _word_errors(decoded, names, transcript)
    else:
        for decoder, name in names.items():
            quote(f"{name}:", decoded.text(decoder), key=f"heard-{decoder}")
        if source == "clip":
            ui.note("Type or upload what was said, under the settings, for the word error rate.")
    if decoded.restarts:
        ui.note("In a long clip the search keeps its best text and starts afresh about once a minute.")
    with ui.row():
        ui.download("The beam's text", partial(decoded.text), "heard.txt")
        ui.download("Every step", partial(decoded.every_step), "beam.csv")


def _word_errors(decoded: Transcription, names: dict[str, str], transcript: str) -> None:
    scored = {
        decoder: ready(ui.background(f"Scoring {decoder}", decoded.word_errors, transcript, decoder=decoder))
        for decoder in names
    }
    first, longest = 1, max(len(errors.edits) for errors in scored.values())
    if longest > MOST_WORDS:
        with ui.settings():
            first = ui.number("Show the errors from word", 1, longest, 1, key="first", step=MOST_WORDS)
    for decoder, errors in scored.items():
        S, D, I = (errors.count(kind) for kind in ("substitution", "deletion", "insertion"))
        ui.note(
            f"{names[decoder]}: word error rate = ({S} substituted + {D} deleted + {I} inserted) / "
            f"{errors.words} words = {errors.rate:.1%}"
        )
        key = f"errors-{decoder if len(names) > 1 else 'both'}"
        ui.show(errors, key=key, first=min(first, len(errors.edits)))

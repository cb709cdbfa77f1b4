"""Word timings, from the best path through the transcript."""

from functools import partial

from nlpviz import ui
from nlpviz.pages.clip_input import Clip, show_with_sound, zoom
from nlpviz.pages.ctc.inputs import aligned, chosen_model, large_number, listen, typed_transcript


def tab(clip: Clip) -> None:
    posteriors, transcript = listen(clip, chosen_model(clip)), typed_transcript(clip)
    if not posteriors:
        return
    lattice = aligned(posteriors, transcript)
    show_with_sound(clip.audio, posteriors, key="timings", words=lattice.words, view=zoom(*posteriors.view))
    whose = "the transcript" if transcript else "what the model heard"
    ui.note(
        f"The best of {large_number(lattice.alignments)} alignments of {whose}; the loss is "
        f"{lattice.loss:.3f}. Click a word to hear it."
    )
    ui.show(lattice, "words", key="words")
    ui.download("Audacity labels", partial(lattice.audacity_labels), "words.txt")

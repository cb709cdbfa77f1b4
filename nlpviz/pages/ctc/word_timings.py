"""Word timings, from the best path through the transcript."""

from functools import partial

from nlpviz import ui
from nlpviz.pages.clip_input import Clip, backdrop, show_with_sound, zoom, zoom_to_row
from nlpviz.pages.ctc.inputs import aligned, alignments, listen, loss, transcript_of, weak_words


def tab(clip: Clip) -> None:
    transcript, posteriors = transcript_of(clip), listen(clip)
    lattice, view = aligned(posteriors, transcript), zoom(*posteriors.view)
    behind, on_row = backdrop(clip.audio, view), zoom_to_row(lattice.words)
    show_with_sound(clip.audio, posteriors, key="timings", words=lattice.words, view=view, backdrop=behind)
    whose = "the transcript" if transcript else "what the model heard"
    hint = "Pick a row of the table to zoom to its word." if on_row else "Click a word to hear it."
    ui.note(f"The best of {alignments(lattice)} alignments of {whose}; the loss is {loss(lattice)}. {hint}")
    if warning := weak_words(lattice.words):
        ui.note(warning)
    ui.show(lattice, "words", key="words", on_pick=on_row)
    ui.download("Audacity labels", partial(lattice.audacity_labels), "words.txt")

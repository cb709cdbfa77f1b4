"""Each letter's probability in each frame."""

from nlpviz import ui
from nlpviz.pages.clip_input import Clip, backdrop, show_with_sound, zoom
from nlpviz.pages.ctc.inputs import listen, quote
from nlpviz.speech.figures.alignments import MOST_WRITTEN
from nlpviz.speech.figures.timeline import clock


def tab(clip: Clip) -> None:
    posteriors = listen(clip, opening=True)
    view = zoom(*posteriors.view)
    if posteriors.view[1] < clip.audio.duration - 1:
        ui.note(f"These are the first {posteriors.view[1]:.0f} s of {clock(clip.audio.duration)}.")
        view = view or posteriors.view
    show_with_sound(clip.audio, posteriors, view=view, backdrop=backdrop(clip.audio, view))
    text = " ".join(posteriors.greedy().split())
    quote(f"{clip.title}: {len(posteriors.seconds):,} frames collapse to", text, key="heard")
    if len(text.replace(" ", "")) > MOST_WRITTEN:
        ui.note(f"Drag to zoom: the letters are written in once {MOST_WRITTEN} or fewer are in view.")
    if not clip.own and ui.setting("model", "digits") == "digits":
        ui.note("This model knows only digits; for other speech choose wav2vec2.")

"""Each letter's probability in each frame."""

from nlpviz import ui
from nlpviz.pages.clip_input import Clip, show_with_sound, zoom
from nlpviz.pages.ctc.inputs import chosen_model, listen


def tab(clip: Clip) -> None:
    model = chosen_model(clip)
    if not (posteriors := listen(clip, model)):
        return
    show_with_sound(clip.audio, posteriors, view=zoom(*posteriors.view))
    text = posteriors.greedy().strip()
    hint = " This model knows only digits; for other speech choose wav2vec2." if model == "digits" else ""
    ui.note(f"{clip.title}: {len(posteriors.seconds):,} frames collapse to “{text}”.{hint}")

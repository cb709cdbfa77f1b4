"""The forward algorithm, on uniform frames or on one word of the clip."""

from collections.abc import Callable

import nlpviz
from nlpviz import InputError, ui
from nlpviz.pages.clip_input import Clip
from nlpviz.pages.ctc.inputs import aligned, alignments, listen, loss, transcript_of, weak_words
from nlpviz.speech.ctc import MOST_LETTERS, Lattice
from nlpviz.speech.figures.lattice import number, working
from nlpviz.textbook.ctc import BLANK


def tab(read_clip: Callable[[], Clip]) -> None:
    with ui.settings():
        source = ui.choice("Frames", {"uniform": "Uniform", "clip": "The clip's"}, key="frames")
    lattice = _uniform() if source == "uniform" else _of_a_word(read_clip())
    t, s = divmod(ui.pick("cell", -1, of=lattice), 100)  # the address holds 100 × frame + state
    ui.show(
        lattice, key="lattice", on_pick=lambda pick: ui.remember(cell=100 * pick.value[0] + pick.value[1])
    )
    ui.metrics(
        {
            "Alignments": alignments(lattice),
            "p(target)": number(-lattice.loss),
            "Loss, −ln p": loss(lattice),
        }
    )
    if source == "clip" and (warning := weak_words(lattice.words)):
        ui.note(warning)
    if 0 <= t < len(lattice.log_alpha) and s < len(lattice.states):
        ui.note(working(lattice, t, s))
        ui.note(
            f"By the backward sum β, {100 * lattice.occupancy()[t, s]:.3g}% of p passes through this cell."
        )
    else:
        ui.note("Click a cell for its sum.")


def _uniform() -> Lattice:
    with ui.settings():
        target = ui.text("Target", "see", key="target")
        frames = ui.slider("Number of frames", 1, 80, 8, key="length")
    if not 0 < len(target) <= MOST_LETTERS or BLANK in target:
        raise InputError(f"The target must have from 1 to {MOST_LETTERS} letters, and no blank (_).")
    return ui.call(nlpviz.align, ui.call(nlpviz.uniform_posteriors, target, frames), target)


def _of_a_word(clip: Clip) -> Lattice:
    transcript = transcript_of(clip)
    whole = aligned(listen(clip), transcript)
    if not whole.words:
        raise InputError("The model heard no word in this clip; type what was said.")
    ui.tie("word", to=[clip.audio, whole.target])
    with ui.settings():
        names = {str(i): f"{i + 1}. {word.text}" for i, word in enumerate(whole.words)}
        index = ui.select("Word", names, key="word")
    return ui.call(whole.of_word, int(index))

"""The forward algorithm, on uniform or typed frames, or on one word of the clip."""

from collections.abc import Callable

import nlpviz
from nlpviz import InputError, ui
from nlpviz.pages.clip_input import Clip
from nlpviz.pages.ctc.inputs import aligned, alignments, listen, loss, transcript_of, typed_frames, weak_words
from nlpviz.speech.ctc import MOST_LETTERS, Lattice
from nlpviz.speech.figures.lattice import counting, log_counts, number, working
from nlpviz.textbook.ctc import BLANK

FRAMES = {"uniform": "All equally likely", "typed": "Typed", "clip": "The clip's"}


def tab(read_clip: Callable[[], Clip]) -> None:
    with ui.settings():
        source = ui.select("Frames", FRAMES, key="frames")
    lattice = (
        _uniform() if source == "uniform" else _typed() if source == "typed" else _of_a_word(read_clip())
    )
    with ui.settings():
        counts = ui.toggle("Count the paths", key="counts")
    t, s = divmod(ui.pick("cell", -1, of=lattice), 100)  # the address holds 100 × frame + state
    ui.show(
        lattice,
        key="lattice",
        counts=counts,
        on_pick=lambda pick: ui.remember(cell=100 * pick.value[0] + pick.value[1]),
    )
    probability = {} if counts else {"p(target)": number(-lattice.loss), "Loss, −ln p": loss(lattice)}
    ui.metrics({"Alignments": alignments(lattice), **probability})
    if source == "clip" and (warning := weak_words(lattice.words)):
        ui.note(warning)
    if 0 <= t < len(lattice.log_alpha) and s < len(lattice.states):
        ui.note(counting(lattice, log_counts(lattice), t, s) if counts else working(lattice, t, s))
        if not counts:
            ui.note(f"The paths through this cell carry {100 * lattice.occupancy()[t, s]:.3g}% of p.")
    else:
        ui.note("Click a cell for its sum.")


def _target(default: str) -> str:
    with ui.settings():
        target = ui.text("Target", default, key="target")
    if not 0 < len(target) <= MOST_LETTERS or BLANK in target:
        raise InputError(f"The target must have from 1 to {MOST_LETTERS} letters, and no blank (_).")
    return target


def _uniform() -> Lattice:
    target = _target("see")
    with ui.settings():
        frames = ui.slider("Number of frames", 1, 80, 8, key="length")
    return ui.call(nlpviz.align, ui.call(nlpviz.uniform_posteriors, target, frames), target)


def _typed() -> Lattice:
    return ui.call(nlpviz.align, typed_frames(), _target("ab"))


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

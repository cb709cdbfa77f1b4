"""Greedy decoding and prefix beam search, with their word error rates."""

from nlpviz import ui
from nlpviz.pages.clip_input import Clip, zoom
from nlpviz.pages.ctc.inputs import chosen_model, listen, typed_transcript


def tab(clip: Clip) -> None:
    posteriors, transcript = listen(clip, chosen_model(clip)), typed_transcript(clip)
    with ui.settings():
        width = ui.scale("Beam", (1, 2, 4, 8, 16), 4, key="beam")
    if not posteriors:
        return
    decoded = ui.call(posteriors.decode, beam=width)
    ui.show(decoded, key="beam", picks_of={"": posteriors}, view=zoom(*posteriors.view))
    agree = decoded.texts["greedy"].split() == decoded.texts["beam"].split()
    names = {"beam": "Both decoders"} if agree else {"greedy": "Greedy", "beam": "Beam"}
    for decoder, name in names.items():
        if not transcript:
            ui.note(f"{name}: “{decoded.texts[decoder].strip()}”")
            continue
        errors = ui.call(decoded.word_errors, transcript, decoder=decoder)
        S, D, I = (errors.count(kind) for kind in ("substitution", "deletion", "insertion"))
        ui.note(
            f"{name}: word error rate = ({S} substituted + {D} deleted + {I} inserted) / "
            f"{errors.words} words = {errors.rate:.1%}"
        )
        ui.show(errors, key=f"errors-{'both' if agree else decoder}")
    if not transcript:
        ui.note("Type what was said, under the settings, for the word error rate.")

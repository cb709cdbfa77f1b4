"""The bundled detector's gates as it fires."""

from nlpviz import ui
from nlpviz.pages.clip_input import Clip, show_with_sound
from nlpviz.pages.trigger_word.inputs import CAUTION
from nlpviz.speech.figures.timeline import clock
from nlpviz.speech.figures.triggers import UNITS


def tab(clip: Clip) -> None:
    detector = ui.model("trigger")
    if not (spotting := ui.background("Listening", detector.spot, clip.audio)):
        return
    if found := spotting.detections:
        with ui.settings():
            names = {str(i): f"{each.text} at {clock(each.end)}" for i, each in enumerate(found)}
            firing = found[int(ui.select("Detection", names, key="firing"))]
        phrase, second, lead = firing.text, firing.end, ""
    else:
        (phrase, second), top = spotting.highest, float(spotting.scores.max())
        weak = f"even its highest score is weak, at {top:.2f}"
        lead = f"Nothing fires; {'this is its nearest miss' if top > spotting.threshold / 2 else weak}. "
    gates = ui.call(detector.gates, clip.audio, phrase, round(second, 2))
    show_with_sound(clip.audio, gates, key="gates")
    t, sign = gates.peak, "−" if gates.bias < 0 else "+"
    ui.note(
        f"{lead}The {UNITS} of {len(gates.readout)} units that raise the output most. At {clock(gates.seconds[t])}, "
        f"ŷ = σ(w·h + b) = σ({gates.hidden[t] @ gates.readout:.2f} {sign} {abs(gates.bias):.2f}) = "
        f"{gates.output[t]:.3f}."
    )
    if found and clip.own:
        ui.note(CAUTION)

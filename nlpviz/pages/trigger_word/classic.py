"""Inside the classic detector: how its training clips are made, and its gates as it fires."""

import numpy as np

from nlpviz import ui
from nlpviz.pages.clip_input import Clip, clock, show_sound
from nlpviz.speech import examples
from nlpviz.speech.clips import LABEL_SECONDS, labels
from nlpviz.speech.figures.triggers import UNITS, gates_figure, training_clip_figure
from nlpviz.speech.fourier import spectrogram


def training() -> None:
    with ui.settings():
        phrase = ui.select("Trigger", examples.PHRASES, key="trigger", default="computer")
        decibels = ui.slider("Words above the noise (dB)", -10, 40, 20, key="above", step=5)
        seed = ui.number("Clip number", 1, 9999, 1, key="seed")
    made = ui.cached(examples.training_clip, phrase, decibels, seed)
    y_hat = ui.cached(ui.model("trigger").probabilities, made.audio)[examples.PHRASES.index(phrase)]
    seconds = np.linspace(0, made.audio.duration, len(y_hat), endpoint=False)
    y = labels(made, [phrase], seconds)[:, 0]
    figure = training_clip_figure(made, spectrogram(made.audio), seconds, y, y_hat)
    show_sound(figure, made.audio, key="training", parts=made.words)
    ui.note(
        f"Words (synthetic here) are laid over noise, so their times are known. The label is 1 for {LABEL_SECONDS} s "
        f"after each “{phrase}”: {int(y.sum())} of {len(y)} frames."
    )
    ui.python(
        "import nlpviz\nfrom nlpviz.speech import examples\n\n"
        f"made = examples.training_clip({phrase!r}, {decibels}, {seed})\n"
        "print(made.words)\nnlpviz.plot(nlpviz.load('trigger').spot(made.audio))"
    )


def gates(clip: Clip) -> None:
    detector = ui.model("trigger")
    if not (spotting := ui.background("Listening", detector.spot, clip.audio)):
        return
    if found := spotting.detections[:200]:
        with ui.settings():
            names = {str(i): f"{each.text} at {clock(each.end)}" for i, each in enumerate(found)}
            firing = found[int(ui.select("Detection", names, key="firing"))]
        phrase, second, lead = firing.text, firing.end, ""
    else:
        k, t = divmod(int(spotting.scores.argmax()), len(spotting.seconds))
        phrase, second, lead = (
            spotting.phrases[k],
            float(spotting.seconds[t]),
            "Nothing fires; this is its nearest miss. ",
        )
    trace = ui.cached(detector.gates, clip.audio, phrase, second)
    heard = spectrogram(
        clip.audio, start=min(float(trace.seconds[0]), clip.audio.duration), end=float(trace.seconds[-1])
    )
    show_sound(gates_figure(trace, heard), clip.audio, key="gates")
    t = int((trace.hidden @ trace.readout).argmax())
    total = float(trace.hidden[t] @ trace.readout)
    ui.note(
        f"{lead}The {UNITS} of {len(trace.readout)} units that raise the output most. At {clock(trace.seconds[t])}, "
        f"ŷ = σ(w·h + b) = σ({total:.2f} {'−' if trace.bias < 0 else '+'} {abs(trace.bias):.2f}) = "
        f"{trace.output[t]:.3f}."
    )
    ui.python(f"{clip.python}nlpviz.plot(nlpviz.load('trigger').gates(audio, {phrase!r}, {second:.2f}))")

"""The tabs of the CTC page."""

from collections.abc import Sequence
from dataclasses import replace
from decimal import Decimal
from typing import NamedTuple

from nlpviz import ui
from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Report
from nlpviz.io import hub
from nlpviz.pages.clip_input import Clip, clock, in_view, show_sound
from nlpviz.speech import ctc
from nlpviz.speech.ctc_decoding import greedy, prefix_beam
from nlpviz.speech.exports import audacity_labels, span_table
from nlpviz.speech.figures import alignments
from nlpviz.speech.figures.lattice import MOST_FRAMES, MOST_LETTERS, lattice_stepper, number, working
from nlpviz.speech.figures.timeline import COLUMNS, View
from nlpviz.speech.fourier import spectrogram
from nlpviz.speech.traces import Audio, Lattice, Posteriors, Span
from nlpviz.speech.word_errors import word_errors

MODELS = {"digits": "Spoken digits (bundled)", "wav2vec2": "wav2vec2 (any English)"}
STRETCH = 60  # seconds heard at a time
LONGEST_PATH = 40


class Heard(NamedTuple):
    model: str
    posteriors: Posteriors
    limits: View
    python: str  # leaves them in `posteriors`


def _listen(audio: Audio, start: float, report: Report) -> Posteriors:
    from nlpviz.speech.listening import listen

    return replace(listen(audio.between(start, start + STRETCH), report), start=start)


def _listen_for_digits(audio: Audio, start: float) -> Posteriors:
    return replace(ui.model("digits").listen(audio.between(start, start + STRETCH)), start=start)


def _hear(clip: Clip) -> Heard | None:
    duration, start = clip.audio.duration, 0
    usual = "wav2vec2" if clip.own and hub.find(ctc.WAV2VEC2) else "digits"  # own sound is seldom digits
    with ui.settings():
        model = ui.select("Model", MODELS, key="model", default=usual)
        if duration > STRETCH:
            start = ui.number("Listen from (s)", 0, int(duration) - 1, 0, key="stretch", step=STRETCH)
    span = float(start), min(duration, start + STRETCH)
    part = f"audio.between({start}, {start + STRETCH})" if duration > STRETCH else "audio"
    if duration > STRETCH:
        ui.note(
            f"This page hears a minute at a time: here {clock(span[0])} to {clock(span[1])} of {clock(duration)}."
        )
    if model == "digits":
        ui.card("digits")
        code = f"posteriors = nlpviz.load('digits').listen({part})"
        return Heard(model, ui.cached(_listen_for_digits, clip.audio, start), span, f"{clip.python}{code}\n")
    posteriors = ui.background("Listening", _listen, clip.audio, start) if ui.need_hub(ctc.WAV2VEC2) else None
    code = f"from nlpviz.speech.listening import listen\n\nposteriors = listen({part})"
    return Heard(model, posteriors, span, f"{clip.python}{code}\n") if posteriors else None


def _transcript(clip: Clip) -> str:
    with ui.settings():
        typed = ui.text(
            "What was said", clip.transcript, key="transcript", lines=3, placeholder="Type the transcript"
        )
    return limits.check_text(typed) if typed.strip() else ""


def _aligned(posteriors: Posteriors, text: str) -> Lattice:
    """The models end every word with a space."""
    return ctc.align(posteriors, "".join(f"{word} " for word in text.split()))


def _show_letters(clip: Clip, heard: Heard, words: Sequence[Span], key: str) -> None:
    start, end = view = in_view(heard.limits)
    picture = spectrogram(clip.audio, start=start, end=end, max_columns=COLUMNS)
    figure = alignments.posteriors_figure(heard.posteriors, picture, view, words)
    parts = [word for word in words if word.end >= start and word.start <= end]
    spoken = [replace(word, start=max(0, word.start - 0.08), end=word.end + 0.1) for word in parts]
    show_sound(figure, clip.audio, key=key, limits=heard.limits, parts=spoken)


def letters(clip: Clip) -> None:
    if not (heard := _hear(clip)):
        return
    text = greedy(heard.posteriors)
    _show_letters(clip, heard, (), "main")
    only_digits = heard.model == "digits"
    hint = " This model knows only digits; for other speech choose wav2vec2." if only_digits else ""
    ui.note(f"{clip.title}: {len(heard.posteriors.seconds):,} frames collapse to “{text.strip()}”.{hint}")
    ui.python(f"{heard.python}nlpviz.plot(posteriors)")


def blank() -> None:
    with ui.row():
        typed = ui.text("Path: one symbol a frame, with _ for the blank", "hh_e_ll_llo_", key="path")
    path = typed.replace("-", ctc.BLANK)
    if not 0 < len(path) <= LONGEST_PATH:
        raise InputError(f"A path has from 1 to {LONGEST_PATH} symbols; this one has {len(path):,}.")

    def toggle(pick: ui.Pick) -> None:
        """A letter becomes a blank, and a blank becomes its nearest letter to the left."""
        t, around = pick.value, (path[: pick.value][::-1] + path[pick.value :]).replace(ctc.BLANK, "") + "a"
        ui.remember(path=path[:t] + (around[0] if path[t] == ctc.BLANK else ctc.BLANK) + path[t + 1 :])

    ui.show(alignments.collapse_drawing(path), key="path", on_pick=toggle)
    text = ctc.collapse(path)
    ui.metrics(
        {
            "Collapses to": text or "nothing",
            "Frames that it needs": ctc.frames_needed(text),
            f"Paths of {len(path)} frames that give it": _count(ctc.count_alignments(text, len(path))),
        }
    )
    ui.note("Click a frame to turn it into a blank, or back.")
    ui.python(f"from nlpviz.speech.ctc import collapse\n\nprint(collapse({path!r}))")


def _count(n: int) -> str:
    return f"{n:,}" if n < 10**12 else f"{Decimal(n):.2e}".replace("+", "")


def decoding(clip: Clip) -> None:
    heard, transcript = _hear(clip), _transcript(clip)
    with ui.settings():
        width = ui.scale("Beam", (1, 2, 4, 8, 16), 4, key="beam")
    if not heard:
        return
    beams = ui.cached(prefix_beam, heard.posteriors, beam=width)
    texts = {"Greedy": greedy(heard.posteriors), "Beam": beams[-1][0].text}
    if texts["Greedy"].split() == texts["Beam"].split():
        texts = {"Both decoders": texts["Beam"]}
    ui.show(alignments.beam_stepper(heard.posteriors, beams, in_view(heard.limits)), key="beam")
    ui.python(
        f"{heard.python}from nlpviz.speech.ctc_decoding import greedy, prefix_beam\n\n"
        f"print(greedy(posteriors), prefix_beam(posteriors, beam={width})[-1][0].text, sep='\\n')"
    )
    for name, text in texts.items():
        if not transcript:
            ui.note(f"{name}: “{text.strip()}”")
            continue
        errors = word_errors(transcript, text)
        S, D, I = (errors.count(kind) for kind in ("substitution", "deletion", "insertion"))
        ui.note(
            f"{name}: word error rate = ({S} substituted + {D} deleted + {I} inserted) / "
            f"{errors.words} words = {errors.rate:.1%}"
        )
        ui.show(alignments.errors_drawing(errors), key=f"errors-{name.split()[0].lower()}")
    if not transcript:
        ui.note("Type what was said, under the settings, for the word error rate.")


def lattice(clip: Clip) -> None:
    with ui.settings():
        source = ui.choice("Frames", {"uniform": "Uniform", "clip": "The clip's"}, key="frames")
    if source == "uniform":
        with ui.settings():
            target = ui.text("Target", "see", key="target")
            T = ui.slider("Number of frames", 1, 40, 8, key="length")
        if not 0 < len(target) <= MOST_LETTERS or ctc.BLANK in target:
            raise InputError(f"The target must have from 1 to {MOST_LETTERS} letters, and no blank (_).")
        posteriors, code = ctc.uniform(target, T), f"posteriors = ctc.uniform({target!r}, {T})\n"
    else:
        heard, transcript = _hear(clip), _transcript(clip)
        if not heard:
            return
        target, first, last = _word(heard.posteriors, ctc.plain(transcript) or greedy(heard.posteriors))
        posteriors = heard.posteriors.frames(first, last)
        code = f"{heard.python.removeprefix('import nlpviz').lstrip()}posteriors = posteriors.frames({first}, {last})\n"
    result = ctc.align(posteriors, target)
    ui.show(
        lattice_stepper(result),
        key="lattice",
        on_pick=lambda pick: ui.remember(cell=pick.value[0] * 100 + pick.value[1]),
    )
    ui.metrics(
        {
            "Alignments": _count(result.alignments),
            "p(target)": number(-result.loss),
            "Loss, −ln p": f"{result.loss:.3f}",
        }
    )
    t, s = divmod(ui.setting("cell", -1), 100)
    inside = 0 <= t < len(result.log_alpha) and s < len(result.states)
    ui.note(working(result, t, s) if inside else "Click a cell for its sum.")
    ui.python(
        f"import nlpviz\nfrom nlpviz.speech import ctc\n{code}nlpviz.plot(ctc.align(posteriors, {target!r}))"
    )


def _word(posteriors: Posteriors, text: str) -> tuple[str, int, int]:
    """A word that the user chooses, and the frames that the best path gives it."""
    if not (words := ui.cached(_aligned, posteriors, text).words):
        raise InputError("The model heard no word in this clip; type what was said.")
    with ui.settings():
        word = words[
            int(ui.select("Word", {str(i): f"{i + 1}. {w.text}" for i, w in enumerate(words)}, key="word"))
        ]
    first, last = (round((t - posteriors.start) / posteriors.hop) for t in (word.start, word.end))
    return word.text, max(first - 1, 0), min(last + 1, first - 1 + MOST_FRAMES)


def timings(clip: Clip) -> None:
    heard, transcript = _hear(clip), _transcript(clip)
    if not heard:
        return
    text = ctc.plain(transcript) or greedy(heard.posteriors)
    result = ui.cached(_aligned, heard.posteriors, text)
    _show_letters(clip, heard, result.words, "timings")
    whose = "the transcript" if transcript else "what the model heard"
    ui.note(
        f"The best of {_count(result.alignments)} alignments of {whose}; the loss is "
        f"{result.loss:.3f}. Click a word to hear it."
    )
    ui.table(span_table(result.words, "word"), key="words")
    ui.download("Audacity labels", lambda: audacity_labels(result.words), "words.txt")
    target = "".join(f"{word} " for word in text.split())
    ui.python(
        f"{heard.python}from nlpviz.speech.ctc import align\n\nprint(align(posteriors, {target!r}).words)"
    )

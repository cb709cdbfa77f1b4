"""What the three speech pages share: the clip, the stretch in view, and the playhead."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import plotly.graph_objects as go
import streamlit as st

from nlpviz import ui
from nlpviz.core.errors import InputError
from nlpviz.speech import examples, sounds
from nlpviz.speech.audio import read_audio
from nlpviz.speech.figures.timeline import SOUND_SECONDS, View, with_playhead
from nlpviz.speech.traces import Audio, Span
from nlpviz.ui.controls import widget_key
from nlpviz.ui.session import session

SPOKEN = {"commands": "Commands", "digits": "Digits", "sentence": "A sentence"}
MADE = {"tones": "Tones", "chirp": "A chirp", "clicks": "Clicks", "noise": "Noise"}
OF_THE_CLIP = dict.fromkeys(
    ["start", "end", "at", "to", "cell", "stretch", "transcript", "from", "word", "firing"]
)
FORMATS = "WAV, FLAC, MP3, M4A, Ogg, Opus, WebM, AIFF or a video, up to 2 hours."


class Clip(NamedTuple):
    audio: Audio
    title: str
    python: str  # the first lines of a program, which leave the clip in `audio`
    transcript: str = ""
    own: bool = False  # uploaded or recorded


def clip_source(default: str, *, make: bool = False) -> Callable[[], Clip]:
    """Draws the buttons that choose a clip. What it returns reads the clip, and so may raise."""
    _follow_other_pages()
    _menu("Examples", SPOKEN, default)
    if make:
        _menu("Make a sound", MADE, default)
    file = ui.upload("Upload", key="clip", shared="clip", help=FORMATS)
    ui.recording("Record", key="clip", shared="clip")
    name = ui.setting("example", default)

    def read() -> Clip:
        if file:
            code = f"import nlpviz\n\naudio = nlpviz.read_audio({file.name!r})\n"
            return Clip(ui.cached(read_audio, file), file.name, code, own=True)
        if name in MADE:
            return _made(name)
        spoken = name if name in SPOKEN else default
        code = f"import nlpviz\nfrom nlpviz.speech import examples\n\naudio = examples.clip({spoken!r})\n"
        return Clip(examples.clip(spoken), "Synthetic speech", code, examples.TRANSCRIPTS[spoken])

    return read


def _menu(label: str, options: dict[str, str], default: str) -> None:
    key = widget_key(label.replace(" ", "-"))

    def choose() -> None:
        name = st.session_state[key]
        ui.remember(example=None if name == default else name, clip=None)

    st.menu_button(label, list(options), format_func=options.__getitem__, key=key, on_click=choose)


def _follow_other_pages() -> None:
    """Take up the clip of the speech page last used, unless a link, lesson or experiment names this view."""
    page, chosen = session().page, ui.held().setdefault("speech clips", {})  # the last page used is last
    mine = {key: ui.setting(key, "") or None for key in ("clip", "example")}
    last = next(reversed(chosen), page)
    unchanged = mine == chosen.get(page, dict.fromkeys(mine))
    if not ui.setting("try", 0) and session().slide is None:
        if last != page and unchanged and any(chosen[last].values()) and chosen[last] != mine:
            mine = chosen[last]
            ui.remember(**mine, **OF_THE_CLIP)
        elif (
            last == page
            and page in chosen
            and not unchanged
            and st.session_state.get("speech jumps") == session().jumps
        ):
            ui.remember(**OF_THE_CLIP)
    st.session_state["speech jumps"] = session().jumps
    chosen.pop(page, None)
    chosen[page] = mine


def _made(name: str) -> Clip:
    arguments: tuple[object, ...]
    with ui.settings():
        if name == "tones":
            typed = ui.text("Tones (Hz)", "440, 1000, 3000", key="tones")
            try:
                arguments = ([float(f) for f in typed.replace(",", " ").split()],)
            except ValueError:
                raise InputError(
                    "Write the tones as numbers with commas between, such as 440, 660."
                ) from None
        elif name == "chirp":
            arguments = (
                ui.slider("From (Hz)", 0, 12_000, 100, key="low", step=50),
                ui.slider(
                    "To (Hz)", 0, 12_000, 7000, key="high", step=50, help="Past 8,000 Hz it folds back."
                ),
            )
        elif name == "clicks":
            arguments = (ui.slider("Clicks a second", 2, 200, 25, key="clicks"),)
        else:
            arguments = (ui.choice("Colour", list(sounds.NOISE_SLOPES), key="colour"),)
    call = f"sounds.{name}({', '.join(map(repr, arguments))})"
    code = f"import nlpviz\nfrom nlpviz.speech import sounds\n\naudio = {call}\n"
    return Clip(ui.cached(getattr(sounds, name), *arguments), MADE[name], code)


def clock(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds < 60 else f"{seconds // 60:.0f}:{seconds % 60:04.1f}"


def in_view(limits: View) -> View:
    """The stretch that the user has zoomed to."""
    start, end = max(ui.setting("start", 0.0), limits[0]), min(ui.setting("end", limits[1]), limits[1])
    return (start, end) if end - start >= 0.005 else limits


def show_sound(
    figure: go.Figure,
    audio: Audio,
    *,
    key: str = "main",
    limits: View | None = None,
    parts: Sequence[Span] = (),
    versions: Sequence[tuple[str, Audio, float]] = (),
    chimes: Sequence[float] = (),
    on_region: Callable[[list[float]], None] | None = None,
) -> None:
    """A stack of rows with a playhead. A long clip's sound goes half a minute at a time."""
    start = figure.layout.xaxis.range[0]
    if audio.duration <= SOUND_SECONDS:
        start = 0.0
    elif 0 <= (at := ui.setting("at", -1.0)) < audio.duration:
        start = at

    def picked(pick: ui.Pick) -> None:
        if view := pick.value.get("view"):
            whole = tuple(view) == limits
            ui.remember(
                start=None if whole else round(view[0], 4), end=None if whole else round(view[1], 4), at=None
            )
        elif "seek" in pick.value:
            ui.remember(at=max(0.0, round(pick.value["seek"] - 0.01, 2)))
        elif on_region:
            on_region(pick.value["region"])

    near = [second - start for second in chimes if 0 <= second - start < SOUND_SECONDS]
    sound = sounds.add_chimes(audio.between(start, start + SOUND_SECONDS), near).between(0, SOUND_SECONDS)
    shown = with_playhead(
        figure,
        sound,
        start,
        more=start + SOUND_SECONDS < audio.duration,
        limits=limits,
        parts=parts,
        versions=versions,
    )
    ui.show(shown, key=key, on_pick=picked)

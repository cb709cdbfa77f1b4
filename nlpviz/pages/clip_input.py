"""What the three speech pages share: the clip, the stretch in view, and the playhead."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

import streamlit as st

import nlpviz
from nlpviz import InputError, ui
from nlpviz.speech import examples, sounds
from nlpviz.speech.figures.timeline import COLUMNS, MOST_NAMES
from nlpviz.speech.spectrograms import Spectrogram
from nlpviz.speech.traces import Audio, Span, View
from nlpviz.ui.controls import widget_key
from nlpviz.ui.messages import Pending
from nlpviz.ui.session import session

T = TypeVar("T")
SPOKEN = {"commands": "Commands", "digits": "Digits", "sentence": "A sentence"}
MADE = {"tones": "Tones", "chirp": "A chirp", "clicks": "Clicks", "noise": "Noise"}
OF_THE_CLIP = (
    "start",
    "end",
    "at",
    "from",
    "to",
    "lowest",
    "highest",
    "stretch",
    "steps",
    "first",
    "transcript",
    "transcript-file",
    "firing",
)
HOW_READ = ("clip-member", "clip-track", "clip-channel")  # the choices in the file's summary
FORMATS = "Any sound file or video, such as WAV, MP3, M4A, FLAC, Ogg or WebM, up to 2 hours."
QUICK_SAMPLES = 3_000_000  # a minute at 48 kHz


class Clip(NamedTuple):
    audio: Audio
    title: str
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
    ui.tie(*OF_THE_CLIP, to=file or name)
    if file:
        ui.tie(*HOW_READ, to=[file])
    ui.held()["speech clips"][session().page] = _clip_settings()

    def read() -> Clip:
        if file:
            return Clip(ui.read(nlpviz.read_audio, file, key="clip", lazy=True), file.name, own=True)
        if name in MADE:
            with ui.settings():
                settings = _sound_settings(name)
            return Clip(ui.call(nlpviz.make_sound, name, **settings), MADE[name])
        spoken = name if name in SPOKEN else default
        return Clip(example_audio(spoken), "Synthetic speech", examples.TRANSCRIPTS[spoken])

    return read


def example_audio(name: str) -> Audio:
    return ui.call(nlpviz.read_audio, ui.call(nlpviz.example, f"speech/{name}.opus"), rate=sounds.RATE)


def _menu(label: str, options: dict[str, str], default: str) -> None:
    key = widget_key(label.replace(" ", "-"))

    def choose() -> None:
        name = st.session_state[key]
        ui.navigate(example=None if name == default else name, clip=None)

    st.menu_button(label, list(options), format_func=options.__getitem__, key=key, on_click=choose)


def _follow_other_pages() -> None:
    """Take up the clip of the speech page last used, unless a link, lesson, tour or exercise names this view."""
    page, chosen = session().page, ui.held().setdefault("speech clips", {})  # the last page used is last
    mine = _clip_settings()
    last = chosen[next(reversed(chosen))] if chosen else mine
    is_on_a_step = session().slide is not None or session().tour is not None
    is_set_view = is_on_a_step or any(ui.setting(key, "") for key in ("try", "exercise"))
    named = mine != chosen.pop(page, dict.fromkeys(mine)) or is_set_view
    if not named and any(last.values()) and last != mine:
        is_other = (last["clip"], last["example"]) != (mine["clip"], mine["example"])
        ui.remember(**last, **dict.fromkeys(OF_THE_CLIP if is_other else ()))


def _clip_settings() -> dict[str, str | None]:
    return {key: ui.setting(key, "") or None for key in ("clip", "example", *HOW_READ)}


def _sound_settings(kind: str) -> dict[str, Any]:
    if kind == "chirp":
        low = ui.slider("From (Hz)", 0, 12_000, 100, key="low", step=50)
        high = ui.slider("To (Hz)", 0, 12_000, 7000, key="high", step=50, help="Past 8,000 Hz it folds back.")
        return {"low": low, "high": high}
    if kind == "clicks":
        return {"a_second": ui.slider("Clicks a second", 2, 200, 25, key="clicks")}
    if kind == "noise":
        return {"colour": ui.choice("Colour", list(sounds.NOISE_SLOPES), key="colour")}
    typed = ui.text("Tones (Hz)", "440, 1000, 3000", key="tones")
    try:
        return {"hertz": [float(f) for f in typed.replace(",", " ").split()]}
    except ValueError:
        raise InputError("Write the tones as numbers with commas between, such as 440, 660.") from None


def ready(result: T | None) -> T:
    """The result of background work. Until there is one, the view stops here."""
    if result is None:
        raise Pending
    return result


def has_hub_models(names: Sequence[str], *, instead: str = "", **settings: str) -> bool:
    """Whether these models are here. If not, their download is offered, and after it a button for other settings."""
    with ui.explained_errors():  # a guest cannot download, and needs that button most
        if all(ui.need_hub(name) for name in names):
            return True
    if instead:
        st.button(instead, widget_key("instead"), on_click=ui.remember, kwargs=settings, type="tertiary")
    return False


def zoom(first: float, last: float) -> View | None:
    """The stretch between these seconds that the user has zoomed to, if any."""
    start, end = max(ui.setting("start", first), first), min(ui.setting("end", last), last)
    return (start, end) if end - start >= 0.005 and (start, end) != (first, last) else None


def in_view(audio: Audio, view: View | None, label: str = "Drawing the clip", **settings: Any) -> Spectrogram:
    """The spectrogram of a stretch, a column to a pixel. For a long one, the view waits here."""
    start, end = view or (0.0, None)
    settings |= {"start": start, "end": end, "max_columns": COLUMNS}
    if not is_long(audio, view):
        return ui.call(nlpviz.spectrogram, audio, **settings)
    return ready(ui.background(label, nlpviz.spectrogram, audio, **settings))


def backdrop(audio: Audio, view: View | None) -> Spectrogram | None:
    """For a figure that draws the clip beside its result, which it does by itself where that is quick."""
    return in_view(audio, view) if is_long(audio, view) else None


def is_long(audio: Audio, view: View | None) -> bool:
    return (audio.between(*view) if view else audio).count > QUICK_SAMPLES


def zoom_to_row(spans: Sequence[Span]) -> Callable[[ui.Pick], None] | None:
    """The `on_pick` of a table of more spans than the figure above it can name."""

    def picked(pick: ui.Pick) -> None:
        span = spans[pick.row]
        ui.remember(start=round(max(0.0, span.start - 2), 2), end=round(span.end + 2, 2), at=None)

    return picked if len(spans) > MOST_NAMES else None


def show_with_sound(
    audio: Audio,
    result: Any,
    figure: str = "",
    *,
    on_region: Callable[..., None] | None = None,
    **options: Any,
) -> None:
    """`ui.show` for a figure with a playhead, which asks for another stretch or for more of the sound."""

    def picked(pick: ui.Pick) -> None:
        if "view" in pick.value:
            start, end = (round(t, 4) for t in pick.value["view"]) if pick.value["view"] else (None, None)
            ui.remember(start=start, end=end, at=None)
        elif "seek" in pick.value:
            ui.remember(at=max(0.0, round(pick.value["seek"] - 0.01, 2)))
        elif on_region:
            on_region(*pick.value["region"])

    at = ui.setting("at", -1.0)
    playhead = at if at >= 0 else None
    ui.show(result, figure, on_pick=picked, picks_of={"": audio}, playhead=playhead, **options)

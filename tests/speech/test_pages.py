import io

import numpy as np
import pytest
import soundfile

import nlpviz
from nlpviz import ui
from nlpviz.course.guides import guide
from nlpviz.draw import Table
from nlpviz.draw.wire import to_json
from nlpviz.io import hub
from nlpviz.io.files import Upload
from nlpviz.speech import HUB_MODELS, examples, sounds
from nlpviz.speech.audio import encode
from nlpviz.speech.traces import Audio
from nlpviz.ui import visitors

CLIP_VIEWS = {
    "spectrogram": ["Picture", "One frame", "Time or frequency", "Mel", "MFCC and pitch", "Region"],
    "ctc": ["Letters", "Decoding", "Lattice", "Word timings"],
    "trigger_word": ["Detect", "Gates"],
}


@pytest.fixture
def experiment(open_page):
    def run(page, number, **changes):
        shown = open_page(page, {**guide(page).experiments[number].settings, **changes})
        assert not shown.errors
        return shown

    return run


def pictures(shown, key="main"):
    """Each heatmap as its decibels and its rows' frequencies, from the bottom of the figure up."""
    traces = [trace for trace in shown.figures[key].data["chart"].data if trace.type == "heatmap"]
    return [
        (trace.z.astype(float), np.array([float(row[:-3]) for row in trace.meta["rows"]])) for trace in traces
    ]


def detected(shown):
    return [part["label"].rsplit(" ", 2)[0] for part in shown.figures["main"].data["parts"]]


def test_a_short_window_sees_beats_and_a_long_one_two_tones(experiment):
    (long, long_hertz), (short, short_hertz) = pictures(experiment("spectrogram", 0), "trade")
    low, between, high = (long[np.abs(long_hertz - f).argmin()] for f in (240, 270, 300))
    assert min(low.min(), high.min()) > between.max() + 15
    assert np.ptp(short[np.abs(short_hertz - 270).argmin()]) > 10


def test_a_rectangular_window_leaks(experiment):
    (cut, _), (faded, _) = (pictures(experiment("spectrogram", 1, **c))[0] for c in ({}, {"shape": "hann"}))
    assert np.median(cut) > -70
    assert np.median(faded) < -100


def test_a_chirp_folds_back(experiment):
    ((z, hertz),) = pictures(experiment("spectrogram", 2))
    track = hertz[z.argmax(axis=0)]
    assert (track.max(), track[-3]) == pytest.approx((8000, 4000), abs=150)


def test_few_mel_bands_lose_the_harmonics(experiment):
    shown = experiment("spectrogram", 3)

    def stripes(z):
        column = z[:, 80]
        return np.sum((column[1:-1] > column[:-2]) & (column[1:-1] >= column[2:]))

    (mel, _), (linear, _) = pictures(shown, "mel")
    assert stripes(mel) <= 5 < 15 < stripes(linear)
    assert len(shown.figures["mel"].data["parts"]) == 2


@pytest.mark.parametrize(
    ("number", "claim"),
    [
        (0, "Collapses to: helo"),
        (1, "−ln p: 2.079"),
        (2, "Alignments: 2,481,256,778"),
        (3, "/ 8 words = 100.0%"),
    ],
)
def test_ctc_experiments(experiment, number, claim):
    assert claim in " ".join(experiment("ctc", number).notes)


def test_the_lattice_explains_a_short_clip_and_a_cell(open_page):
    assert (
        "needs three frames" in open_page("ctc", {"view": "Lattice", "target": "aa", "length": 2}).errors[0]
    )
    notes = open_page("ctc", {"view": "Lattice", "target": "a", "length": 2, "cell": 101}).notes
    assert "α(2, 2) = (0.5 + 0.5) × y(a) = 0.5, with y(a) = 0.5" in notes
    assert "The paths through this cell carry 66.7% of p." in notes


def test_alexander_wakes_only_the_classic_detector(experiment, hub_model):
    shown = experiment("trigger_word", 0)
    assert detected(shown) == ["alexa"] and shown.notes[-1].startswith("Weak, with a probability under 0.85")
    list(map(hub_model, HUB_MODELS))
    assert detected(experiment("trigger_word", 0, detector="wav2vec2")) == []


def test_a_low_threshold_lets_a_near_word_through(experiment, hub_model):
    list(map(hub_model, HUB_MODELS))
    assert detected(experiment("trigger_word", 1)) == ["computer"] * 2
    assert detected(experiment("trigger_word", 1, score=-6)) == ["computer"]


def test_untrained_phrases_are_found(experiment, hub_model):
    list(map(hub_model, HUB_MODELS))
    assert detected(experiment("trigger_word", 2)) == ["the lights", "music"]


def test_noise_raises_the_misses(experiment):
    clean, noisy = (
        int(note.split(": ")[1].split()[0])
        for note in experiment("trigger_word", 3).notes
        if "missed" in note
    )
    assert noisy > clean


@pytest.mark.parametrize("page", CLIP_VIEWS)
@pytest.mark.parametrize("audio", [sounds.noise(seconds=0.01), Audio(np.zeros(8000, np.float32), 8000)])
def test_a_blip_and_silence_break_no_view(open_page, page, audio):
    for view in CLIP_VIEWS[page]:
        shown = open_page(
            page,
            {"view": view, "model": "digits", "detector": "bundled"},
            files={"clip:clip": [Upload("clip.wav", encode(audio))]},
        )
        assert shown.figures
        assert not shown.errors


def test_a_long_clip_sends_only_what_is_in_view(open_page):
    file = Upload(
        "lecture.wav", encode(Audio(np.resize(examples.clip("commands").samples, 16_000 * 600), 16_000))
    )
    shown = open_page("spectrogram", {"start": 300, "end": 302}, files={"clip:clip": [file]})
    sound = shown.figures["main"].data["sound"]
    assert (sound["start"], sound["end"]) == (300, 330)
    assert pictures(shown)[0][0].shape == (201, 401)


def test_the_next_page_takes_up_the_clip_unless_its_link_names_another(open_page):
    open_page("spectrogram", files={"clip:clip": [Upload("mine.wav", encode(examples.clip("digits")))]})
    held = visitors.VISITORS["test"].held
    assert open_page("ctc", {"model": "digits"}, held=held).notes[-1].startswith("mine.wav: ")
    assert open_page("trigger_word", {"example": "sentence"}, held=held).notes[0].startswith("Synthetic")


def test_a_training_clip_that_the_detector_misses_is_called_weak(open_page):
    view = {"view": "Training clips", "seed": 3}
    assert "weak" in open_page("trigger_word", view | {"above": -10}).notes[-1]
    assert "weak" not in " ".join(open_page("trigger_word", view).notes)


def test_a_bad_file_is_named(open_page):
    shown = open_page("trigger_word", files={"clip:clip": [Upload("notes.wav", b"only words")]})
    assert shown.errors[0].startswith("notes.wav holds no audio")


def test_a_users_own_clip_gets_the_better_detector_by_default(open_page, hub_model):
    list(map(hub_model, HUB_MODELS))
    files = {"clip:clip": [Upload("mine.wav", encode(examples.clip("commands")))]}
    assert detected(open_page("trigger_word", {"phrases": "alexa"}, files=files)) == []
    bundled = open_page("trigger_word", {"phrases": "alexa", "detector": "bundled"}, files=files)
    assert detected(bundled) == ["alexa"]
    assert "alexander computed the answer" in open_page("ctc", files=files).notes[0]


@pytest.mark.parametrize("name", ["pcm24_48k_stereo.wav", "voice_memo_aac_48k.m4a", "browser_opus_48k.webm"])
def test_the_page_shows_any_format_at_the_same_length_and_level(open_page, data, name):
    def seen(name):
        shown = open_page("spectrogram", files={"clip:clip": [data(f"audio/formats/{name}")]})
        return shown.figures["main"].data["view"][1], pictures(shown)[0][0].max()

    (seconds, peak), (expected_seconds, expected_peak) = seen(name), seen("pcm16_16k_mono.wav")
    assert (seconds, peak) == (pytest.approx(expected_seconds, abs=0.05), pytest.approx(expected_peak, abs=1))


def upload(name, example):
    return Upload(name, encode(examples.clip(example)))


@pytest.fixture
def same_as_program(tmp_path, monkeypatch):
    """Checks that a view's Python, run beside the user's files, draws the view's figures."""
    monkeypatch.chdir(tmp_path)

    def check(shown, *files):
        for file in files:
            (tmp_path / file.name).write_bytes(file.data)
        figures = []
        with monkeypatch.context() as patch:
            patch.setattr(nlpviz, "show", lambda *args, **more: figures.append(nlpviz.plot(*args, **more)))
            exec(shown.python, {})
        drawn = [to_json(figure) for figure in figures if not isinstance(figure, Table)]
        same = drawn == list(shown.drawn.values())
        assert drawn and same and not shown.errors, shown.python

    return check


@pytest.mark.parametrize("page", CLIP_VIEWS)
def test_each_view_of_a_long_upload_is_its_program(open_page, same_as_program, page):
    file = Upload("talk.wav", encode(Audio(np.resize(examples.clip("digits").samples, 16_000 * 70), 16_000)))
    settings = {"model": "digits", "detector": "bundled", "frames": "clip", "stretch": 60}
    for view in CLIP_VIEWS[page]:
        zoomed = {"view": view, "start": 62, "end": 64, "at": 63}
        same_as_program(open_page(page, settings | zoomed, files={"clip:clip": [file]}), file)


@pytest.mark.parametrize("name", ["tones", "chirp", "clicks", "noise"])
def test_a_made_sound_is_in_the_program(open_page, same_as_program, name):
    same_as_program(open_page("spectrogram", {"example": name}))


def test_errors_on_uploads_with_either_detector(open_page, same_as_program, hub_model):
    list(map(hub_model, HUB_MODELS))
    yes, no = upload("yes.wav", "words/computer.john"), upload("no.wav", "words/hello.ljspeech")
    shown = open_page("trigger_word", {"view": "Errors"}, files={"with": [yes], "without": [no]})
    assert shown.implied["detector"] == "wav2vec2"
    assert "“computer”, no noise added: 0 of 1 missed, 0 false" in shown.notes
    same_as_program(shown, yes, no)
    same_as_program(shown.change({"detector": "bundled"}))
    assert "clips that do not" in shown.change({"without": None}).notes[-1]


def test_an_opened_word_is_used_until_another_is_taught(open_page, same_as_program, hub_model, tmp_path):
    hub_model(HUB_MODELS[0])
    nlpviz.save(nlpviz.teach("saved", [examples.clip("music_three_times")]), tmp_path / "word.safetensors")
    shown = open_page("trigger_word", {"view": "Your own word"})
    shown = shown.change(files={"model-file": [tmp_path / "word.safetensors"]})
    assert shown.tables[0]["phrase"] == ["saved"]
    assert "# nlpviz.save(taught_word, " in shown.python and "music_three_times" not in shown.python
    same_as_program(shown)
    takes = upload("takes.wav", "music_three_times")
    shown = shown.change({"name": "new"}, files={"takes": [takes]})
    assert shown.tables[0]["phrase"] == ["new"]
    same_as_program(shown, takes)


@pytest.mark.parametrize(
    ("page", "picks"),
    [
        ("ctc", {"view": "Lattice", "frames": "clip", "transcript": "one two", "word": 1, "cell": 101}),
        ("spectrogram", {"view": "Region", "from": 1, "to": 2, "lowest": 500, "highest": 900}),
        ("spectrogram", {"start": 1, "end": 2, "at": 1.5, "main.playhead": 1.7}),
        ("trigger_word", {"view": "Gates", "firing": 1}),
    ],
)
def test_what_points_into_a_clip_goes_with_it_even_under_the_same_name(open_page, page, picks):
    kept = {"model": "digits", "view": picks.get("view", ""), "frames": "clip"}
    shown = open_page(page, picks | kept, files={"clip:clip": [upload("a.wav", "commands")]})
    assert set(picks) <= set(shown.change({"scale": "mel"}).view)
    shown = shown.change(files={"clip:clip": [upload("a.wav", "digits")]})
    assert set(shown.view) == {*kept, "clip", "scale"}


def test_a_moved_playhead_is_in_the_program(open_page):
    assert "playhead=1.25" in open_page("ctc", {"main.playhead": 1.25}).python


def test_a_link_records_the_model_or_detector_in_use(open_page, hub_model):
    list(map(hub_model, HUB_MODELS))
    assert open_page("ctc").implied == {"model": "digits"}
    assert open_page("trigger_word").implied == {"detector": "bundled"}
    files = {"clip:clip": [upload("a.wav", "words/computer.john")]}
    assert open_page("ctc", files=files).implied == {"model": "wav2vec2"}
    assert open_page("trigger_word", files=files).implied == {"detector": "wav2vec2"}


def test_a_long_clip_is_heard_scored_and_timed_to_its_end(open_page):
    digits = examples.clip("digits")
    file = Upload("talk.wav", encode(Audio(np.tile(digits.samples, 30), 16_000)))
    said = " ".join([examples.TRANSCRIPTS["digits"]] * 30)
    shown = open_page("ctc", {"model": "digits"}, files={"clip:clip": [file]})
    assert said in " ".join(shown.notes) and max(map(len, shown.notes)) <= 600
    shown = shown.change({"view": "Decoding"}, files={"transcript-file": [Upload("said.txt", said.encode())]})
    assert any(note.endswith("/ 150 words = 0.0%") for note in shown.notes)
    starts = shown.change({"view": "Word timings"}).tables[0]["start"]
    assert starts[-1] == pytest.approx(starts[4] + 29 * digits.duration, abs=0.1)
    assert (shown.change({"stretch": 60}).view["start"], shown.change().view["end"]) == ("60.0", "120.0")


def test_the_start_of_a_long_clip_shows_until_all_is_heard(open_page, hub_model, monkeypatch):
    hub_model(HUB_MODELS[0])
    background = ui.background
    monkeypatch.setattr(
        ui,
        "background",
        lambda label, *args, **more: None if label == "Listening" else background(label, *args, **more),
    )
    file = Upload(
        "talk.wav", encode(Audio(np.resize(examples.clip("commands").samples, 16_000 * 40), 16_000))
    )
    shown = open_page("ctc", files={"clip:clip": [file]})
    assert "These are the first 8 s of 40.00 s." in shown.notes and "computer" in shown.notes[-1]
    assert tuple(shown.figures["main"].data["view"]) == (0, 8)


def test_a_wrong_word_is_called_weak(open_page):
    shown = open_page("ctc", {"view": "Word timings"})
    assert not any("weak" in note for note in shown.notes)
    assert "weak for 1 of 5 words (“six”)" in shown.change({"transcript": "three one six one five"}).notes[-1]


@pytest.mark.parametrize(
    ("page", "view"),
    [("ctc", "Letters"), ("ctc", "Decoding"), ("ctc", "Word timings"), ("trigger_word", "Detect")],
)
def test_own_speech_is_offered_the_download_first(open_page, monkeypatch, page, view):
    monkeypatch.setattr(hub, "find", lambda name: None)
    shown = open_page(page, {"view": view}, files={"clip:clip": [upload("mine.wav", "commands")]})
    assert not shown.figures and "needs a download" in shown.notes[-1]
    shown = shown.change(press="instead")
    assert shown.figures and any("zero to nine" in note or "sound alike" in note for note in shown.notes)


def test_a_word_from_uploads_asks_for_its_name(open_page, hub_model):
    hub_model(HUB_MODELS[0])
    files = {"takes": [upload("takes.wav", "music_three_times")]}
    shown = open_page("trigger_word", {"view": "Your own word"}, files=files)
    assert not shown.figures and "What is the word" in shown.notes[-1]


@pytest.mark.parametrize("page", CLIP_VIEWS)
def test_no_picture_has_more_cells_than_pixels(open_page, page):
    file = Upload("a.wav", encode(sounds.noise(seconds=9, rate=48_000)))
    shown = open_page(
        page, {"window": 64, "model": "digits", "detector": "bundled"}, files={"clip:clip": [file]}
    )
    for view in CLIP_VIEWS[page]:
        for figure in shown.change({"view": view}).figures.values():
            if chart := getattr(figure, "module", "") == "playhead" and figure.data["chart"]:
                margin = chart.layout.margin
                for trace in chart.select_traces({"type": "heatmap"}):
                    bottom, top = chart.layout[trace.yaxis.replace("y", "yaxis")].domain
                    assert len(trace.z) <= (top - bottom) * (chart.layout.height - margin.t - margin.b), view
                    assert len(trace.z[0]) <= 940 - margin.l - margin.r, view


def test_the_next_page_takes_up_the_chosen_channel(open_page):
    both = np.stack([np.zeros_like(x := examples.clip("digits").samples), x], axis=1)
    soundfile.write(file := io.BytesIO(), both, 16_000, format="WAV")
    open_page("spectrogram", {"clip-channel": 1}, files={"clip:clip": [Upload("two.wav", file.getvalue())]})
    shown = open_page("ctc", {"model": "digits"}, held=visitors.VISITORS["test"].held)
    assert "channel=1" in shown.python and shown.notes[-1].endswith("collapse to nothing.")

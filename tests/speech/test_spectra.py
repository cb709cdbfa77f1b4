import numpy as np
import pytest

from nlpviz import InputError, keep_region, make_sound, plot, rebuild_from_mel, spectrogram
from nlpviz.draw.wire import to_json
from nlpviz.speech import examples, sounds
from nlpviz.speech.figures.spectra import SCALES, spectrogram_row, waveform_row
from nlpviz.speech.figures.timeline import COLUMNS, Row, stack
from nlpviz.speech.pitch import pitch
from nlpviz.speech.traces import Audio, Span


def test_a_stretch_and_a_single_frame_are_columns_of_the_whole():
    audio = examples.clip("sentence")
    whole, part = spectrogram(audio), spectrogram(audio, start=1, end=2, max_columns=34)
    assert part.stride == 3
    pooled = np.maximum.reduceat(whole.decibels[:, 100:201], np.arange(0, 101, 3), axis=1)
    np.testing.assert_allclose(part.decibels, pooled, atol=1e-3)
    np.testing.assert_allclose(
        spectrogram(audio, start=1.5, end=1.5).decibels[:, 0], whole.decibels[:, 150], atol=1e-3
    )


def test_every_short_beep_of_ten_minutes_is_drawn():
    x, starts = (
        np.zeros(600 * 8000, np.float32),
        np.random.default_rng(0).uniform(0, 50, 10) + np.arange(0, 600, 60),
    )
    for first in (starts * 8000).astype(int):
        x[first : first + 400] = sounds.tones([1000], seconds=0.05, rate=8000).samples
    audio = Audio(x, 8000)
    rows = [waveform_row(audio, (0, 600)), spectrogram_row(spectrogram(audio, hop_ms=5, max_columns=COLUMNS))]
    wave, image = (row.traces[0] for row in rows)
    for loud, curve in ((wave["y"] > 0.49, wave), (image["z"].max(axis=0) >= -7, image)):
        seconds = curve["x0"] + curve["dx"] * np.flatnonzero(loud)
        assert np.abs(seconds[:, None] - starts).min(axis=0).max() < 0.9
    assert len(to_json(stack(rows, (0, 600), alt="long"))) < 400_000


@pytest.mark.parametrize("window_ms", [64, 256])
def test_equal_tones_are_equally_bright(window_ms):
    hertz = np.arange(500, 24_000, 1111)
    tones = spectrogram(sounds.tones(hertz.tolist(), rate=48_000), window_ms=window_ms)
    image = spectrogram_row(tones).traces[0]
    rows = np.round(hertz / image["dy"]).astype(int)
    levels = [image["z"][row - 1 : row + 2, 100].max() for row in rows]
    np.testing.assert_allclose(levels, 20 * np.log10(0.5 / len(hertz)), atol=2)


@pytest.mark.parametrize("scale", SCALES)
@pytest.mark.parametrize("window_ms", [25, 256])
def test_a_tone_is_drawn_at_its_frequency(scale, window_ms):
    image = spectrogram_row(spectrogram(sounds.tones([2000]), window_ms=window_ms), scale).traces[0]
    height = image["y0"] + image["dy"] * image["z"][:, 100].argmax()
    assert SCALES[scale][1](height) == pytest.approx(2000, abs=45)
    assert image["z"].max() == -6


@pytest.mark.parametrize("samples", [np.full(160, 0.1), np.zeros(16_000)])
def test_a_blip_and_silence_give_numbers(samples):
    audio = Audio(samples.astype(np.float32), 16_000)
    assert np.isfinite(spectrogram(audio).mel().mfcc()).all()
    assert np.isfinite(rebuild_from_mel(audio).samples).all()


def test_a_region_keeps_one_tone_of_three():
    kept = keep_region(sounds.tones([440, 1000, 3000]), (0.5, 1.5), (800, 1200)).sound
    expected = sounds.tones([1000]).between(0.5, 1.5).samples / 3
    np.testing.assert_allclose(kept.samples[600:-600], expected[600:-600], atol=1e-3)


def test_more_mel_bands_lose_less():
    audio = examples.clip("sentence")

    def error(bands):
        a, b = (10 ** (spectrogram(x).decibels / 20) for x in (audio, rebuild_from_mel(audio, bands)))
        return np.linalg.norm(a - b) / np.linalg.norm(a)

    assert error(80) < 0.35 < error(13)


def test_pitch_finds_a_missing_fundamental_and_none_in_noise():
    seconds = np.array([0.5, 1.0])
    np.testing.assert_allclose(pitch(sounds.tones([300, 450, 600]), seconds), 150, atol=1)
    assert np.isnan(pitch(sounds.noise(), seconds)).all()


@pytest.mark.parametrize(
    ("hertz", "expected"), [(110, 110), (880, 880), (1000, 1000), (1500, np.nan), (7000, np.nan)]
)
def test_a_high_tone_never_gets_a_fraction_of_its_pitch(hertz, expected):
    np.testing.assert_allclose(pitch(sounds.tones([hertz]), np.array([1.0])), expected, rtol=0.01)


@pytest.mark.parametrize("options", [{"window": "square"}, {"hop_ms": 0}, {"start": 9}])
def test_bad_options_are_explained(options):
    with pytest.raises(InputError):
        spectrogram(sounds.noise(), **options)


def test_a_sound_of_no_known_kind_is_explained():
    with pytest.raises(InputError, match="tones, chirp"):
        make_sound("hum")


def test_a_program_s_figure_has_the_sound_at_its_playhead():
    data = plot(spectrogram(make_sound("noise", seconds=50), max_columns=COLUMNS), playhead=35).data
    assert (data["playhead"], data["sound"]["start"], data["sound"]["end"]) == (35, 35, 50)


@pytest.mark.parametrize(("count", "covers"), [(10, True), (190, False)])
def test_many_boxes_leave_the_rows_uncovered(count, covers):
    words = [Span(start=i / 3, end=i / 3 + 0.2, text="word", score=1.0) for i in range(count)]
    shapes = stack(
        [Row(title="Hz", traces=[], share=1, axis={})], (0, 70), alt="Words", boxes=words
    ).layout.shapes
    assert [shape.y0 < 1 for shape in shapes] == [covers] * count

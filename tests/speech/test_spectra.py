import librosa
import numpy as np
import pytest

from nlpviz import InputError, spectrogram
from nlpviz.draw.wire import to_json
from nlpviz.speech import examples, sounds
from nlpviz.speech.audio import resample
from nlpviz.speech.figures.spectra import SCALES, spectrogram_row, waveform_row
from nlpviz.speech.figures.timeline import COLUMNS, stack
from nlpviz.speech.fourier import WINDOWS, keep_region, one_frame
from nlpviz.speech.mel import mel_filters, mel_spectrogram, mfcc, through_mel
from nlpviz.speech.pitch import pitch
from nlpviz.speech.traces import Audio


@pytest.mark.parametrize("window", WINDOWS)
@pytest.mark.parametrize(("rate", "length", "hop"), [(16_000, 400, 160), (44_100, 1102, 441)])
def test_the_transform_equals_librosa_s(window, rate, length, hop):
    audio = resample(examples.clip("sentence"), rate)
    name = window.replace("rectangular", "boxcar")
    X = librosa.stft(audio.samples, n_fft=length, hop_length=hop, window=name)
    ours = spectrogram(audio, window=window)
    amplitude = 2 * np.abs(X) / librosa.filters.get_window(name, length).sum()
    np.testing.assert_allclose(10 ** (ours.decibels / 20), amplitude, atol=2e-6)
    np.testing.assert_allclose(ours.hertz, librosa.fft_frequencies(sr=rate, n_fft=length))
    np.testing.assert_allclose(ours.seconds, librosa.times_like(X, sr=rate, hop_length=hop))


def test_mel_filters_and_mfccs_equal_librosa_s():
    heard = spectrogram(examples.clip("sentence"))
    expected = librosa.filters.mel(sr=16_000, n_fft=400, n_mels=40, htk=True, norm=None)
    np.testing.assert_allclose(mel_filters(heard.hertz).weights, expected, atol=1e-5)
    decibels = librosa.power_to_db(expected @ 10 ** (heard.decibels / 10), amin=1e-12, top_db=None)
    ours = mfcc(mel_spectrogram(heard)).coefficients
    np.testing.assert_allclose(ours, librosa.feature.mfcc(S=decibels, n_mfcc=13), atol=1e-2)


def test_a_stretch_and_a_single_frame_are_columns_of_the_whole():
    audio = examples.clip("sentence")
    whole, part = spectrogram(audio), spectrogram(audio, start=1, end=2, max_columns=34)
    assert part.stride == 3
    np.testing.assert_allclose(part.decibels, whole.decibels[:, 100:201:3], atol=1e-3)
    np.testing.assert_allclose(one_frame(audio, 1.5).decibels, whole.decibels[:, 150], atol=1e-3)


def test_two_hours_are_drawn_from_a_bounded_number_of_samples():
    audio = Audio(np.broadcast_to(np.float32(0.1), 7200 * 48_000), 48_000)
    rows = [waveform_row(audio, (0, 7200)), spectrogram_row(spectrogram(audio, max_columns=COLUMNS))]
    assert len(to_json(stack(rows, (0, 7200), alt="long"))) < 400_000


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
    assert np.isfinite(mfcc(mel_spectrogram(spectrogram(audio))).coefficients).all()
    assert np.isfinite(through_mel(audio).samples).all()


def test_a_region_keeps_one_tone_of_three():
    kept = keep_region(sounds.tones([440, 1000, 3000]), (0.5, 1.5), (800, 1200))
    expected = sounds.tones([1000]).between(0.5, 1.5).samples / 3
    np.testing.assert_allclose(kept.samples[600:-600], expected[600:-600], atol=1e-3)


def test_more_mel_bands_lose_less():
    audio = examples.clip("sentence")

    def error(bands):
        a, b = (10 ** (spectrogram(x).decibels / 20) for x in (audio, through_mel(audio, bands)))
        return np.linalg.norm(a - b) / np.linalg.norm(a)

    assert error(80) < 0.35 < error(13)


def test_pitch_finds_a_missing_fundamental_and_none_in_noise():
    seconds = np.array([0.5, 1.0])
    np.testing.assert_allclose(pitch(sounds.tones([300, 450, 600]), seconds).hertz, 150, atol=1)
    assert np.isnan(pitch(sounds.noise(), seconds).hertz).all()


@pytest.mark.parametrize("options", [{"window": "square"}, {"hop_ms": 0}, {"start": 9}])
def test_bad_options_are_explained(options):
    with pytest.raises(InputError):
        spectrogram(sounds.noise(), **options)

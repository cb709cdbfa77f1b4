import librosa
import numpy as np
import pytest

from nlpviz import spectrogram
from nlpviz.speech import examples
from nlpviz.speech.audio import resample
from nlpviz.speech.fft import fast_stft
from nlpviz.textbook import fourier, mel


@pytest.mark.parametrize("window", fourier.WINDOWS)
@pytest.mark.parametrize(("rate", "length", "hop"), [(16_000, 400, 160), (44_100, 1102, 441)])
@pytest.mark.parametrize("fft", [False, True])
def test_the_transform_equals_librosa_s(window, rate, length, hop, fft):
    audio = resample(examples.clip("sentence"), rate)
    name = window.replace("rectangular", "boxcar")
    X = librosa.stft(audio.samples, n_fft=length, hop_length=hop, window=name)
    ours = spectrogram(audio, window=window, fft=fft)
    amplitude = 2 * np.abs(X) / librosa.filters.get_window(name, length).sum()
    np.testing.assert_allclose(10 ** (ours.decibels / 20), amplitude, atol=2e-6)
    np.testing.assert_allclose(ours.hertz, librosa.fft_frequencies(sr=rate, n_fft=length))
    np.testing.assert_allclose(ours.seconds, librosa.times_like(X, sr=rate, hop_length=hop))


def test_mel_filters_and_mfccs_equal_librosa_s():
    heard = spectrogram(examples.clip("sentence"))
    expected = librosa.filters.mel(sr=16_000, n_fft=400, n_mels=40, htk=True, norm=None)
    np.testing.assert_allclose(heard.mel().filters, expected, atol=1e-5)
    decibels = librosa.power_to_db(expected @ 10 ** (heard.decibels / 10), amin=1e-12, top_db=None)
    ours = heard.mel().mfcc()
    np.testing.assert_allclose(ours, librosa.feature.mfcc(S=decibels, n_mfcc=13), atol=1e-2)


@pytest.mark.parametrize("length", [400, 551])
@pytest.mark.parametrize("samples", [100, None])
def test_the_fft_equals_the_textbook_on_a_whole_clip(length, samples):
    x, w = examples.clip("sentence").samples[:samples], fourier.window("hann", length)
    centres = np.arange(0, len(x) + length, 160)
    np.testing.assert_allclose(fast_stft(x, centres, w), fourier.stft(x, centres, w), atol=1e-4)


@pytest.mark.parametrize(
    ("view", "module", "name", "change"),
    [
        ("One frame", fourier, "dft", lambda X: X / 10),
        ("Picture", fourier, "window", np.ones_like),
        ("Mel", mel, "to_mel", lambda m: m / 2),
        ("MFCC and pitch", mel, "mfcc", np.negative),
    ],
)
def test_the_views_follow_the_textbook(open_page, monkeypatch, view, module, name, change):
    before, function = open_page("spectrogram", {"view": view}).drawn, getattr(module, name)
    monkeypatch.setattr(module, name, lambda *arguments: change(function(*arguments)))
    after = open_page("spectrogram", {"view": view}).drawn
    assert [key for key in before if after[key] == before[key]] == []

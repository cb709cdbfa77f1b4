import gzip
import io

import av
import numpy as np
import pytest
import soundfile

from nlpviz import InputError, read_audio
from nlpviz.core import limits
from nlpviz.io.files import Upload
from nlpviz.speech import sounds
from nlpviz.speech.audio import encode, resample
from nlpviz.speech.pieces import in_pieces
from nlpviz.speech.traces import Audio

FORMATS = [
    "browser_opus_48k.webm", "flac_44k.flac", "float32_44k_mono.wav", "mp3_44k_stereo.mp3", "mulaw_8k_mono.wav",
    "opus_48k.opus", "pcm16_16k_mono.wav", "pcm16_44k.aiff", "pcm24_48k_stereo.wav", "right_channel_only_44k.wav",
    "voice_memo_aac_48k.m4a", "vorbis_44k.ogg",
]  # fmt: skip


def wav(samples, rate=16_000, subtype="PCM_16"):
    file = io.BytesIO()
    soundfile.write(file, samples, rate, subtype, format="WAV")
    return Upload("clip.wav", file.getvalue())


@pytest.mark.parametrize("name", FORMATS)
def test_every_format_gives_the_same_sound(data, name):
    reference = read_audio(data("audio/formats/pcm16_16k_mono.wav")).samples
    audio = read_audio(data(f"audio/formats/{name}"))
    x = resample(audio, 16_000).samples[: len(reference)]
    assert audio.samples.dtype == np.float32
    assert audio.duration == pytest.approx(5.06, abs=0.02)
    assert np.corrcoef(x, reference[: len(x)])[0, 1] > 0.9
    # One file has a silent channel, and the MP3 was written 3.5 dB lower.
    share = {"right_channel_only_44k.wav": 0.5, "mp3_44k_stereo.mp3": 0.67}.get(name, 1)
    assert sounds.level(x) == pytest.approx(share * sounds.level(reference), rel=0.1)


@pytest.mark.parametrize("name", FORMATS)
def test_a_file_cut_short_says_so(data, name):
    whole = data(f"audio/formats/{name}").read_bytes()
    with pytest.raises(InputError, match="cut short"):
        read_audio(Upload(name, whole[: len(whole) // 2]))


@pytest.mark.parametrize(
    ("form", "codec", "options"),
    [("webm", "libopus", {"live": "1"}), ("adts", "aac", {}), ("mp3", "libmp3lame", {"write_xing": "0"})],
)
def test_a_stream_that_states_no_length_shows_a_cut_by_its_last_frame(form, codec, options):
    with av.open(file := io.BytesIO(), "w", format=form, options=options) as container:
        stream = container.add_stream(codec, 48_000, layout="mono", bit_rate=64_000)
        frame = av.AudioFrame.from_ndarray(sounds.noise(seconds=2, rate=48_000).samples[None], "flt", "mono")
        frame.rate, frame.pts = 48_000, 0
        container.mux([*stream.encode(frame), *stream.encode(None)])
    whole = file.getvalue()
    assert read_audio(Upload("a", whole)).duration == pytest.approx(2, abs=0.06)
    for kept in (5003, 9001, len(whole) - 30):
        with pytest.raises(InputError, match="cut short"):
            read_audio(Upload("a", whole[:kept]))


@pytest.mark.parametrize("channels", [1, 2, 8])
def test_channels_are_averaged_at_the_file_s_own_rate(channels):
    x = np.random.default_rng(0).uniform(-1, 1, (70_000, channels)).astype(np.float32)
    audio = read_audio(wav(x, 22_050, "FLOAT"))
    assert audio.rate == 22_050
    np.testing.assert_allclose(audio.samples, x.mean(axis=1), atol=1e-6)


def test_gzip_a_wrong_ending_and_an_unknown_length_change_nothing():
    file = wav(sounds.tones([440]).samples)
    streamed = file.data[:4] + b"\xff" * 4 + file.data[8:40] + b"\xff" * 4 + file.data[44:]
    for other in (
        Upload("a.wav.gz", gzip.compress(file.data)),
        Upload("a.MP3", file.data),
        Upload("a.wav", streamed),
    ):
        np.testing.assert_array_equal(read_audio(other).samples, read_audio(file).samples)


def test_files_with_no_audio_say_so():
    video = io.BytesIO()
    with av.open(video, "w", format="mp4") as container:
        stream = container.add_stream("mpeg4", 10, width=16, height=16)
        container.mux(stream.encode(av.VideoFrame(16, 16, "yuv420p")) + stream.encode(None))
    for content in b"", b"some words\n", video.getvalue(), wav(np.zeros(0)).data:
        with pytest.raises(InputError, match="no audio"):
            read_audio(Upload("clip.wav", content))


def test_a_playlist_is_not_followed(tmp_path, monkeypatch):
    (tmp_path / "other.wav").write_bytes(encode(sounds.tones([440])))
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match="no audio"):
        read_audio(Upload("list.wav", b"ffconcat version 1.0\nfile other.wav\n"))


def test_audio_past_the_limit_is_refused():
    with pytest.raises(InputError, match="limit of 2 hours"):
        read_audio(wav(np.zeros(100 * (limits.AUDIO_SECONDS + 5)), 100))


def test_samples_that_are_not_numbers_become_silence():
    audio = read_audio(wav(np.array([0.5, np.nan, np.inf], np.float32), subtype="FLOAT"))
    assert audio.samples.tolist() == [0.5, 0, 1]


@pytest.mark.parametrize("form", ["wav", "flac"])
def test_written_files_read_back(form):
    audio = sounds.chirp(100, 4000)
    np.testing.assert_allclose(read_audio(Upload("a", encode(audio, form))).samples, audio.samples, atol=1e-4)


def test_noise_is_mixed_at_the_stated_ratio():
    clean = sounds.tones([440])
    added = sounds.add_noise(clean, sounds.noise(seconds=0.7).samples, 10).samples - clean.samples
    assert 20 * np.log10(sounds.level(clean.samples) / sounds.level(added)) == pytest.approx(10, abs=0.01)


def test_a_chime_sounds_only_after_its_time_and_may_outlast_the_clip():
    chimed = sounds.add_chimes(Audio(np.zeros(16_000, np.float32), 16_000), [0.9])
    assert not chimed.between(0, 0.9).samples.any()
    assert chimed.between(1, 1.3).samples.any()


@pytest.mark.parametrize("length", [1, 100, 1000, 1001, 3456])
def test_pieces_give_every_frame_once_and_stay_small(length):
    def first_of_each_frame(x):
        assert len(x) <= 1210
        return x[::10]

    audio = Audio(np.arange(length, dtype=np.float32), 100)
    rows = in_pieces(audio, first_of_each_frame, rate=100, hop=0.1, piece=10, context=1)
    np.testing.assert_array_equal(np.concatenate(list(rows)), audio.samples[::10])

import gzip
import io
import pickle
import select
import socket

import av
import numpy as np
import pytest
import soundfile

from nlpviz import InputError, read_audio, read_clips, spectrogram
from nlpviz.core import limits
from nlpviz.core.progress import Cancelled
from nlpviz.io.files import Upload
from nlpviz.speech import sounds, tracks
from nlpviz.speech.audio import encode, resample
from nlpviz.speech.coded import CodedAudio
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


def read(file, **options):
    """The clip, and the summary that a page would show."""
    reports = []
    return read_audio(file, report=reports.append, **options), reports[-1].summary


def coded(form, codec, *clips, **options):
    """A file with a track for each clip."""
    with av.open(file := io.BytesIO(), "w", format=form, options=options) as container:
        streams = [container.add_stream(codec, clip.rate, layout="mono", bit_rate=64_000) for clip in clips]
        for stream, clip in zip(streams, clips, strict=True):
            frame = av.AudioFrame.from_ndarray(clip.samples[None], "flt", "mono")
            frame.rate, frame.pts = clip.rate, 0
            container.mux([*stream.encode(frame), *stream.encode(None)])
    return file.getvalue()


@pytest.mark.parametrize("name", [name for name in FORMATS if not name.endswith(".m4a")])
def test_a_file_cut_short_gives_all_that_plays(data, name):
    path = data(f"audio/formats/{name}")
    whole, summary = read(path)
    part, _ = read(Upload(name, path.read_bytes()[: path.stat().st_size * 2 // 3]))
    assert not summary.left_out and not summary.notes
    assert 2.5 < part.duration < 3.8
    np.testing.assert_allclose(part.between(0, 2.4).samples, whole.between(0, 2.4).samples, atol=1e-6)


def test_an_m4a_that_has_lost_its_index_is_explained(data):
    start = data("audio/formats/voice_memo_aac_48k.m4a").read_bytes()[:20_000]
    with pytest.raises(InputError, match="stops before the part that says how to play it"):
        read_audio(Upload("memo.m4a", start))


@pytest.mark.parametrize(
    ("form", "codec", "options"),
    [
        ("webm", "libopus", {"live": "1"}),
        ("adts", "aac", {}),
        ("mp3", "libmp3lame", {"write_xing": "0"}),
        ("mpegts", "mp2", {}),
        ("flv", "aac", {}),
    ],
)
def test_a_recorder_that_stops_inside_a_frame_loses_only_the_end(form, codec, options):
    whole = coded(form, codec, sounds.noise(seconds=2, rate=48_000), **options)
    assert read(Upload("a", whole[:-130]))[0].duration == pytest.approx(2, abs=0.2)


@pytest.mark.parametrize(("form", "codec"), [("webm", "libopus"), ("mp4", "aac")])
def test_damage_is_listed_and_later_sound_keeps_its_time(form, codec):
    whole = coded(form, codec, sounds.chirp(100, 4000, seconds=12, rate=48_000))
    at = len(whole) // 4
    with pytest.warns(UserWarning, match=r"The sound at [23]\.\d\d s is damaged"):
        audio = read_audio(Upload("a", whole[:at] + b"\xff" * 1500 + whole[at + 1500 :]))
    assert audio.duration == pytest.approx(12, abs=0.03)
    at_11_seconds = 5 * np.abs(np.fft.rfft(audio.between(10.9, 11.1).samples)).argmax()
    assert at_11_seconds == pytest.approx(100 + 3900 * 11 / 12, abs=35)


def test_joined_files_of_two_rates_are_one_clip():
    parts = (sounds.tones([1000], rate=rate) for rate in (44_100, 22_050))
    audio, _ = read(
        Upload("a.mp3", b"".join(coded("mp3", "libmp3lame", part, write_xing="0") for part in parts))
    )
    assert audio.duration == pytest.approx(4, abs=0.25)
    assert np.abs(np.fft.rfft(audio.between(2.5, 3.5).samples)).argmax() == 1000


def test_channels_in_opposite_phase_give_the_sound():
    x = sounds.chirp(100, 4000).samples
    audio, summary = read(wav(np.stack([x + 0.3, -0.8 * x + 0.3], axis=1), subtype="FLOAT"))
    np.testing.assert_allclose(audio.samples, 0.9 * x, atol=1e-6)
    assert "opposite phase" in summary.notes[0]


def test_a_track_and_a_channel_can_be_chosen():
    low, high = sounds.tones([300]), sounds.tones([900])
    film = Upload("film.mkv", coded("matroska", "flac", low, high))
    stereo = wav(np.stack([low.samples, high.samples], axis=1))
    for audio in read_audio(film, track=2), read_audio(stereo, channel=2):
        np.testing.assert_allclose(audio.samples, high.samples, atol=1e-4)
    assert read(film)[1].choices["track"].value == 1
    with pytest.raises(InputError, match="no “3” for channel="):
        read_audio(stereo, channel=3)


def test_another_rate_is_that_of_resampling_the_whole():
    file = wav(sounds.noise(seconds=4, rate=44_100).samples, 44_100)
    np.testing.assert_allclose(
        read_audio(file, 16_000).samples, resample(read_audio(file), 16_000).samples, atol=1e-6
    )


def read_lazily(file, monkeypatch):
    monkeypatch.setattr("nlpviz.speech.audio.MOST_HELD", 0)
    return read_audio(file, lazy=True)


@pytest.mark.parametrize("name", FORMATS)
def test_a_lazy_clip_has_the_samples_of_the_whole(data, monkeypatch, name):
    monkeypatch.setattr("nlpviz.speech.coded.RUN_UP", 1)
    whole, lazy = read_audio(path := data(f"audio/formats/{name}")), read_lazily(path, monkeypatch)
    assert isinstance(lazy, CodedAudio) or name.endswith((".m4a", ".webm", ".opus"))
    for view in (0, 0.5), (2.5, 2.6), (3.3, 9), (7, 8), (2, 1):
        np.testing.assert_allclose(lazy.between(*view).samples, whole.between(*view).samples, atol=1e-6)
    inner = [clip.between(1, 4).between(2, 5).samples for clip in (lazy, whole)]
    np.testing.assert_allclose(*inner, atol=1e-6)


def test_a_lazy_clip_gives_the_same_spectrogram_in_pieces(data, monkeypatch):
    whole = read_audio(path := data("audio/formats/mp3_44k_stereo.mp3"))
    expected = spectrogram(whole, max_columns=100)
    pitch = expected.pitch()
    monkeypatch.setattr("nlpviz.speech.pieces.PIECE", 30_000)
    found = spectrogram(lazy := read_lazily(path, monkeypatch), max_columns=100)
    np.testing.assert_array_equal(found.decibels, expected.decibels)
    np.testing.assert_allclose(found.pitch(), pitch, rtol=1e-5)
    np.testing.assert_array_equal(lazy.extremes(5120), whole.extremes(5120))


def test_a_damaged_file_is_held_as_samples_and_its_damage_listed_once(monkeypatch):
    monkeypatch.setattr("nlpviz.speech.audio.MOST_HELD", 0)
    whole = coded("webm", "libopus", sounds.chirp(100, 4000, seconds=6, rate=48_000))
    file = Upload("a", whole[:9000] + b"\xff" * 1500 + whole[10_500:])
    (lazy, summary), (plain, expected) = read(file, lazy=True), read(file)
    np.testing.assert_array_equal(lazy.samples, plain.samples)
    assert summary.left_out and summary.faults(10) == expected.faults(10)


def test_reading_reports_progress_and_can_be_cancelled():
    def cancel(progress):
        if 0.3 < progress.fraction < 0.7:
            raise Cancelled

    with pytest.raises(Cancelled):
        read_audio(wav(np.zeros(500_000)), report=cancel)


def test_clips_share_the_limit():
    hour = wav(np.zeros(3700 * 10), 10)
    assert [clip.duration for clip in read_clips([hour], 10)] == [3700]
    with pytest.raises(InputError, match="Together the clips"):
        read_clips([hour, hour], 10)


@pytest.mark.parametrize(
    ("content", "kind"),
    [(b"some words\n", "text"), (b"%PDF-1.7\n", "a PDF"), (pickle.dumps([1.0]), "a Python pickle")],
)
def test_a_wrong_kind_of_file_is_named(content, kind):
    with pytest.raises(InputError, match=f"It is {kind}"):
        read_audio(Upload("clip.wav", content))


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


@pytest.mark.parametrize("formats_are_off", [True, False])
def test_a_playlist_is_not_followed(tmp_path, monkeypatch, formats_are_off):
    (tmp_path / "other.mp3").write_bytes(coded("mp3", "libmp3lame", sounds.tones([440])))
    monkeypatch.chdir(tmp_path)
    if not formats_are_off:  # the ban on protocols must hold by itself
        monkeypatch.delitem(tracks.CLOSED, "format_whitelist")
    with socket.create_server(("127.0.0.1", 0)) as server:
        address = f"http://127.0.0.1:{server.getsockname()[1]}/other.mp3"
        for target in ("other.mp3", address):
            for text in (
                f"ffconcat version 1.0\nfile {target}\n",
                f"#EXTM3U\n#EXT-X-TARGETDURATION:2\n#EXTINF:2,\n{target}\n#EXT-X-ENDLIST\n",
            ):
                with pytest.raises(InputError, match="no audio"):
                    read_audio(Upload("list.m3u8", text.encode()))
        assert not select.select([server], [], [], 0)[0]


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

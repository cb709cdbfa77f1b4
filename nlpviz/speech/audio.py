"""Sound files in and out, and changes of sample rate."""

import io
from collections.abc import Iterator
from typing import cast

import av
import numpy as np
import soxr
from av.container import InputContainer

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.files import Source, name_of
from nlpviz.io.reader import read_bytes
from nlpviz.speech import truncation
from nlpviz.speech.traces import Audio, Floats

MAX_SAMPLES = limits.AUDIO_SECONDS * 48_000
# Playlists are left out: they would make FFmpeg open other files and addresses.
CONTAINERS = "wav,w64,flac,mp3,ogg,mov,matroska,aiff,aac,caf,amr,asf,au,wv,avi,nistsphere"


def read_audio(path: Source, rate: int | None = None) -> Audio:
    """The first audio track of a file, as the mean of its channels, at `rate` or else its own sample rate."""
    audio = decode(read_bytes(path), name_of(path))
    return resample(audio, rate or audio.rate)


def decode(data: bytes, name: str) -> Audio:
    if not data:
        raise InputError(f"{name} is empty, so it holds no audio.")
    cut_short = InputError(f"{name} is cut short: it ends before its audio does.")
    if truncation.ends_early(data):
        raise cut_short
    try:
        container = av.open(
            io.BytesIO(data),
            "r",
            container_options={"format_whitelist": CONTAINERS},
            metadata_errors="replace",
        )
    except av.FFmpegError:
        raise InputError(
            f"{name} holds no audio that can be read: it is cut short, or is not a sound file"
            " such as WAV, FLAC, MP3, M4A, Ogg or WebM."
        ) from None
    with container:
        if not container.streams.audio or not container.streams.audio[0].codec_context:
            raise InputError(f"{name} has no audio track.")
        rate, promised = container.streams.audio[0].rate, truncation.promised_seconds(container, data)
        _check_length(name, promised * rate, rate)
        kept = bytearray()  # grows in place, where joining blocks would need twice the memory
        try:
            for block in _mono_blocks(container, rate):
                kept += block.data
                _check_length(name, len(kept) / 4, rate)
        except (av.FFmpegError, ValueError):
            reached = len(kept) / 4 / max(rate, 1)
            raise InputError(f"{name} is cut short or damaged after {reached:.1f} s.") from None
        if container.format.name == "mp3" and not promised and truncation.ends_inside_an_mp3_frame(data):
            raise cut_short
    audio = Audio(np.frombuffer(kept, np.float32), rate)
    if not kept:
        raise InputError(f"{name} holds no audio: its track is empty.")
    if audio.duration < promised - 0.25:
        raise InputError(f"{name} is cut short: it has {audio.duration:.1f} of {promised:.1f} s.")
    return audio


def _mono_blocks(container: InputContainer, rate: int) -> Iterator[Floats]:
    # FFmpeg's own downmix is 1.41 times louder than the mean, so it only converts the format.
    to_float = av.AudioResampler("flt", rate=rate, frame_size=1 << 16)

    def mono(frame: av.AudioFrame | None) -> Iterator[Floats]:
        for block in to_float.resample(frame):
            channels = block.to_ndarray().reshape(block.samples, -1)
            share = np.full(channels.shape[1], 1 / channels.shape[1], np.float32)
            yield np.nan_to_num(channels @ share, copy=False, posinf=1, neginf=-1)

    for frame in container.decode(audio=0):
        frame.pts = None
        yield from mono(frame)
    yield from mono(None)


def _check_length(name: str, samples: float, rate: int) -> None:
    if samples > (limits.AUDIO_SECONDS + 1) * rate:
        raise InputError(f"{name} is longer than the limit of 2 hours.")
    if samples > MAX_SAMPLES + rate:
        limit = MAX_SAMPLES / rate / 60
        raise InputError(f"{name} is longer than the limit of {limit:.0f} minutes at {rate} Hz.")


def resample(audio: Audio, rate: int) -> Audio:
    if audio.rate == rate:
        return audio
    return Audio(soxr.resample(audio.samples, audio.rate, rate), rate)


def encode(audio: Audio, form: str = "wav", *, bits_a_second: int = 24_000) -> bytes:
    """A clip as a "wav", "flac" or "opus" file."""
    codec = {"wav": "pcm_s16le", "flac": "flac", "opus": "libopus"}[form]
    if form == "opus":  # it takes only a few rates
        audio = resample(audio, 16_000 if audio.rate <= 16_000 else 48_000)
    file = io.BytesIO()
    with av.open(file, "w", format=form) as container:
        options = {"compression_level": "0"}  # the quickest
        stream = cast("av.AudioStream", container.add_stream(codec, audio.rate, options))
        stream.layout = "mono"
        stream.bit_rate = bits_a_second
        for first in range(0, len(audio.samples), 1 << 20):
            block = np.clip(audio.samples[None, first : first + (1 << 20)], -1, 1)
            frame = av.AudioFrame.from_ndarray(block.astype(np.float32), "flt", "mono")
            frame.rate, frame.pts = audio.rate, first
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return file.getvalue()

"""Sound files in and out, and changes of sample rate."""

import io
from collections.abc import Iterable, Iterator, Sequence
from typing import Unpack, cast

import av
import numpy as np
import soxr

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, ignore, part
from nlpviz.io.files import Source
from nlpviz.io.reader import FileOptions, Reader
from nlpviz.speech import coded, tracks
from nlpviz.speech.traces import Audio, Floats

MAX_SAMPLES = limits.AUDIO_SECONDS * 48_000
MOST_HELD = 12_000_000  # samples, or 48 MB, of a clip that is read with `lazy`
OPPOSITE = -0.5  # the correlation below which two channels cancel


def read_audio(
    path: Source,
    rate: int | None = None,
    *,
    track: int | None = None,
    channel: int | str | None = None,
    lazy: bool = False,
    **options: Unpack[FileOptions],
) -> Audio:
    """All that plays of a sound file or video, at `rate` or else its own sample rate.

    Tracks and channels count from 1. The default is the first track, and the mean of all its channels.
    With `lazy`, a long clip at its own rate stays as its file, and each stretch is decoded when it is used.
    """
    with Reader(path, **options) as file:
        data = file.data()
        with tracks.open_sound(file, data) as container:
            found = tracks.sound_tracks(container)
            names = {n: f"{n} {t.language or ''}".strip() for n, t in enumerate(found, 1)}
            index = file.choose("track", names, track, 1) - 1 if len(found) > 1 or track else 0
            chosen, stated = found[index], (container.duration or 0) / av.time_base
            own_rate, count, codec = chosen.rate, chosen.channels, chosen.codec.canonical_name
            rate = rate or own_rate
            if stated > _longest(rate):  # a header may be wrong, and counting is quicker than decoding
                _check_length(
                    file, sum(map(tracks.seconds_of, tracks.packets(file, container, chosen))), rate
                )

        mixes: dict[str | int, str] = {"mean": "Mean of all", **{n: str(n) for n in range(1, count + 1)}}
        mix = file.choose("channel", mixes, channel, "mean") if count > 1 or channel else "mean"
        weights = np.full(count, 1 / max(count, 1)) if mix == "mean" else np.eye(count)[int(mix) - 1]
        lazy = lazy and rate == own_rate and (stated or len(data) / 8000) * rate > MOST_HELD
        audio, covariance = _decode(file, data, index, weights, rate, lazy)
        if mix == "mean" and (opposite := _opposite(covariance)).any():
            file.note(
                "The channels are in opposite phase and would cancel, so their signs were made to agree."
            )
            del audio  # before the second copy is made
            audio, _ = _decode(file, data, index, np.where(opposite, -weights, weights), rate, lazy)
        if not audio.count:
            raise InputError(f"{file.name} holds no audio: none of its track plays.")

        facts = {"Seconds": round(audio.duration, 2), "Sample rate (Hz)": own_rate, "Channels": count}
        file.found(
            f"{codec.split('_')[0].upper()} audio",
            audio.count,
            "sample",
            {name: [fact] for name, fact in facts.items()},
        )
        file.summary.amount = f"{audio.duration:,.2f} s"
        return audio


def read_clips(paths: Sequence[Source], rate: int = 16_000, **options: Unpack[FileOptions]) -> list[Audio]:
    """Several sound files at one sample rate. The limit on length holds for all of them together."""
    report, clips, seconds = options.get("report", ignore), [], 0.0
    for i, path in enumerate(paths):
        if report is not ignore:
            options["report"] = part(report, i / len(paths), (i + 1) / len(paths))
        clips.append(read_audio(path, rate, **options))
        if (seconds := seconds + clips[-1].duration) > _longest(rate):
            raise InputError(
                f"Together the clips are longer than the limit of {_longest(rate) // 60:.0f} minutes."
            )
    return clips


def _decode(
    file: Reader, data: bytes, index: int, weights: Floats, rate: int, lazy: bool
) -> tuple[Audio, Floats]:
    """A track's channels, added with these weights; and their covariance."""
    covariance = np.zeros((len(weights), len(weights)))
    blocks = _mixed(file, data, index, weights, rate, covariance)
    if lazy:
        cells, count = coded.outline(blocks)
        track = coded.CodedTrack(data, index, weights, cells)
        clip = coded.CodedAudio(rate, track, 0, count)  # type: ignore[call-arg]
        if not file.summary.left_out and coded.jumps_exactly(clip):
            return clip, covariance
        return _decode(file, data, index, weights, rate, lazy=False)
    kept = bytearray()  # grows in place, where joining blocks would need twice the memory
    for x in blocks:
        kept += x.data
    return Audio(np.frombuffer(kept, np.float32), rate), covariance


def _mixed(
    file: Reader, data: bytes, index: int, weights: Floats, rate: int, covariance: Floats
) -> Iterator[Floats]:
    """The mixed samples, block by block. Each block is also added to `covariance`."""
    seconds = 0.0
    with tracks.open_sound(file, data) as container:
        track = tracks.sound_tracks(container)[index]
        stated = (container.duration or 0) / av.time_base or len(data) / 8000  # or a guess, at 64 kbit/s
        resampler = soxr.ResampleStream(track.rate, rate, 1) if track.rate != rate else None
        for block in tracks.blocks(tracks.frames(file, container, track), track.rate):
            if block.shape[1] == len(weights) > 1:
                channels = np.ascontiguousarray(block.T)
                centred = channels - channels.mean(axis=1, keepdims=True)
                covariance += centred @ centred.T
            x = tracks.mix(block, weights)
            yield resampler.resample_chunk(x) if resampler else x
            seconds += len(x) / track.rate
            _check_length(file, seconds, rate)
            file.report(Progress(min(seconds / stated, 0.99), f"{seconds:,.0f} s of sound"))
        if resampler:
            yield resampler.resample_chunk(np.zeros(0, np.float32), last=True)


def _opposite(covariance: Floats) -> np.ndarray:
    """Which channels fall when the loudest one rises, as after a cable that is wired the wrong way round."""
    power = covariance.diagonal()
    if len(power) < 2:
        return np.zeros(len(power), bool)
    loudest = int(np.argmax(power >= 0.9 * power.max()))  # of equals, the first
    return np.asarray(covariance[loudest] < OPPOSITE * np.sqrt(power * power[loudest]))


def _longest(rate: int) -> float:
    """The limit in seconds, with one to spare."""
    return min(limits.AUDIO_SECONDS, MAX_SAMPLES / rate) + 1


def _check_length(file: Reader, seconds: float, rate: int) -> None:
    if seconds > _longest(rate):
        limit = "2 hours" if rate <= 48_000 else f"{MAX_SAMPLES / rate / 60:.0f} minutes at {rate} Hz"
        raise InputError(f"{file.name} is longer than the limit of {limit}.")


def resample(audio: Audio, rate: int) -> Audio:
    x = audio.samples
    return Audio(x if audio.rate == rate else soxr.resample(x, audio.rate, rate), rate)


def encode(audio: Audio, form: str = "wav", *, bits_a_second: int = 24_000) -> bytes:
    """A clip as a "wav", "flac" or "opus" file."""
    if form == "opus":  # it takes only a few rates
        audio = resample(audio, 16_000 if audio.rate <= 16_000 else 48_000)
    blocks = (audio.cut(first, first + (1 << 20)) for first in range(0, audio.count, 1 << 20))
    return encode_blocks(blocks, audio.rate, form, bits_a_second)


def encode_blocks(blocks: Iterable[Floats], rate: int, form: str, bits_a_second: int = 24_000) -> bytes:
    codec = {"wav": "pcm_s16le", "flac": "flac", "opus": "libopus"}[form]
    file, written = io.BytesIO(), 0
    with av.open(file, "w", format=form) as container:
        options = {"compression_level": "0"}  # the quickest
        stream = cast("av.AudioStream", container.add_stream(codec, rate, options))
        stream.layout = "mono"
        stream.bit_rate = bits_a_second
        for block in blocks:
            frame = av.AudioFrame.from_ndarray(np.clip(block[None], -1, 1).astype(np.float32), "flt", "mono")
            frame.rate, frame.pts, written = rate, written, written + len(block)
            container.mux(stream.encode(frame))
        container.mux(stream.encode(None))
    return file.getvalue()

"""A file's sound track, decoded by FFmpeg block by block. A part that cannot be decoded is passed over."""

import io
import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import groupby

import av
import numpy as np
from av.container import InputContainer

from nlpviz.core.errors import InputError
from nlpviz.io.reader import Reader
from nlpviz.speech.traces import Floats

# A playlist would make FFmpeg open other files and addresses. So these formats are off, and so is every protocol.
PLAYLISTS = {"concat", "dash", "hls", "image2", "imf", "lavfi", "rtp", "rtsp", "sap", "sdp", "vobsub"}
CLOSED = {
    "format_whitelist": ",".join(sorted(av.formats_available - PLAYLISTS)),
    "protocol_whitelist": "none",
}
SHORTEST_GAP, LONGEST_GAP = 0.1, 60.0  # seconds; outside these, the clock is only unsteady or was set anew


def open_data(data: bytes) -> InputContainer:
    return av.open(io.BytesIO(data), "r", container_options=CLOSED, metadata_errors="replace")


def open_sound(file: Reader, data: bytes) -> InputContainer:
    """The file as FFmpeg opens it, if it has any sound."""
    if not data:
        raise InputError(f"{file.name} is empty, so it holds no audio.")
    try:
        container = open_data(data)
    except av.FFmpegError:
        kind = file.kind()
        if "sound" in kind:
            kind += " that is damaged, or stops before the part that says how to play it"
        raise InputError(f"{file.name} holds no audio that can be read. It is {kind}.") from None
    if not sound_tracks(container):
        container.close()
        kind = file.kind()
        raise InputError(f"{file.name} has no audio track." + ("" if "sound" in kind else f" It is {kind}."))
    return container


def sound_tracks(container: InputContainer) -> list[av.AudioStream]:
    return [track for track in container.streams.audio if track.codec_context and track.rate]


def seconds_of(packet: av.Packet) -> float:
    return float(packet.duration * packet.time_base) if packet.duration and packet.time_base else 0.0


def packets(file: Reader, container: InputContainer, track: av.AudioStream) -> Iterator[av.Packet]:
    """The track's coded parts, as far as they can be found."""
    try:
        yield from container.demux(track)
    except (av.FFmpegError, IndexError):  # PyAV raises the second where damage looks like a new track
        file.leave_out("The end", "is cut short or damaged")


def blocks(frames: Iterable[av.AudioFrame], rate: int) -> Iterator[Floats]:
    """(sample, channel) at this rate. Files that were joined may change their form on the way."""
    for _, alike in groupby(frames, lambda frame: (frame.format.name, frame.layout.name, frame.rate)):
        to_float = av.AudioResampler("flt", rate=rate, frame_size=1 << 16)
        for frame in alike:
            frame.pts = None
            yield from map(_numbers, to_float.resample(frame))
        yield from map(_numbers, to_float.resample(None))


def _numbers(block: av.AudioFrame) -> Floats:
    x = np.asarray(block.to_ndarray(), np.float32).reshape(block.samples, -1)
    return x if np.isfinite(x).all() else np.nan_to_num(x, posinf=1, neginf=-1)


def mix(block: Floats, weights: Floats) -> Floats:
    """The channels of a block, added with these weights."""
    channels = np.ascontiguousarray(block.T)
    return (
        weights.astype(np.float32) @ channels if len(channels) == len(weights) > 1 else channels.mean(axis=0)
    )


def good_frames(container: InputContainer, track: av.AudioStream) -> Iterator[av.AudioFrame]:
    """The frames from here on, of a file whose damage is known already."""
    for packet in container.demux(track):
        with suppress(av.FFmpegError):  # just after a jump, a frame may lack what it depends on
            yield from track.decode(packet)


def frames(file: Reader, container: InputContainer, track: av.AudioStream) -> Iterator[av.AudioFrame]:
    """Silence stands in for a damaged part, so that all later sound keeps its time."""
    second, gap, is_damaged = 0.0, 0.0, False  # the gap is what was lost since the last good frame
    due = math.inf  # the next frame's time by the file's clock
    for packet in packets(file, container, track):
        try:
            decoded = track.decode(packet)
        except av.FFmpegError:
            gap, is_damaged = gap + seconds_of(packet), True
            continue
        for frame in decoded:
            # FFmpeg passes over some damage without an error, and only the clock shows it.
            if frame.time is not None and SHORTEST_GAP < frame.time - due < LONGEST_GAP:
                gap, is_damaged = frame.time - due, True
            if is_damaged and second:  # a file that starts with a stray tag has lost nothing
                file.leave_out(f"The sound at {second:.2f} s", "is damaged or missing")
                yield from _silence(gap := min(gap, LONGEST_GAP), like=frame)
                second += gap
            length = frame.samples / frame.rate
            second, gap, is_damaged = second + length, 0.0, False
            due = math.inf if frame.time is None else frame.time + length
            yield frame
    if is_damaged:
        file.leave_out(f"The sound after {second:.2f} s", "is cut short or damaged")


def _silence(seconds: float, like: av.AudioFrame) -> Iterator[av.AudioFrame]:
    total = round(seconds * like.rate)
    for first in range(0, total, like.rate):
        zeros = np.zeros((1, min(like.rate, total - first) * like.layout.nb_channels), np.float32)
        frame = av.AudioFrame.from_ndarray(zeros, "flt", like.layout.name)
        frame.rate = like.rate
        yield frame

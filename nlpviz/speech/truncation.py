"""Whether a sound file was cut short. FFmpeg reads many such files as far as they go, and says nothing."""

import io

import av
from av.container import InputContainer


def ends_early(data: bytes) -> bool:
    """Whether a WAV, AIFF, Ogg or WebM file stops inside a part whose size it has stated."""
    if data[:4] in (b"RIFF", b"FORM"):
        size = int.from_bytes(data[4:8], "little" if data[:4] == b"RIFF" else "big")
        return len(data) + 8 < size < 0x7FFF0000  # programs that stream leave a huge size
    if data[:4] == b"OggS":
        page = data[data.rfind(b"OggS\0") :]
        return len(page) < 27 or len(page) < 27 + page[26] + sum(page[27 : 27 + page[26]])
    return data[:4] == b"\x1a\x45\xdf\xa3" and _inside_an_element(data)


def _inside_an_element(data: bytes) -> bool:
    """WebM is elements of (name, size, content). A first byte's leading zeros count the bytes after it."""
    at = 0
    while at < len(data) and data[at] >= 0x10:  # anything else is padding, not a name
        at += 9 - data[at].bit_length()
        if at >= len(data):
            return True
        width = 9 - data[at].bit_length()
        unknown = (1 << 7 * width) - 1  # a recorder cannot know it, and the content is more elements
        size = int.from_bytes(data[at : at + width]) & unknown
        at += width + (size if size != unknown else 0)
    return at > len(data)


def promised_seconds(container: InputContainer, data: bytes) -> float:
    """The length that the header states; 0 where FFmpeg only guesses it from the bit rate."""
    kind, stream = container.format.name, container.streams.audio[0]
    if kind in ("aac", "amr") or (kind == "mp3" and b"Xing" not in data and b"Info" not in data):
        return 0.0
    if stream.duration and stream.time_base:
        return float(stream.duration * stream.time_base)
    return (container.duration or 0) / av.time_base if len(container.streams) == 1 else 0.0


def ends_inside_an_mp3_frame(data: bytes) -> bool:
    """Frames whose headers start with the same three bytes have the same size."""
    with av.open(io.BytesIO(data), "r", format="mp3", metadata_errors="replace") as container:
        sizes, whole = dict[bytes, int](), True
        for frame in filter(None, map(bytes, container.demux(audio=0))):
            whole = len(frame) >= sizes.setdefault(frame[:3], len(frame))
    return not whole

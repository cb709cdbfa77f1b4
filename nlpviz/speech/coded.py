"""A long clip that stays as its file, and decodes each stretch when it is asked for.

45 minutes of MP3 take 22 MB as a file, and 476 MB as samples.
"""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import ClassVar

import av
import numpy as np

from nlpviz.speech import tracks
from nlpviz.speech.traces import Audio, Floats

CELL = 512  # samples, of which the lowest and the highest are kept
RUN_UP = 2.0  # seconds that are decoded before a stretch, since a frame may depend on earlier ones
PROBES = 6  # places at which a jump into the file is checked


@dataclass(frozen=True, eq=False)
class CodedTrack:
    data: bytes = field(repr=False)  # the whole file
    index: int  # among its sound tracks
    weights: Floats  # of the channels
    cells: Floats  # (cell, 2)

    def decode(self, first: int, last: int) -> Floats:
        """Samples `first` to `last`, or as many of them as there are."""
        x, filled = np.empty(last - first, np.float32), 0
        for block in self._blocks_from(first):
            block = block[: len(x) - filled]
            x[filled : filled + len(block)] = block
            if (filled := filled + len(block)) == len(x):
                break
        return x[:filled]

    def _blocks_from(self, first: int) -> Iterator[Floats]:
        with tracks.open_data(self.data) as container:
            track = tracks.sound_tracks(container)[self.index]
            frames = tracks.good_frames(container, track)
            landing, position = next(frames), 0
            ahead, tick, opening = first / track.rate - RUN_UP, track.time_base, landing.time
            if ahead > 0 and tick and opening is not None:
                container.seek(int((opening + ahead) / tick), stream=track)
                frames = tracks.good_frames(container, track)
                landing = next(frames, landing)
                position = round(((landing.time or 0) - opening) * track.rate)
            for block in tracks.blocks(chain([landing], frames), track.rate):
                if position + len(block) > first:
                    yield tracks.mix(block[max(first - position, 0) :], self.weights)
                position += len(block)


@dataclass(frozen=True, eq=False)
class CodedAudio(Audio):
    """Each use of `samples` decodes them all, so cut a stretch first, with `between`."""

    samples: ClassVar = property(lambda self: self.cut(0, self.count))  # type: ignore[misc]
    track: CodedTrack
    first: int  # where this clip lies in the track, in samples
    last: int

    @property
    def count(self) -> int:
        return self.last - self.first

    def cut(self, first: int, last: int) -> Floats:
        first, last = min(self.first + first, self.last), min(self.first + last, self.last)
        return self.track.decode(first, last) if first < last else np.empty(0, np.float32)

    def between(self, start: float, end: float | None = None) -> Audio:
        inside = range(self.first, self.last)[self.positions(start, end)]
        return replace(self, first=inside.start, last=inside.start + len(inside))

    def extremes(self, step: int) -> Floats:
        """From afar, nothing is decoded: each edge moves back to the start of its cell."""
        if step < 8 * CELL:
            return super().extremes(step)
        cells = self.track.cells[: math.ceil(self.last / CELL)]
        edges = np.arange(self.first, self.last, step) // CELL
        return np.stack([np.minimum.reduceat(cells[:, 0], edges), np.maximum.reduceat(cells[:, 1], edges)], 1)


def outline(blocks: Iterable[Floats]) -> tuple[Floats, int]:
    """Each cell's lowest and highest sample, and the number of samples."""
    cells, count = [np.empty((0, 2), np.float32)], 0
    for x in blocks:
        cells.append(Audio(x, 1).extremes(CELL))
        count += len(x)
    return np.concatenate(cells), count


def jumps_exactly(clip: CodedAudio) -> bool:
    """Whether a jump into the file gives the same sound as decoding it from the start.

    It does not if the file's clock is unsteady, or if its decoder fills some bands with random noise.
    """
    cells = clip.track.cells
    if len(cells) < PROBES or len(cells) != math.ceil(clip.count / CELL):
        return False
    parts = np.array_split(np.arange(len(cells)), PROBES)
    loudest = [int(part[cells[part, 1].argmax()]) for part in parts]
    for cell in [*loudest, max(len(cells) - 16, 0)]:
        try:
            found, count = outline([clip.track.decode(cell * CELL, (cell + 32) * CELL)])
        except (av.FFmpegError, IndexError):  # a format that cannot seek
            return False
        if count != min(32 * CELL, clip.count - cell * CELL):
            return False
        if not np.allclose(found, cells[cell : cell + 32], rtol=0, atol=1e-6):
            return False
    return True

"""The public recordings that the recipes and benchmarks use."""

import tarfile
import zlib
from pathlib import Path

import numpy as np

from nlpviz.io import catalogue
from nlpviz.io.files import Upload
from nlpviz.speech.audio import encode, read_audio
from nlpviz.speech.sounds import add_noise
from nlpviz.speech.traces import Audio


def files(name: str) -> list[Path]:
    return sorted(p for p in catalogue.fetch(f"audio/{name}").iterdir() if p.suffix in (".flac", ".opus"))


def folder(name: str, every: int = 1) -> dict[str, Audio]:
    """Clips by file name, at 16 kHz."""
    return {path.name: read_audio(path, 16_000) for path in files(name)[::every]}


def archive(name: str) -> dict[str, Audio]:
    with tarfile.open(catalogue.fetch(f"audio/{name}")) as tar:
        members = ((member.name, tar.extractfile(member)) for member in tar)
        return {path: read_audio(Upload(path, file.read())) for path, file in members if file}


def wakewords(phrase: str, every: int = 1) -> dict[str, Audio]:
    return folder(f"wakewords/{phrase.replace(' ', '_')}", every)


def through_opus(audio: Audio) -> Audio:
    """The clip after the codec and bit rate that the speech without triggers went through."""
    return read_audio(Upload("clip", encode(audio, "opus", bits_a_second=24_000)), audio.rate)


def with_noise(clips: dict[str, Audio], noises: list[Audio], decibels: float) -> dict[str, Audio]:
    """Each clip over a stretch of noise that its name picks, so every run hears the same."""
    noisy = {}
    for name, audio in clips.items():
        rng = np.random.default_rng(zlib.crc32(name.encode()))
        n = noises[rng.integers(len(noises))].samples
        noisy[name] = add_noise(audio, np.roll(n, rng.integers(len(n))), decibels)
    return noisy

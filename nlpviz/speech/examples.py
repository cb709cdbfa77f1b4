"""The bundled example sounds. All their speech is synthetic."""

from functools import cache

import numpy as np

from nlpviz.core import places
from nlpviz.speech.audio import read_audio
from nlpviz.speech.augmentation import faster
from nlpviz.speech.sounds import RATE, noise
from nlpviz.speech.traces import Audio, TrainingClip
from nlpviz.speech.training_clips import lay_over

FOLDER = places.ASSETS / "examples" / "speech"
PHRASES = ("alexa", "computer", "jarvis", "smart mirror")  # those that the bundled detector knows
TRANSCRIPTS = {
    "commands": "Computer, dim the lights. Alexander computed the answer. Jarvis, play some music.",
    "digits": "three one four one five",
    "sentence": "A little yellow balloon floats across the street.",
}


@cache
def clip(name: str) -> Audio:
    return read_audio(FOLDER / f"{name}.opus", RATE)


@cache
def words() -> list[tuple[str, Audio]]:
    """Words and short phrases, said by two voices."""
    paths = sorted((FOLDER / "words").glob("*.opus"))
    return [(path.stem.split(".")[0].replace("_", " "), clip(f"words/{path.stem}")) for path in paths]


def labelled(phrase: str) -> tuple[list[Audio], list[Audio]]:
    """Clips that hold the phrase and clips that do not, each at several speeds."""

    def spoken(audio: Audio, speed: float) -> Audio:
        return Audio(np.pad(faster(audio.samples, speed), RATE // 2), RATE)

    speeds = (0.85, 0.92, 1, 1.08, 1.16)
    with_phrase = [spoken(audio, speed) for text, audio in words() if text == phrase for speed in speeds]
    without = [spoken(audio, speed) for text, audio in words() if text != phrase for speed in speeds[::2]]
    return with_phrase, without


def training_clip(phrase: str, decibels: float, seed: int) -> TrainingClip:
    """Made by the function that makes the detector's own training clips."""
    rng = np.random.default_rng(seed)
    triggers = [(text, True, audio.samples) for text, audio in words() if text == phrase]
    short = [(text, audio) for text, audio in words() if audio.duration < 1.3]
    others = [(text, False, audio.samples) for text, audio in short if text not in PHRASES]
    chosen = triggers[:2] + [others[i] for i in rng.permutation(len(others))[:2]]
    background = noise("pink", seconds=7, seed=seed)
    shuffled = [chosen[i] for i in rng.permutation(len(chosen))]
    return lay_over(background, shuffled, rng, decibels=decibels, pause=(0.2, 0.7))

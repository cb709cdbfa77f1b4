"""Trigger words beside PocketSphinx and openWakeWord, and the spectrogram beside librosa.

    pip install pocketsphinx openwakeword==0.4.0
    python -m benchmarks.speech              # speed and memory, in about a minute
    python -m benchmarks.speech typed        # misses and false alarms, in about fifteen
    python -m benchmarks.speech peers        # the same for the peers, in about ten

All need the audio sets under NLPVIZ_DATA. Times are CPU seconds on one thread.
"""

import argparse
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
import torch

import nlpviz
from benchmarks.timing import seconds as cpu_seconds
from nlpviz.speech import corpora
from nlpviz.speech.examples import PHRASES
from nlpviz.speech.figures.timeline import COLUMNS
from nlpviz.speech.traces import Audio

TUNED_ON = ("alexa", "computer")


def row(*cells):
    print(f"| {' | '.join(map(str, cells))} |", flush=True)


def header(*cells):
    print()
    row(*cells)
    row(*["---"] * len(cells))


def conditions(sets):
    """The sets as recorded, and over ESC-10 noise 10 dB below each clip's mean power."""
    noises = list(corpora.folder("noise_esc10").values())
    yield "clean", sets
    yield "10 dB", {name: corpora.with_noise(clips, noises, 10) for name, clips in sets.items()}


def report(tool, phrases, fired, sets):
    """`fired` maps a clip to the phrases detected in it. One phrase's recordings are negatives for the rest."""
    for condition, noisy in conditions(sets):
        found = {name: [fired(clip) for clip in clips.values()] for name, clips in noisy.items()}
        for phrase in phrases:
            missed = sum(phrase not in each for each in found[phrase])

            def false_alarms(names, phrase=phrase, found=found):
                count = sum(each.count(phrase) for name in names for each in found[name])
                minutes = sum(clip.duration for name in names for clip in sets[name].values()) / 60
                return f"{count} in {minutes:.1f} min"

            others = [name for name in sets if name not in (phrase, "test_other")]
            errors = f"{missed} of {len(found[phrase])}", false_alarms(["test_other"]), false_alarms(others)
            row(tool, phrase + " (tuned on)" * (tool == "nlpviz" and phrase in TUNED_ON), condition, *errors)


def recordings(every):
    header("Tool", "Phrase", "Noise", "Missed", "False alarms, test-other", "False alarms, other speech")
    sets = {phrase: corpora.wakewords(phrase, every) for phrase in PHRASES}
    speech = ("test_other", "train_clean", "near_words")
    return sets | {name: corpora.folder(f"librispeech_{name}", every) for name in speech}


def typed(options):
    def fired(clip):
        return [each.text for each in nlpviz.spot(clip, PHRASES).detections]

    report("nlpviz", PHRASES, fired, recordings(options.every))


def peer_tools():
    import openwakeword
    from pocketsphinx import Decoder

    def pcm(clip):
        return (np.pad(clip.samples, 8000).clip(-1, 1) * 32767).astype(np.int16)

    sphinx = Decoder(lm=None, loglevel="FATAL")
    with tempfile.TemporaryDirectory() as scratch:
        (keywords := Path(scratch, "keywords")).write_text(
            "".join(f"{phrase} /1e-10/\n" for phrase in PHRASES)
        )
        sphinx.add_kws("phrases", str(keywords))
    sphinx.activate_search("phrases")

    def by_sphinx(clip):
        sphinx.start_utt()
        sphinx.process_raw(pcm(clip).tobytes(), full_utt=True)
        sphinx.end_utt()
        return [segment.word.strip() for segment in sphinx.seg() or []]

    alexa = openwakeword.Model([openwakeword.models["alexa"]["model_path"]])

    def by_openwakeword(clip):
        above = [max(frame.values()) >= 0.5 for frame in alexa.predict_clip(pcm(clip), padding=0)]
        return ["alexa"] * int(
            (np.diff(np.flatnonzero(above), prepend=-99) > 12).sum()
        )  # once a second at most

    return by_sphinx, by_openwakeword


def peers(options):
    by_sphinx, by_openwakeword = peer_tools()
    sets = recordings(options.every)
    report("PocketSphinx", PHRASES, by_sphinx, sets)
    report("openWakeWord", ["alexa"], by_openwakeword, sets)


def speech(seconds):
    clips = corpora.folder("librispeech_test_other", 5).values()
    return Audio(np.resize(np.concatenate([clip.samples for clip in clips]), 16_000 * seconds), 16_000)


def peak_megabytes(function, audio):
    """Of NumPy's and Python's allocations. The models see one piece at a time, whatever the length."""
    tracemalloc.start()
    function(audio)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return f"{peak / 1e6:.0f}"


def speed(_):
    import librosa

    def by_librosa(audio):
        return librosa.amplitude_to_db(
            np.abs(librosa.stft(audio.samples, n_fft=400, hop_length=160)), top_db=None
        )

    said = list(corpora.wakewords("jarvis", 4).values())
    word, detector = nlpviz.teach("jarvis", said[:3]), nlpviz.load("trigger")
    by_sphinx, by_openwakeword = peer_tools()
    jobs = {
        "`spot`, four phrases": (lambda audio: nlpviz.spot(audio, PHRASES), (16,)),
        "PocketSphinx, four phrases": (by_sphinx, (32,)),
        "openWakeWord, one phrase": (by_openwakeword, (32,)),
        "A taught word": (word.spot, (32,)),
        "The bundled detector": (detector.spot, (60, 1800)),
        "`spectrogram`": (nlpviz.spectrogram, (10, 600)),
        "librosa's": (by_librosa, (10, 600)),
        "The page's spectrogram": (lambda audio: nlpviz.spectrogram(audio, max_columns=COLUMNS), (10, 7200)),
    }
    header("Job", "Audio (s)", "CPU (s)", "Times real time", "Peak MB")
    for name, (function, lengths) in jobs.items():
        function(said[0])  # load the models
        for seconds in lengths:
            audio = speech(seconds)
            taken = cpu_seconds(partial(function, audio))
            row(name, seconds, f"{taken:.3f}", f"{seconds / taken:,.0f}", peak_megabytes(function, audio))

    header("Taught from three recordings", "CPU to teach (s)", "Missed", "False alarms")
    others = [speech(32), *corpora.wakewords("alexa", 20).values()]
    missed = sum(not word.spot(clip).detections for clip in said[3:])
    false = sum(len(word.spot(clip).detections) for clip in others)
    seconds = sum(clip.duration for clip in others)
    row(
        "jarvis",
        f"{cpu_seconds(partial(nlpviz.teach, 'jarvis', said[:3])):.1f}",
        f"{missed} of {len(said) - 3}",
        f"{false} in {seconds:.0f} s",
    )


if __name__ == "__main__":
    parts = {part.__name__: part for part in (typed, peers, speed)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("part", choices=parts, nargs="?", default="speed")
    parser.add_argument("--every", type=int, default=1, help="use every N-th recording")
    torch.set_num_threads(1)
    options = parser.parse_args()
    parts[options.part](options)

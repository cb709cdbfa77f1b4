"""How the two bundled speech models are trained."""

import itertools
from collections.abc import Iterator

import numpy as np
import torch
import torch.nn.functional as F
from torch import Tensor

from nlpviz.core.progress import Report, part
from nlpviz.io import models
from nlpviz.io.store import Trained
from nlpviz.nn.training import fit, seeded
from nlpviz.speech import corpora, detector
from nlpviz.speech.alphabet import spell
from nlpviz.speech.audio import resample
from nlpviz.speech.augmentation import faster, pick, stretch_of, varied_features
from nlpviz.speech.digits import DIGITS, RATE, SYMBOLS, DigitRecogniser
from nlpviz.speech.examples import PHRASES
from nlpviz.speech.sounds import noise
from nlpviz.speech.traces import Audio, Floats, TrainingClip
from nlpviz.speech.training_clips import labels, lay_over, trim
from nlpviz.speech.word_errors import word_errors

TEST_SPEAKER = "theo"
Word = tuple[str, bool, Floats]


def _noises(rate: int) -> list[Audio]:
    recorded = [resample(clip, rate) for clip in corpora.folder("noise_esc10").values()]
    return recorded + 4 * [noise(c, seconds=8, rate=rate) for c in ("white", "pink", "brown")]


def digits(report: Report, steps: int = 2400) -> Trained:
    rng, noises = np.random.default_rng(0), _noises(RATE)
    spoken: dict[str, list[Word]] = {}
    for name, audio in corpora.archive("fsdd/fsdd.tar").items():
        digit, speaker, _ = name.split("_")
        spoken.setdefault(speaker, []).append((DIGITS[int(digit)], False, audio.samples))
    held_out, speakers = spoken.pop(TEST_SPEAKER), list(spoken.values())

    def batch() -> tuple[Tensor, list[Tensor]]:
        features, targets = [], []
        for _ in range(16):
            own, speed = pick(speakers, rng), rng.uniform(0.85, 1.25)
            words = ((t, k, faster(x, speed)) for t, k, x in (pick(own, rng) for _ in range(4)))
            background = stretch_of(pick(noises, rng), 1.8, rng)
            pause = (0.0, pick([0.05, 0.2, 0.6], rng))
            clip = lay_over(background, words, rng, decibels=rng.uniform(8, 50), pause=pause)
            features.append(varied_features(clip.audio, rng))
            targets.append(torch.tensor(spell("".join(f"{w.text} " for w in clip.words), SYMBOLS)))
        return torch.tensor(np.stack(features)), targets

    def loss(batch: tuple[Tensor, list[Tensor]]) -> Tensor:
        log_y, targets = model(batch[0]).transpose(0, 1), batch[1]
        frames, lengths = (len(log_y),) * len(targets), tuple(len(t) for t in targets)
        total = F.ctc_loss(log_y, torch.cat(targets), frames, lengths, reduction="sum", zero_infinity=True)  # type: ignore[arg-type]
        return total / len(targets)

    def test(model: DigitRecogniser) -> dict[str, float]:
        rng, wrong = np.random.default_rng(1), 0
        for five in rng.permutation(len(held_out)).reshape(-1, 5):
            words = [held_out[i] for i in five]
            seconds = sum(len(x) for *_, x in words) / RATE + 1.7
            background = noise("pink", seconds=seconds, rate=RATE)
            clip = lay_over(background, words, rng, decibels=35, pause=(0.05, 0.3))
            said, heard = " ".join(w.text for w in clip.words), model.listen(clip.audio).greedy()
            wrong += sum(edit.kind != "match" for edit in word_errors(said, heard).edits)
        return {"Word error rate on an unseen speaker (%)": 100 * wrong / len(held_out)}

    with seeded(0):
        model = DigitRecogniser()
    fit(
        model, (batch() for _ in itertools.count()), loss, steps=steps, learning_rate=4e-3,
        weight_decay=0.05, bfloat16=True, checkpoint=models.checkpoint("digits"), report=report,
    )  # fmt: skip
    return Trained(
        model,
        "Convolutions over a log-mel spectrogram that spell the words zero to nine, trained with the CTC loss.",
        ["audio/fsdd", "audio/noise_esc10"],
        {"steps": steps, "clips a step": 16, "seconds a clip": 1.8, "sample rate": RATE},
        test,
        f"Trained on five men. The sixth, {TEST_SPEAKER}, is the test: his 500 recordings, joined five at a time "
        "and decoded greedily. It has no dictionary, so it can misspell, and it spells any other speech as digits.",
    )


def _trigger_clips(
    triggers: list[Word], speech: list[Audio], confusing: list[Audio], rng: np.random.Generator
) -> Iterator[TrainingClip]:
    """Triggers among other speech, and among near misses cut from the triggers themselves."""
    noises = _noises(detector.RATE)
    commands = corpora.archive("speech_commands/speech_commands_mini.tar").values()
    short = [corpora.through_opus(trim(clip)).samples for clip in commands]

    def word() -> Word:
        phrase, _, x = pick(triggers, rng)
        kind, cut = rng.random(), round(len(x) * rng.uniform(0.3, 0.55))
        if rng.random() < 0.45:
            return phrase, True, faster(x, rng.uniform(0.84, 1.2))
        if kind < 0.45:
            x = stretch_of(pick(speech, rng), rng.uniform(0.3, 1.5), rng).samples
        elif kind < 0.65:
            x = pick(short, rng)
        else:  # the same voices and microphones, saying something else
            other = pick([y for text, _, y in triggers if text != phrase], rng)
            joined = np.concatenate([x[:cut], other[len(other) // 2 :]])
            x = pick([x[:cut], x[-cut:], x[::-1].copy(), joined], rng)
        return "other", False, faster(x, rng.uniform(0.84, 1.2))

    while True:
        if rng.random() < (0.45 if confusing else 0.25):  # unbroken speech
            source = confusing if confusing and rng.random() < 0.6 else speech
            x = faster(stretch_of(pick(source, rng), 3.6, rng).samples, rng.uniform(0.85, 1.2))
            words, pause = iter([("speech", False, x[: 3 * detector.RATE - 1])]), (0.0, 0.0)
        else:
            words, pause = (word() for _ in itertools.count()), (0.0, pick([0.1, 0.5, 1.2], rng))
        background = stretch_of(pick(noises, rng), 3, rng)
        yield lay_over(background, words, rng, decibels=rng.uniform(5, 45), pause=pause)


def _confusing(model: detector.Detector, speech: list[Audio]) -> Iterator[Audio]:
    """Stretches of speech, slowed or sped up, on which the detector comes near to firing."""
    for clip, speed in itertools.product(speech, (0.88, 1.14)):
        audio = Audio(faster(clip.samples, speed), clip.rate)
        for near in model.spot(audio).at(0.05).detections:
            yield Audio(faster(audio.between(near.end - 2, near.end + 1.8).samples, 1 / speed), clip.rate)


def trigger(report: Report, steps: tuple[int, int] = (1200, 1400)) -> Trained:
    rng, triggers, held_out = np.random.default_rng(0), list[Word](), {}
    for phrase in PHRASES:
        clips = list(corpora.wakewords(phrase).values())
        held_out[phrase] = clips[::4]
        kept = (trim(clip) for i, clip in enumerate(clips) if i % 4)
        triggers += [(phrase, True, corpora.through_opus(clip).samples) for clip in kept]
    speech, confusing = list(corpora.folder("librispeech_train_clean").values()), list[Audio]()
    made, seconds = _trigger_clips(triggers, speech, confusing, rng), np.arange(0, 3, detector.HOP)

    def batch() -> tuple[Tensor, Tensor]:
        clips = list(itertools.islice(made, 16))
        features = np.stack([varied_features(clip.audio, rng) for clip in clips])
        return torch.tensor(features), torch.tensor(np.stack([labels(c, PHRASES, seconds) for c in clips]))

    def loss(batch: tuple[Tensor, Tensor]) -> Tensor:
        features, y = batch
        # Where a word ends is known only roughly, so frames just beside the label do not count.
        beside = F.max_pool1d(y.transpose(1, 2), 9, 1, 4).transpose(1, 2) - y
        return F.binary_cross_entropy_with_logits(model(features), y, 1 - beside)

    def test(model: detector.Detector) -> dict[str, float]:
        def missed(opus: bool) -> float:
            clips = [(p, corpora.through_opus(c) if opus else c) for p in PHRASES for c in held_out[p]]
            return 100 * sum(not model.spot(c).only([p]).detections for p, c in clips) / len(clips)

        speech = corpora.folder("librispeech_test_other").values()
        return {
            "Missed, of 100 unseen recordings (%)": missed(opus=False),
            "Missed, of the same after Opus (%)": missed(opus=True),
            "False alarms in 7 minutes of unseen speech": sum(len(model.spot(c).detections) for c in speech),
        }

    with seeded(0):
        model = detector.Detector(PHRASES)
    for stage, rate in enumerate((4e-3, 2.5e-3)):  # the second dwells on the first one's mistakes
        if stage:
            confusing.extend(_confusing(model, speech))
        fit(
            model, (batch() for _ in itertools.count()), loss, steps=steps[stage], learning_rate=rate,
            weight_decay=0.05, bfloat16=True, checkpoint=models.checkpoint("trigger"),
            report=part(report, stage / 2, (stage + 1) / 2),
        )  # fmt: skip
    return Trained(
        model,
        "Convolutions and a GRU over a log-mel spectrogram. Every 40 ms it gives the probability that "
        "“alexa”, “computer”, “jarvis” or “smart mirror” has just been said.",
        ["audio/wakewords", "audio/librispeech_train_clean", "audio/speech_commands", "audio/noise_esc10"],
        {"steps": sum(steps), "clips a step": 16, "seconds a clip": 3, "threshold": detector.THRESHOLD},
        test,
        "Every fourth recording is held out; the set names no speakers, so a voice may be on both sides. All "
        "training speech, triggers included, went through Opus at 24 kbit/s, so the codec tells nothing. "
        "False alarms are for all four phrases together, on LibriSpeech "
        "test-other. It never looks for the end of a word, so “Alexander” can fire “alexa”."
        " The recipe was revised knowing earlier versions' test scores, so these are optimistic.",
    )

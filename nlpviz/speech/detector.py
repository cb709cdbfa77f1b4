"""The classic trigger word detector: convolutions and a GRU give a probability in each frame."""

from collections.abc import Sequence

import numpy as np
import scipy.ndimage
import torch
from torch import Tensor, nn

from nlpviz.core.progress import Report, ignore
from nlpviz.nn.training import StoredModule
from nlpviz.speech import examples
from nlpviz.speech.audio import resample
from nlpviz.speech.detections import Spotting, peaks
from nlpviz.speech.front_end import FrontEnd, log_mel, outputs
from nlpviz.speech.traces import Audio, DetectorGates, Floats, Span, TrainingExample
from nlpviz.speech.training_clips import LABEL_SECONDS, labels

RATE, HOP = 16_000, 0.04
SMOOTHING = 9  # frames in the running mean
THRESHOLD, WEAK = 0.75, 0.85
WORD_SECONDS = 0.8  # it fires once a word has ended, and cannot say when the word began
AFTER = 0.6  # seconds of silence that it hears after a clip, or it could not fire for the last word


class Detector(StoredModule):
    kind = "trigger-detector"

    def __init__(self, phrases: Sequence[str], units: int = 128) -> None:
        super().__init__(phrases=list(phrases), units=units)
        self.phrases = tuple(phrases)
        self.front = FrontEnd(units, stride=4)
        self.context = nn.Sequential(
            nn.Conv1d(units, units, 5, padding=2, bias=False), nn.BatchNorm1d(units), nn.ReLU()
        )
        self.gru = nn.GRU(units, units, batch_first=True)
        self.output = nn.Linear(units, len(phrases))

    def states(self, features: Tensor) -> tuple[Tensor, Tensor]:
        """The GRU's inputs x_t and states h_t, each (batch, time / 4, unit)."""
        x = self.front(features)
        x = (x + self.context(x.transpose(1, 2)).transpose(1, 2)).float()
        with torch.autocast("cpu", enabled=False):
            return x, self.gru(x)[0]

    def forward(self, features: Tensor) -> Tensor:
        """The logit of ŷ_t, "this phrase has just ended", as (batch, time / 4, phrase)."""
        return self.output(self.states(features)[1]).float()

    def probabilities(self, audio: Audio, report: Report = ignore, after: float = 0.0) -> Floats:
        """ŷ as (phrase, time)."""
        logits = outputs(self, audio, rate=RATE, hop=HOP, context=4, after=after, report=report)
        return logits.sigmoid().numpy().T

    def spot(self, audio: Audio, report: Report = ignore) -> Spotting:
        """The score is a running mean of ŷ: a real trigger holds it up, and a chance likeness does not."""
        scores = scipy.ndimage.uniform_filter1d(self.probabilities(audio, report, AFTER), SMOOTHING, axis=1)
        frames, found = np.arange(scores.shape[1]), []
        for phrase, score in zip(self.phrases, scores, strict=True):
            for t in peaks(score, frames - round(WORD_SECONDS / HOP), floor=0.02):
                end = max(t * HOP - LABEL_SECONDS / 2, HOP)  # the peak is in the middle of the label
                end = min(end, audio.duration)
                found.append(Span(phrase, max(0.0, end - WORD_SECONDS), end, float(score[t])))
        candidates = tuple(sorted(found, key=lambda span: span.end))
        return Spotting(
            self.phrases, scores, frames * HOP, candidates, THRESHOLD, "probability", (0, 1), audio, WEAK
        )

    def training_example(self, phrase: str, *, decibels: float = 20, seed: int = 1) -> TrainingExample:
        """A clip like those that it learnt from, of synthetic words that stand `decibels` above noise."""
        clip = examples.training_clip(phrase, decibels, seed)
        y_hat = self.probabilities(clip.audio)[self.phrases.index(phrase)]
        seconds = np.linspace(0, clip.audio.duration, len(y_hat), endpoint=False)
        return TrainingExample(clip, seconds, labels(clip, [phrase], seconds)[:, 0], y_hat)

    @torch.inference_mode()
    def gates(self, audio: Audio, phrase: str, second: float) -> DetectorGates:
        """The gates round a moment. nn.GRU hides them, but they follow from its states."""
        start = max(0, round((second - 4) / HOP)) * HOP
        samples = resample(audio.between(start, second + 3), RATE).samples
        if second + 3 > audio.duration:
            samples = np.pad(samples, (0, round(AFTER * RATE)))
        x, h = (s[0] for s in self.states(torch.from_numpy(log_mel(samples, RATE))[None]))
        previous = torch.cat([torch.zeros_like(h[:1]), h[:-1]])
        W, U, b, c = self.gru.parameters()
        x_r, x_z, x_h = (x @ W.T + b).chunk(3, -1)
        h_r, h_z, h_h = (previous @ U.T + c).chunk(3, -1)
        r = (x_r + h_r).sigmoid()
        z = 1 - (x_z + h_z).sigmoid()  # PyTorch's z is the share kept; ours is the share renewed
        seconds = start + np.arange(len(h)) * HOP
        near, k = (seconds > second - 1.6) & (seconds < second + 0.6), self.phrases.index(phrase)
        update, reset, candidate, hidden = (a.numpy()[near] for a in (z, r, (x_h + r * h_h).tanh(), h))
        readout, bias = self.output.weight[k].detach().numpy(), float(self.output.bias[k])
        return DetectorGates(update, reset, candidate, hidden, readout, bias, seconds[near], phrase, audio)

"""A small CTC model that spells spoken digits."""

from torch import Tensor, nn

from nlpviz.core.progress import Report, ignore
from nlpviz.nn.training import StoredModule
from nlpviz.speech.front_end import FrontEnd, outputs
from nlpviz.speech.posteriors import Posteriors
from nlpviz.speech.traces import Audio
from nlpviz.textbook.ctc import BLANK

DIGITS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
SYMBOLS = (BLANK, " ", *sorted(set("".join(DIGITS))))
RATE, HOP = 8000, 0.02


class DigitRecogniser(StoredModule):
    kind = "speech-ctc"

    def __init__(self, units: int = 128) -> None:
        super().__init__(units=units)
        self.front = FrontEnd(units, stride=2)
        self.blocks = nn.ModuleList(  # together they see 0.4 s each way: a whole word
            nn.Sequential(
                nn.Conv2d(units, units, (1, 5), padding=(0, 2 * gap), dilation=gap, bias=False),
                nn.BatchNorm2d(units),
                nn.ReLU(),
            )
            for gap in (1, 2, 3, 4)
        )
        self.output = nn.Linear(units, len(SYMBOLS))

    def forward(self, features: Tensor) -> Tensor:
        """(batch, time, band) -> ln y_t(k) as (batch, time / 2, symbol)"""
        h = self.front(features)[:, None].permute(0, 3, 1, 2)  # (batch, unit, 1, time)
        for block in self.blocks:
            h = h + block(h)
        return self.output(h[:, :, 0].transpose(1, 2)).float().log_softmax(-1)

    def listen(
        self, audio: Audio, report: Report = ignore, *, start: float = 0.0, end: float | None = None
    ) -> Posteriors:
        """Letter probabilities every 20 ms, from `start` to `end` seconds."""
        log_y = outputs(self, audio.between(start, end), rate=RATE, hop=HOP, context=2.5, report=report)
        return Posteriors(log_y.numpy(), SYMBOLS, HOP, start, audio)

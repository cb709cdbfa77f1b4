"""What the LSTM translator and the Transformer share: subwords in, beam search, text out."""

from collections.abc import Sequence
from typing import ClassVar

import torch
from torch import Tensor

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.nn.batched_search import NextTokenOfMany, beam_search_many
from nlpviz.nn.batches import by_length
from nlpviz.nn.pairs import Numbered
from nlpviz.nn.training import StoredModule
from nlpviz.text.subwords import END, PAD, START, UNKNOWN, Subwords
from nlpviz.textbook.search import LogProbabilities, NextToken, Prefix

ROWS = 320  # prefixes in one call of the network
NEVER_WRITTEN = torch.tensor([PAD, START, UNKNOWN])


def log_probabilities(logits: Tensor) -> Tensor:
    """The softmax over the pieces that can be written."""
    return logits.index_fill(-1, NEVER_WRITTEN, -torch.inf).log_softmax(-1)


def _reporting(next_token: NextTokenOfMany, report: Report, progress: Progress) -> NextTokenOfMany:
    """A batch of long sentences takes seconds, so it reports at every piece."""

    def reporting(inputs: Sequence[int], prefixes: Sequence[Prefix]) -> LogProbabilities:
        report(progress)
        return next_token(inputs, prefixes)

    return reporting


class Seq2Seq(StoredModule):
    source: Subwords
    target: Subwords
    length_penalty: ClassVar[float]  # α, unless a call gives another

    def next_token_of_many(self, sources: Numbered) -> NextTokenOfMany:
        """p(y_t | y_<t, x) for several numbered source sentences x."""
        raise NotImplementedError

    def output_limit(self, source: Sequence[int]) -> int:
        raise NotImplementedError

    def next_token(self, source: Sequence[int]) -> NextToken:
        of_many = self.next_token_of_many([source])
        return lambda prefixes: of_many([0] * len(prefixes), prefixes)

    def translate(
        self,
        texts: Sequence[str],
        beam: int = 5,
        *,
        length_penalty: float | None = None,
        report: Report = ignore,
    ) -> list[str]:
        """One translation for each text, a long one a sentence at a time. An empty text stays empty."""
        if isinstance(texts, str):
            raise InputError("translate takes a list of texts: put a single text in brackets.")
        parts: list[list[tuple[int, ...]]] = []
        for start in range(0, len(texts), ROWS):
            report(Progress(0, "Splitting into pieces"))
            parts += map(self.source.sentences, self.source.encode(texts[start : start + ROWS]))
        sentences = list(dict.fromkeys(sentence for part in parts for sentence in part))
        written = dict(zip(sentences, self.write(sentences, beam, length_penalty, report), strict=True))
        return [" ".join(written[sentence] for sentence in part) for part in parts]

    def write(
        self, sources: Numbered, beam: int, length_penalty: float | None = None, report: Report = ignore
    ) -> list[str]:
        """The best output that beam search finds for each source. Those of like length share a batch."""
        if beam < 1:
            raise InputError(f"The beam must be at least 1 wide, and it is {beam}.")
        batches = by_length([len(source) for source in sources], rows=max(ROWS // beam, 1))
        outputs = [""] * len(sources)
        for done, batch in enumerate(batches):
            report(progress := Progress(done / len(batches), "Translating"))
            found = beam_search_many(
                _reporting(self.next_token_of_many([sources[i] for i in batch]), report, progress),
                end=END,
                max_lengths=[self.output_limit(sources[i]) for i in batch],
                width=beam,
                length_penalty=self.length_penalty if length_penalty is None else length_penalty,
            )
            for i, best in zip(batch, found, strict=True):
                outputs[i] = self.target.decode(best.tokens)
        return outputs

"""A translator: the network, its two sets of subwords, and beam search over them."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from nlpviz.decoding.beam import NextTokenOfMany, beam_search_many
from nlpviz.decoding.traces import LogProbabilities, NextToken, Prefix
from nlpviz.errors import InputError
from nlpviz.progress import Progress, Report, ignore
from nlpviz.training import StoredModule
from nlpviz.translation.architecture import Architecture
from nlpviz.translation.batches import Numbered, padded
from nlpviz.translation.network import Encoded, EncoderDecoder
from nlpviz.translation.subwords import END, PAD, START, UNKNOWN, Subwords

LENGTH_PENALTY = 0.7
ROWS = 320  # prefixes in one call of the network


def output_limit(source: Sequence[int]) -> int:
    return 2 * len(source) + 10


def log_probabilities(logits: Tensor) -> Tensor:
    """The softmax over the pieces that can be written."""
    return logits.index_fill(-1, torch.tensor([PAD, START, UNKNOWN]), -torch.inf).log_softmax(-1)


class Translator(StoredModule):
    kind = "translator"

    def __init__(self, architecture: dict[str, Any], source: str, target: str) -> None:
        super().__init__(architecture=architecture, source=source, target=target)
        self.architecture = Architecture(**architecture)
        self.source, self.target = Subwords(source), Subwords(target)
        self.network = EncoderDecoder(self.architecture, len(self.source), len(self.target))

    def translate(
        self,
        texts: Sequence[str],
        beam: int = 5,
        *,
        length_penalty: float = LENGTH_PENALTY,
        report: Report = ignore,
    ) -> list[str]:
        """One translation for each text. An empty text stays empty."""
        if isinstance(texts, str):
            raise InputError("translate takes a list of texts: put a single text in brackets.")
        if beam < 1:
            raise InputError(f"The beam must be at least 1 wide, and it is {beam}.")
        parts = [self.source.sentences(ids) for ids in self.source.encode(texts)]
        waiting = sorted({sentence for part in parts for sentence in part}, key=len)
        written, size = {}, max(ROWS // beam, 1)
        for start in range(0, len(waiting), size):
            report(Progress(start / len(waiting), "Translating"))
            sources = waiting[start : start + size]
            searches = beam_search_many(
                self.next_token_of_many(sources),
                end=END,
                max_lengths=[output_limit(source) for source in sources],
                width=beam,
                length_penalty=length_penalty,
            )
            for source, search in zip(sources, searches, strict=True):
                written[source] = self.target.decode(search.best.tokens)
        return [" ".join(written[sentence] for sentence in part) for part in parts]

    def next_token(self, source: Sequence[int]) -> NextToken:
        """p(y_t | y_<t, x) for one numbered source sentence x."""
        of_many = self.next_token_of_many([source])
        return lambda prefixes: of_many([0] * len(prefixes), prefixes)

    @torch.inference_mode()
    def next_token_of_many(self, sources: Numbered) -> NextTokenOfMany:
        encoded = self.network.encode(padded(sources))
        first = self.network.first_memory(encoded)
        memories: dict[tuple[int, Prefix], Tensor] = {}  # the decoder's, after reading a prefix

        @torch.inference_mode()
        def next_token(inputs: Sequence[int], prefixes: Sequence[Prefix]) -> LogProbabilities:
            asked = list(zip(inputs, prefixes, strict=True))
            memory = torch.stack([memories[i, y[:-1]] if y else first[i] for i, y in asked])
            previous = torch.tensor([[y[-1] if y else START] for y in prefixes])
            rows = torch.tensor(inputs)
            step = self.network.decode(previous, memory, Encoded(*(x[rows] for x in encoded)))
            memories.update(zip(asked, step.memory, strict=True))
            return log_probabilities(step.logits[:, 0]).numpy()

        return next_token

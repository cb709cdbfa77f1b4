"""The LSTM translator: its network with its two sets of subwords, a piece at a time."""

import re
from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor

from nlpviz.nn.batched_search import NextTokenOfMany
from nlpviz.nn.pairs import Numbered, padded
from nlpviz.nn.seq2seq import Seq2Seq, log_probabilities
from nlpviz.text.subwords import LONGEST, START, Subwords
from nlpviz.textbook.search import LogProbabilities, Prefix
from nlpviz.translation.network import Architecture, Encoded, EncoderDecoder

SPARE = 10


class Translator(Seq2Seq):
    kind = "translator"
    length_penalty = 0.7

    def __init__(self, architecture: dict[str, Any], source: str, target: str, spare: int = SPARE) -> None:
        """An output may have twice as many pieces as its source, and `spare` more."""
        super().__init__(architecture=architecture, source=source, target=target, spare=int(spare))
        self.architecture = Architecture(**architecture)
        self.source, self.target = Subwords(source), Subwords(target)
        self.network = EncoderDecoder(self.architecture, len(self.source), len(self.target))

    def stored_name(self, name: str) -> str:
        """Files list the encoder's layers once for each direction, and call `summary_input` “reminder”."""
        name = name.replace("summary_input", "reminder")
        name = re.sub(r"encoder\.(\d+)\.forwards", r"onwards.\1", name)
        return re.sub(r"encoder\.(\d+)\.backwards", r"backwards.\1", name)

    def output_limit(self, source: Sequence[int]) -> int:
        return 2 * len(source) + min(max(int(self.settings["spare"]), SPARE), LONGEST + SPARE)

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
            step = self.network.decode(previous, memory, Encoded(*(x.index_select(0, rows) for x in encoded)))
            memories.update(zip(asked, step.memory, strict=True))
            return log_probabilities(step.logits[:, 0]).numpy()

        return next_token

"""Train a tiny Transformer in seconds, with and without positional encoding."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from nlpviz.errors import InputError
from nlpviz.progress import Progress, Report, ignore
from nlpviz.training import fit, seeded
from nlpviz.transformer.network import Transformer
from nlpviz.translation.batches import batch_of, batches
from nlpviz.translation.subwords import PAD, train_subwords
from nlpviz.translation.tatoeba import Pair

MIN_PAIRS, MAX_CHARACTERS, HELD_OUT = 20, 100, 200


@dataclass(frozen=True)
class Contender:
    name: str
    model: Transformer
    held_out: tuple[Pair, ...]
    outputs: tuple[str, ...]  # the model's answer to each held-out source

    @property
    def exact(self) -> float:
        """The share of held-out pairs that it gets wholly right."""
        return float(
            np.mean(
                [output == target for output, (_, target) in zip(self.outputs, self.held_out, strict=True)]
            )
        )


def train_tiny(
    pairs: Sequence[Pair], *, positions: bool = True, steps: int = 400, seed: int = 0, report: Report = ignore
) -> Contender:
    """A character-level Transformer for (source, target) pairs, tested on pairs that it did not see."""
    pairs = list(dict(pairs).items())
    if len(pairs) < MIN_PAIRS:
        raise InputError(
            f"Training needs at least {MIN_PAIRS} different sources, and there are {len(pairs)}."
        )
    if (longest := max(len(text) for pair in pairs for text in pair)) > MAX_CHARACTERS:
        raise InputError(
            f"One text has {longest:,} characters, and the tiny model's limit is {MAX_CHARACTERS}."
        )
    random = np.random.default_rng(seed)
    pairs, cut = [pairs[i] for i in random.permutation(len(pairs))], min(HELD_OUT, len(pairs) // 10)
    (test_sources, test_targets), (sources, targets) = (
        zip(*pairs[:cut], strict=True),
        zip(*pairs[cut:], strict=True),
    )
    source, target = train_subwords(sources, 0), train_subwords(targets, 0)
    with seeded(seed):
        model = Transformer(
            source.json, target.json, width=48, heads=4, hidden=96, layers=1, positions=positions
        )
    for embedding in (model.source_embedding, model.target_embedding):
        embedding.weight.data *= 0.3  # so that positions are not drowned out in the first steps
    test = batch_of(source.encode(test_sources), target.encode(test_targets))
    name = "with positions" if positions else "without positions"

    def accuracy() -> dict[str, float]:
        right = model(test.source, test.previous).argmax(-1) == test.target
        return {name: right[test.target != PAD].float().mean().item()}

    def report_accuracy(progress: Progress) -> None:
        report(replace(progress, curves={k: v for k, v in progress.curves.items() if k == name}))

    history = fit(
        model,
        batches(source.encode(sources), target.encode(targets), tokens=400, random=random),
        model.loss,
        steps=steps,
        learning_rate=2e-2,
        optimiser="muon",
        evaluate=accuracy,
        evaluations=20,
        report=report_accuracy,
    )
    if history.diverged:
        raise InputError(history.diverged)
    return Contender(name, model, tuple(pairs[:cut]), tuple(model.translate(test_sources, beam=1)))

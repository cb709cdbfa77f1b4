"""Train a tiny Transformer in seconds, with and without positional encoding."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore, part
from nlpviz.io.tatoeba import Pair
from nlpviz.nn.pairs import batch_of, batches
from nlpviz.nn.training import fit, seeded
from nlpviz.text.subwords import PAD, train_subwords
from nlpviz.transformer.network import Transformer
from nlpviz.transformer.traces import PositionComparison, TinyRun

MIN_PAIRS, MAX_CHARACTERS, HELD_OUT = 20, 100, 200
FEW_TESTED = 20
MOST_PAIRS = 50_000  # about as many as the longest training reads
TINY = {"width": 48, "heads": 4, "hidden": 96, "layers": 1}


def compare_positions(
    pairs: Sequence[Pair], *, steps: int = 400, seed: int = 0, report: Report = ignore
) -> PositionComparison:
    """Two character-level Transformers with the same start and batches, tested on pairs that neither saw."""
    pairs, notes = _usable(pairs, np.random.default_rng(seed))
    cut = min(HELD_OUT, len(pairs) // 10)
    if cut < FEW_TESTED:
        notes += (f"Only {cut} pairs are kept unseen for the test, so its scores are weak evidence.",)
    runs = (
        _train(pairs[cut:], pairs[:cut], positions, steps, seed, part(report, start, start + 0.5))
        for positions, start in ((True, 0.0), (False, 0.5))
    )
    return PositionComparison(tuple(pairs[:cut]), tuple(runs), notes)


def _usable(pairs: Sequence[Pair], random: np.random.Generator) -> tuple[list[Pair], tuple[str, ...]]:
    """Short pairs with different sources, shuffled; and notes of what is left out."""
    notes = []
    if len(pairs) > MOST_PAIRS:
        notes.append(f"Training draws on {MOST_PAIRS:,} of the {len(pairs):,} pairs, chosen at random.")
        pairs = [pairs[i] for i in random.choice(len(pairs), MOST_PAIRS, replace=False)]
    short = [pair for pair in pairs if max(map(len, pair)) <= MAX_CHARACTERS]
    if long := len(pairs) - len(short):
        notes.append(f"Pairs left out for a text of over {MAX_CHARACTERS} characters: {long:,}.")
    distinct = list(dict(short).items())
    if repeats := len(short) - len(distinct):
        notes.append(f"Pairs left out because their source comes again: {repeats:,}.")
    if len(distinct) < MIN_PAIRS:
        raise InputError(
            f"Training needs at least {MIN_PAIRS} different sources, and has {len(distinct)}. {' '.join(notes)}".strip()
        )
    return [distinct[i] for i in random.permutation(len(distinct))], tuple(notes)


def _train(
    pairs: list[Pair], held_out: list[Pair], positions: bool, steps: int, seed: int, report: Report
) -> TinyRun:
    (sources, targets), (test_sources, test_targets) = zip(*pairs, strict=True), zip(*held_out, strict=True)
    source, target = train_subwords(sources, 0), train_subwords(targets, 0)
    numbered = source.encode(sources), target.encode(targets)
    longest = max(map(len, numbered[1]))
    with seeded(seed):
        model = Transformer(source.json, target.json, **TINY, positions=positions, longest=longest)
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
        batches(*numbered, tokens=400, random=np.random.default_rng(seed)),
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
    outputs = tuple(model.write(source.encode(test_sources), beam=1))
    # Compared as the model reads them: it has one kind of space and of apostrophe.
    right = tuple(map(list.__eq__, target.encode(outputs), target.encode(test_targets)))
    return TinyRun(name, model, np.array(history.curves[name], np.float32), outputs, right)

"""A small translator, trained while the user watches."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from nlpviz.errors import InputError
from nlpviz.plotting import Plotted
from nlpviz.progress import Progress, Report, ignore
from nlpviz.translation.architecture import Architecture
from nlpviz.translation.batches import batch_of
from nlpviz.translation.stepping import trace_translation
from nlpviz.translation.subwords import LONGEST, PAD
from nlpviz.translation.tasks import TASKS, task_pairs
from nlpviz.translation.tatoeba import Pair
from nlpviz.translation.traces import Translation
from nlpviz.translation.train import loss, numbered, subwords_of, teach, untrained
from nlpviz.translation.translator import Translator

FEWEST_PAIRS = 10
MOST_PAIRS = 50_000  # a short run sees no more than this
SUBWORDS = 1500
TOKENS = 400  # target pieces in a batch


@dataclass(frozen=True)
class Practice(Plotted):
    """A trained model, and how it does on pairs that it never saw."""

    model: Translator
    held_out: list[Pair]
    outputs: list[str]
    example: Translation  # led through one held-out pair
    curves: dict[str, list[tuple[int, float]]]
    note: str

    @property
    def accuracy(self) -> float:
        """The share of held-out outputs that are right in every character."""
        return sum(y == out for (_, y), out in zip(self.held_out, self.outputs, strict=True)) / len(
            self.outputs
        )


def train_translator(
    pairs: str | Sequence[Pair], *, steps: int = 600, seed: int = 0, report: Report = ignore, **switches: Any
) -> Practice:
    """Train on a task of TASKS, or on (source, target) pairs. `switches` are the fields of `Architecture`.

    Each report's snapshot is the model's attention as it is led through one held-out pair.
    """
    design = Architecture(**switches)
    if isinstance(pairs, str):
        if pairs not in TASKS:
            raise InputError(f"The task must be one of {', '.join(TASKS)}, or a list of pairs.")
        pairs = task_pairs(pairs, 12_000, seed=seed)
    report(Progress(0, "Learning the subwords"))
    chosen = random.Random(seed).sample(pairs, min(len(pairs), MOST_PAIRS))
    # Codes, dates and single words go a character at a time, and sentences in subwords.
    in_words = sum(len(y.split()) for _, y in chosen) >= 2 * len(chosen) > 0
    size = SUBWORDS if in_words else 0
    model = untrained(design, *subwords_of(chosen or [("", "")], (size, size)), seed)
    lengths = [max(len(x), len(y)) for x, y in zip(*numbered(model, chosen or [("", "")]), strict=True)]
    training, held_out = _split([pair for pair, n in zip(chosen, lengths, strict=False) if n <= LONGEST])

    check = batch_of(*numbered(model, held_out))
    example = min(held_out, key=lambda pair: abs(len(pair[0]) - (35 if in_words else 14)))

    def evaluate() -> dict[str, float]:
        right = model.network(check.source, check.previous).logits.argmax(-1) == check.target
        accuracy = right[check.target != PAD].float().mean().item()
        return {"held-out loss": loss(model, check).item(), "held-out accuracy": accuracy}

    def snapshot() -> Translation:
        return trace_translation(example[0], model, force={0: example[1]})

    history = teach(
        model,
        training,
        tokens=TOKENS,
        seed=seed,
        steps=steps,
        learning_rate=1e-2,
        optimiser="muon",
        evaluate=evaluate,
        snapshot=snapshot,
        evaluations=25,
        report=report,
    )
    if history.diverged:
        raise InputError(history.diverged)
    unit = "subwords" if in_words else "characters"
    note = f"Trained on {len(training):,} of the {len(pairs):,} pairs, as {unit}, with {design.describe()}."
    return Practice(
        model, held_out, model.translate([x for x, _ in held_out], beam=1), snapshot(), history.curves, note
    )


def _split(pairs: list[Pair]) -> tuple[list[Pair], list[Pair]]:
    """A tenth of the distinct sources, and at most 100, are held out."""
    targets = dict(pairs)
    if len(targets) < FEWEST_PAIRS:
        raise InputError(
            f"Training needs {FEWEST_PAIRS} different pairs of at most {LONGEST} pieces a side, "
            f"and there are {len(targets)}."
        )
    held_out = dict(list(targets.items())[: min(len(targets) // 10, 100)])
    return [pair for pair in pairs if pair[0] not in held_out], list(held_out.items())

"""A small translator, trained while the user watches."""

import random
from collections.abc import Sequence
from typing import Any

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io.tatoeba import Pair
from nlpviz.nn.pairs import batch_of
from nlpviz.text.subwords import LONGEST, PAD
from nlpviz.translation.network import Architecture
from nlpviz.translation.steps import trace_translation
from nlpviz.translation.tasks import task_pairs
from nlpviz.translation.teacher_forcing import loss, numbered, subwords_of, teach, untrained
from nlpviz.translation.traces import TrainedTranslator, Translation, Untrained
from nlpviz.translation.translator import Translator

FEWEST_PAIRS = 10
MOST_PAIRS = 50_000  # a short run sees no more than this
MOST_CHARACTERS = 8 * LONGEST  # a side; a longer one would have too many pieces
SUBWORDS = 1500
TOKENS = 400  # target pieces in a batch


def train_translator(
    pairs: str | Sequence[Pair], *, steps: int = 800, seed: int = 0, report: Report = ignore, **switches: Any
) -> TrainedTranslator:
    """Train on the task "dates" or "reverse", or on (source, target) pairs.

    `switches` are the fields of `Architecture`.
    Each report's snapshot is the model's attention as it is made to write one held-out pair's target.
    """
    report(Progress(0, "Learning the subwords"))
    pairs = _pairs(pairs, 12_000)
    model, training, held_out, in_words = _prepare(pairs, MOST_PAIRS, Architecture(**switches), seed)
    check = batch_of(*numbered(model, held_out))

    def evaluate() -> dict[str, float]:
        right = model.network(check.source, check.previous).logits.argmax(-1) == check.target
        accuracy = right[check.target != PAD].float().mean().item()
        return {"held-out loss": loss(model, check).item(), "held-out accuracy": accuracy}

    def snapshot() -> Translation:
        return _teacher_forced(model, held_out, in_words)

    history = teach(
        model,
        training,
        tokens=TOKENS,
        seed=seed,
        steps=steps,
        learning_rate=1e-2 if in_words else min(1e-2, 4 / steps),  # slow enough to watch
        optimiser="muon",
        evaluate=evaluate,
        snapshot=snapshot,
        evaluations=25,
        report=report,
    )
    if history.diverged:
        raise InputError(history.diverged)
    unit = "subwords" if in_words else "characters"
    note = f"Trained on {len(training):,} of the {len(pairs):,} pairs, as {unit}, with {model.architecture.describe()}."
    outputs = model.write(numbered(model, held_out)[0], beam=1)
    return TrainedTranslator(model, held_out, outputs, snapshot(), history.curves, note)


def untrained_translator(pairs: str | Sequence[Pair], **switches: Any) -> Untrained:
    """A few of the pairs that `train_translator` would learn, and a new model's attention on one."""
    some = _pairs(pairs, 300)
    model, _, held_out, in_words = _prepare(some, 300, Architecture(**switches), seed=0)
    spacing = 1 if isinstance(pairs, str) else max(len(some) // 8, 1)  # a file may be sorted by length
    return Untrained(list(some[::spacing][:8]), _teacher_forced(model, held_out, in_words))


def _pairs(pairs: str | Sequence[Pair], count: int) -> Sequence[Pair]:
    if not pairs:
        raise InputError("There are no pairs to train on.")
    return task_pairs(pairs, count) if isinstance(pairs, str) else pairs


def _prepare(
    pairs: Sequence[Pair], most: int, design: Architecture, seed: int
) -> tuple[Translator, list[Pair], list[Pair], bool]:
    """A new model, the pairs to train on and to hold out, and whether its pieces are subwords."""
    chosen = random.Random(seed).sample(pairs, min(len(pairs), most))
    chosen = [pair for pair in chosen if max(map(len, pair)) <= MOST_CHARACTERS]
    _split(chosen)  # it refuses too few pairs, before any subwords are learnt
    # Codes, dates and single words go a character at a time, and sentences in subwords.
    in_words = sum(len(y.split()) for _, y in chosen) >= 2 * len(chosen)
    size = SUBWORDS if in_words else 0
    model = untrained(design, *subwords_of(chosen, (size, size)), seed)
    lengths = [max(len(x), len(y)) for x, y in zip(*numbered(model, chosen), strict=True)]
    return model, *_split([pair for pair, n in zip(chosen, lengths, strict=True) if n <= LONGEST]), in_words


def _teacher_forced(model: Translator, pairs: list[Pair], in_words: bool) -> Translation:
    """The model made to write the right target, for a pair of a size that draws well."""
    source, target = min(pairs, key=lambda pair: abs(len(pair[0]) - (35 if in_words else 14)))
    return trace_translation(source, model, force={0: target}, stop=True)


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

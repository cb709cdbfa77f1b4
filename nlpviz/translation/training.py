"""A small translator, trained while the user watches."""

import random
import unicodedata
from bisect import bisect
from collections.abc import Sequence
from itertools import accumulate
from statistics import fmean
from typing import Any, NamedTuple

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore, part
from nlpviz.io.tatoeba import Pair
from nlpviz.nn.pairs import batch_of
from nlpviz.text.subwords import LONGEST, PAD, Subwords, train_subwords
from nlpviz.translation.network import Architecture
from nlpviz.translation.steps import trace_translation
from nlpviz.translation.tasks import task_pairs
from nlpviz.translation.teacher_forcing import loss, numbered, teach, untrained
from nlpviz.translation.traces import TrainedTranslator, Translation, Untrained
from nlpviz.translation.translator import SPARE, Translator

FEWEST_PAIRS = 10
MOST_PAIRS = 50_000  # a short run sees no more than this
MOST_CHARACTERS = 8 * LONGEST  # a side; a longer one would have too many pieces
SUBWORDS = 1500
SAMPLE = 300_000  # characters that subwords are learnt from
TOKENS = 400  # target pieces in a batch


class Prepared(NamedTuple):
    model: Translator  # a new one
    training: list[Pair]
    held_out: list[Pair]
    answers: list[tuple[str, ...]]  # every target that the pairs give for each held-out source
    in_words: tuple[bool, bool]  # whether the sources, and the targets, go in subwords and not in characters
    too_long: int  # pairs that were left out


def train_translator(
    pairs: str | Sequence[Pair], *, steps: int = 800, seed: int = 0, report: Report = ignore, **switches: Any
) -> TrainedTranslator:
    """Train on the task "dates" or "reverse", or on (source, target) pairs.

    `switches` are the fields of `Architecture`.
    Each report's snapshot is the model's attention as it is made to write one held-out pair's target.
    """
    report(Progress(0, "Learning the subwords"))
    pairs = _pairs(pairs, 12_000)
    prepared = _prepare(pairs, MOST_PAIRS, Architecture(**switches), seed, report)
    model, training, held_out, answers, (in_words, _), _ = prepared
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
    outputs = model.write(numbered(model, held_out)[0], 1, report=part(report, 1, 1))
    note = _summary(prepared, len(pairs))
    return TrainedTranslator(model, held_out, outputs, snapshot(), history.curves, note, answers)


def _summary(prepared: Prepared, given: int) -> str:
    units = " to ".join(dict.fromkeys("subwords" if each else "characters" for each in prepared.in_words))
    design = prepared.model.architecture.describe()
    summary = f"Trained on {len(prepared.training):,} of the {given:,} pairs, as {units}, with {design}."
    if prepared.too_long:
        summary += f" Left out for having over {LONGEST} pieces a side: {prepared.too_long:,}."
    return summary


def untrained_translator(pairs: str | Sequence[Pair], **switches: Any) -> Untrained:
    """A few of the pairs that `train_translator` would learn, and a new model's attention on one."""
    some = _pairs(pairs, 300)
    model, _, held_out, _, (in_words, _), _ = _prepare(some, 300, Architecture(**switches), seed=0)
    spacing = 1 if isinstance(pairs, str) else max(len(some) // 8, 1)  # a file may be sorted by length
    return Untrained(list(some[::spacing][:8]), _teacher_forced(model, held_out, in_words))


def _pairs(pairs: str | Sequence[Pair], count: int) -> Sequence[Pair]:
    if not pairs:
        raise InputError("There are no pairs to train on.")
    return task_pairs(pairs, count) if isinstance(pairs, str) else pairs


def _prepare(
    pairs: Sequence[Pair], most: int, design: Architecture, seed: int, report: Report = ignore
) -> Prepared:
    drawn = random.Random(seed).sample(pairs, min(len(pairs), most))
    chosen = [pair for pair in drawn if max(map(len, pair)) <= MOST_CHARACTERS]
    learnable, _ = _split(chosen)  # it refuses too few pairs, before any subwords are learnt
    # Codes, dates and single words go a character at a time, and sentences in subwords.
    words_x, words_y = (fmean(len(pair[side].split()) for pair in chosen[:2000]) for side in (0, 1))
    in_words = words_y >= 2 or words_x >= 4, words_y >= 2
    sides = []
    for side in (0, 1):
        report(Progress(0, "Learning the subwords"))
        texts, every = [pair[side] for pair in learnable], [pair[side] for pair in chosen]
        sides.append(_subwords(texts, every, SUBWORDS if in_words[side] else 0))
    model = untrained(design, sides[0], sides[1], seed)

    lengths = [(len(x), len(y)) for x, y in zip(*numbered(model, chosen, report), strict=True)]
    fitting = {pair: n for pair, n in zip(chosen, lengths, strict=True) if max(n) <= LONGEST}
    kept = [pair for pair in chosen if pair in fitting]
    training, held_out = _split(kept)
    # "834" is "achthundertvierunddreißig", so an output needs room to grow as much as the targets do.
    model.settings["spare"] = max(SPARE, *(fitting[pair][1] - 2 * fitting[pair][0] + 2 for pair in training))
    targets: dict[str, list[str]] = {x: [] for x, _ in held_out}
    for x, y in kept:
        if x in targets:
            targets[x].append(y)
    # As the model would spell them: with plain spaces and apostrophes.
    answers = [tuple(map(model.target.decode, model.target.encode(each))) for each in targets.values()]
    return Prepared(model, training, held_out, answers, in_words, len(drawn) - len(kept))


def _subwords(texts: list[str], every: list[str], size: int) -> Subwords:
    """Merges from the first of `texts`, and the characters of `every` text, so that all can be spelled."""
    enough = bisect(list(accumulate(map(len, texts))), SAMPLE)
    alphabet = "".join(sorted(set(unicodedata.normalize("NFKC", "".join(every)))))
    return train_subwords([*texts[:enough], alphabet], size)


def _teacher_forced(model: Translator, pairs: list[Pair], in_words: bool) -> Translation:
    """The model made to write the right target, for a pair of a size that draws well."""
    source, target = min(pairs, key=lambda pair: abs(len(pair[0]) - (35 if in_words else 12)))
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

"""The bundled translators, and the comparison of the classic improvements."""

import random
import time
from dataclasses import asdict, replace
from typing import Any

import numpy as np
import sacrebleu

from nlpviz.core.progress import Report, part
from nlpviz.io.models import checkpoint
from nlpviz.io.store import Trained
from nlpviz.io.tatoeba import Pair, read_tatoeba
from nlpviz.nn.pairs import batch_of
from nlpviz.translation.network import Architecture
from nlpviz.translation.teacher_forcing import loss, numbered, subwords_of, teach, untrained
from nlpviz.translation.traces import Ablations, Variant
from nlpviz.translation.translator import Translator

SCHEDULE: dict[str, Any] = {
    "optimiser": "muon",
    "learning_rate": 5e-3,
    "weight_decay": 0.05,
    "bfloat16": True,
}
SCORING = (
    f"Scores are sacreBLEU's defaults, with beam 5 and length penalty {Translator.length_penalty} unless named, "
    "against one reference. No English sentence of the held-out splits is in the training split."
)
# Each model keeps the changes above it.
CHANGES = {
    "Shared weights": {"shared": True},
    "Separate weights": {"shared": False},
    "Summary at every step": {"summary": True},
    "Reversed source": {"reverse": True},
    "Two layers": {"depth": 2},
    "Bidirectional encoder": {"bidirectional": True},
    "General attention": {"attention": "dot"},
    "Additive attention": {"attention": "additive"},
}
LENGTHS = (1, 5, 7, 9, 11, 14)  # where each group of source lengths starts, in words


def bleu(outputs: list[str], pairs: list[Pair]) -> float:
    return float(sacrebleu.corpus_bleu(outputs, [[english for _, english in pairs]]).score) if pairs else 0.0


def _bundled(name: str, design: Architecture, steps: int, what: str, report: Report) -> Trained:
    data, sizes, tokens = read_tatoeba(), (5000, 3500), 2000
    model = untrained(design, *subwords_of(data.train, sizes))
    dev = batch_of(*numbered(model, data.dev[::4]))
    teach(
        model,
        data.train,
        tokens=tokens,
        steps=steps,
        evaluate=lambda: {"dev loss": loss(model, dev).item()},
        checkpoint=checkpoint(name),
        report=report,
        **SCHEDULE,
    )

    def test(translator: Translator) -> dict[str, float]:
        french = [source for source, _ in data.test]
        return {
            "Test BLEU": bleu(translator.translate(french), data.test),
            "Test BLEU, greedy": bleu(translator.translate(french, beam=1), data.test),
        }

    return Trained(
        model,
        f"French to English: an LSTM encoder-decoder on subwords, {what} ({design.describe()}).",
        ["tatoeba"],
        {**asdict(design), "subwords": sizes, "steps": steps, "batch pieces": tokens, **SCHEDULE},
        test,
        f"{SCORING} The test split has {len(data.test):,} sentences. Tatoeba's sentences are short "
        "and everyday, so the model does far worse on news, names and long sentences.",
    )


def translator(report: Report) -> Trained:
    design = Architecture(depth=2, bidirectional=True, attention="dot", units=256)
    return _bundled("translator", design, 3500, "which looks back at the source", report)


def translator_plain(report: Report) -> Trained:
    design = Architecture(summary=True, bidirectional=True, units=192)
    what = "which sees the source through one vector"
    return _bundled("translator-plain", design, 2800, what, report)


def translator_ablations(report: Report) -> Trained:
    data, size, sizes, steps, tokens = read_tatoeba(), 60_000, (3000, 2000), 1200, 800
    size = min(size, len(data.train))
    pairs, held_out = random.Random(0).sample(data.train, size), data.dev + data.test
    subwords = subwords_of(pairs, sizes)
    french = [source for source, _ in held_out]
    group = np.digitize([len(source.split()) for source in french], LENGTHS[1:])
    members = [np.flatnonzero(group == g) for g in range(len(LENGTHS))]
    design, variants = Architecture(units=96), []
    for n, (name, change) in enumerate(CHANGES.items()):
        design = replace(design, **change)  # type: ignore[arg-type]
        model, start = untrained(design, *subwords), time.process_time()
        stage = part(report, n / len(CHANGES), (n + 1) / len(CHANGES), name)
        schedule = {**SCHEDULE, "learning_rate": 1e-2}
        teach(model, pairs, tokens=tokens, steps=steps, report=stage, **schedule)
        seconds = time.process_time() - start
        outputs = model.translate(french)
        by_length = [bleu([outputs[i] for i in m], [held_out[i] for i in m]) for m in members]
        weights = sum(p.numel() for p in model.parameters())
        variants.append(Variant(name, bleu(outputs, held_out), tuple(by_length), weights, seconds))

    return Trained(
        Ablations(tuple(variants), LENGTHS, tuple(len(m) for m in members)),
        "Eight small French-English models, each adding one classic improvement to the one before. "
        "Only their scores are kept.",
        ["tatoeba"],
        {"pairs": size, "subwords": sizes, "units": 96, "steps": steps, "batch pieces": tokens} | schedule,
        lambda ablations: {f"BLEU, {v.name.lower()}": v.bleu for v in ablations.variants},
        f"Every model sees the same {steps} batches, which took {min(v.seconds for v in variants):.0f}"
        f" to {max(v.seconds for v in variants):.0f} seconds of one core. That is far from converged, "
        "and each is one seed, so gaps of about a point mean little. "
        f"They are scored on the {len(held_out):,} sentences of the dev and test splits. {SCORING}",
    )

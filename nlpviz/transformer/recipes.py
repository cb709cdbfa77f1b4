"""How the bundled Transformer is trained."""

import numpy as np
import sacrebleu

from nlpviz.core.progress import Report
from nlpviz.io.models import checkpoint
from nlpviz.io.store import Trained
from nlpviz.io.tatoeba import read_tatoeba
from nlpviz.nn.pairs import batch_of, batches
from nlpviz.nn.training import fit, seeded
from nlpviz.text.subwords import train_subwords
from nlpviz.transformer.network import Transformer

STEPS, TOKENS, LEARNING_RATE, WEIGHT_DECAY, SMOOTHING = 1800, 2400, 4e-3, 0.05, 0.1


def transformer(report: Report) -> Trained:
    split = read_tatoeba()
    french, english = zip(*split.train, strict=True)
    source, target = train_subwords(french, 5000), train_subwords(english, 3600)
    with seeded(0):
        model = Transformer(source.json, target.json, width=192, heads=6, hidden=512, layers=3)
    dev_french, dev_english = zip(*split.dev[::4], strict=True)
    dev = batch_of(source.encode(dev_french), target.encode(dev_english))
    numbered = source.encode(french), target.encode(english)
    fit(
        model,
        batches(*numbered, tokens=TOKENS, random=np.random.default_rng(0)),
        lambda batch: model.loss(batch, SMOOTHING),
        steps=STEPS,
        learning_rate=LEARNING_RATE,
        optimiser="muon",
        weight_decay=WEIGHT_DECAY,
        bfloat16=True,
        evaluate=lambda: {"dev loss": model.loss(dev).item()},
        checkpoint=checkpoint("transformer"),
        report=report,
    )

    def test(model: Transformer) -> dict[str, float]:
        texts, references = zip(*split.test, strict=True)
        return {
            f"Test BLEU, {name}": sacrebleu.corpus_bleu(model.translate(texts, beam), [references]).score
            for name, beam in (("beam of 5", 5), ("greedy", 1))
        }

    return Trained(
        model,
        "A French-to-English Transformer: 3 encoder and 3 decoder layers of width 192, each with 6 heads, "
        "sinusoidal positions, and layer norm before each sublayer.",
        data=["tatoeba"],
        settings={
            "steps": STEPS,
            "target pieces a batch": TOKENS,
            "optimiser": "Muon",
            "learning rate": LEARNING_RATE,
            "weight decay": WEIGHT_DECAY,
            "label smoothing": SMOOTHING,
        },
        test=test,
        notes=f"BLEU is sacreBLEU's default, on {len(split.test):,} held-out sentences with one "
        "reference each. Tatoeba's sentences are short and plain, so long or technical text comes out badly.",
    )

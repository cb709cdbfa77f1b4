"""The bundled word models, trained on WikiText-2 with one vocabulary."""

from collections.abc import Iterator
from functools import cache
from typing import Any

import numpy as np
import torch
from torch import Tensor

from nlpviz.core.progress import Report
from nlpviz.io import catalogue, models
from nlpviz.io.reader import read_text
from nlpviz.io.store import Trained
from nlpviz.language.clustering import context_vectors, word_classes
from nlpviz.language.network import State, WordModel
from nlpviz.language.ngrams import count_ngrams
from nlpviz.nn.training import fit, seeded
from nlpviz.text.tokenisers import wikitext_words
from nlpviz.text.vocabulary import Ids, Vocabulary

WORDS, CLASSES, DIM, WINDOW = 10_000, 64, 192, 500
BATCH, TIME = 64, 48  # gradients flow back through TIME words
PIECES = 32  # and the state carries on through PIECES batches before it is wiped
NOTES = (
    "The text is lower-cased and all but the 10,000 commonest words become <unk>, so these "
    "perplexities are not comparable with published ones on the full 33,278 words."
)


@cache
def wikitext(part: str) -> str:
    return read_text(catalogue.fetch(f"wikitext-2/{part}.txt.gz"))


def _untrained(cell: str, dropout: float) -> WordModel:
    """A model whose words are numbered class by class, and start near the words that act alike."""
    words = wikitext_words(wikitext("train"))
    vocabulary = Vocabulary.of(words, WORDS)
    ids = vocabulary.encode(words)
    vectors = context_vectors(ids, WORDS, DIM)
    classes = word_classes(vectors, np.bincount(ids), CLASSES)
    order = classes.argsort(kind="stable")
    with seeded(0):
        ordered = [vocabulary.words[i] for i in order]
        model = WordModel(ordered, np.bincount(classes).tolist(), cell, DIM, dropout=dropout)
    centred = vectors - vectors.mean(0)
    model.embedding.weight.data = torch.from_numpy(3 * centred[order])
    counts = np.bincount(ids)  # with these biases the model starts as the unigram model
    model.softmax.bias.data = torch.tensor(np.log(counts[order] / 100)).float()
    model.softmax.to_class.bias.data = torch.tensor(np.bincount(classes, counts) / len(ids)).log().float()
    return model


def _batches(ids: Ids, random: np.random.Generator) -> Iterator[tuple[Tensor, bool]]:
    """(batch, TIME + 1) words, and whether they start new passages."""
    length, waiting = TIME * PIECES, list[int]()
    while True:
        while len(waiting) < BATCH:  # an epoch: the text cut at new places, and shuffled
            cuts = np.arange(random.integers(length), len(ids) - length, length)
            waiting += random.permutation(cuts).tolist()
        starts, waiting = np.array(waiting[:BATCH]), waiting[BATCH:]
        for t in range(0, length, TIME):
            yield torch.from_numpy(ids[starts[:, None] + t + np.arange(TIME + 1)]), t == 0


def _train(name: str, model: WordModel, description: str, steps: int, rate: float, report: Report) -> Trained:
    ids = model.vocabulary.encode(wikitext_words(wikitext("train")))
    state, generator = model.blank(BATCH), torch.Generator().manual_seed(1)

    def loss(batch: tuple[Tensor, bool]) -> Tensor:
        nonlocal state
        words, fresh = batch
        result = model(words[:, :-1], model.blank(BATCH) if fresh else state, generator)
        state = State(*(field.detach() for field in result.state))
        return -model.score(result, words[:, 1:]).mean()

    def test(loaded: WordModel) -> dict[str, float]:
        counts = count_ngrams(wikitext("train"), 5, vocabulary=loaded.vocabulary)
        return {
            "Validation perplexity": loaded.perplexity(wikitext("valid")),
            "Test perplexity": loaded.perplexity(wikitext("test")),
            "Test perplexity of a Kneser-Ney five-gram": counts.perplexity(wikitext("test")),
        }

    fit(
        model,
        _batches(ids, np.random.default_rng(steps)),
        loss,
        steps=steps,
        learning_rate=rate,
        optimiser="muon",
        weight_decay=0.07,
        bfloat16=True,
        evaluate=lambda: {"validation perplexity": model.perplexity(wikitext("valid")[:100_000])},
        evaluations=5,
        checkpoint=models.checkpoint(name),
        report=report,
    )
    settings = {
        "epochs": round(steps * BATCH * TIME / len(ids), 1),
        "batch": f"{BATCH} × {TIME} words",
        "optimiser": "Muon and AdamW",
        "learning rate": rate,
        "weight decay": 0.07,
        "dropout": model.dropout,
    }
    return Trained(model, description, ["wikitext-2"], settings, test, NOTES)


_SHAPE = f"256 units, tied {DIM}-dimensional word vectors and a softmax over {CLASSES} word classes"


def lstm(report: Report, steps: int = 4800) -> Trained:
    description = f"A word-level LSTM language model with {_SHAPE}."
    return _train("lm", _untrained("lstm", 0.15), description, steps, 1e-2, report)


def vanilla(report: Report, steps: int = 4800) -> Trained:
    description = f"A word-level tanh RNN language model with {_SHAPE}."
    return _train("lm-rnn", _untrained("rnn", 0.05), description, steps, 6e-3, report)


def pointer(report: Report, steps: int = 2000) -> Trained:
    start: WordModel = models.load("lm")
    settings: dict[str, Any] = start.settings | {"window": WINDOW}
    with seeded(0):
        model = WordModel(**settings)
    model.load_state_dict(start.state_dict(), strict=False)
    description = (
        f"The LSTM language model with a pointer sentinel over the last {WINDOW} words. It starts "
        "from the trained LSTM, so its epochs and training time come on top of that model's."
    )
    return _train("lm-pointer", model, description, steps, 3e-3, report)

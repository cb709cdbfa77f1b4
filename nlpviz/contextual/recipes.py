"""The bundled ELMo, trained on Wikipedia and probed on the English Web Treebank."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import count

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import cross_entropy, embedding

import nlpviz
from nlpviz.contextual.characters import spell
from nlpviz.contextual.elmo import END, START, UNKNOWN, Elmo
from nlpviz.contextual.probe import Sentences, elmo_features, static_features, train_probe
from nlpviz.core.progress import Report
from nlpviz.io import catalogue, models, wikipedia
from nlpviz.io.store import Trained
from nlpviz.nn.batches import by_length, shuffled_by_length
from nlpviz.nn.training import fit, seeded
from nlpviz.text.tokenisers import elmo_sentences, elmo_words

VOCABULARY, STEPS, BATCH_WORDS, RATE = 10_000, 2200, 3072, 0.007
SHORTEST, LONGEST = 4, 45


def sentences(folder: str, words: int) -> Iterator[list[str]]:
    """Whole sentences of a usual length, up to so many words. Titles and headings have no full stop."""
    for paragraph in wikipedia.paragraphs(folder):
        for sentence in map(elmo_words, elmo_sentences(paragraph)):
            if SHORTEST <= len(sentence) <= LONGEST and sentence[-1] in '.?!"':
                yield sentence
                if (words := words - len(sentence)) <= 0:
                    return


def batches(corpus: list[list[int]]) -> Iterator[Tensor]:
    """Sentences of one length as (time, batch), shuffled anew for each pass."""
    lengths, random = [len(s) - 2 for s in corpus], np.random.default_rng(0)
    for rows in shuffled_by_length(lengths, tokens=BATCH_WORDS, random=random, padding=False):
        yield torch.tensor([corpus[i] for i in rows]).T


def elmo(report: Report) -> Trained:
    numbers: dict[str, int] = defaultdict(count().__next__)  # of every distinct string, with its case
    text = sentences("enwiki-2015/AA", STEPS * BATCH_WORDS)
    corpus = [[numbers[word] for word in (START, *sentence, END)] for sentence in text]
    spellings = list(numbers)
    counts = torch.tensor([word for s in corpus for word in s[1:-1]]).bincount()
    lower: Counter[str] = Counter()
    for spelling, n in zip(spellings, counts.tolist(), strict=True):
        lower[spelling.lower()] += n
    with seeded(0):
        model = Elmo(words=[UNKNOWN, *(word for word, _ in lower.most_common(VOCABULARY - 1))])
    letters, rows = spell(spellings), model.ids(spellings)
    p = rows.bincount(counts.double()).clamp(min=1) / counts.sum()
    log_q = (1 - (1 - p) ** BATCH_WORDS).log().float()  # the chance that a batch holds the word
    model.bias.data = p.log().float()

    def loss(batch: Tensor) -> Tensor:
        distinct, where = batch.unique(return_inverse=True)
        x = embedding(where, model.characters(letters[distinct]))
        # A sampled softmax (Jean and others, 2015): each word competes with the batch's words alone.
        candidates, target = rows[batch[1:-1]].unique(return_inverse=True)
        logits = model.contexts(*model(x)) @ model.softmax(candidates).T + (model.bias - log_q)[candidates]
        return cross_entropy(logits.flatten(0, 2), target.flatten().repeat(2))

    fit(
        model,
        batches(corpus),
        loss,
        steps=STEPS,
        learning_rate=RATE,
        optimiser="muon",
        weight_decay=0.02,
        bfloat16=True,
        checkpoint=models.checkpoint("elmo"),
        report=report,
    )
    return Trained(
        model,
        "A small ELMo: character convolutions, then two LSTM layers of 192 units in each direction, "
        f"trained as language models on {STEPS * BATCH_WORDS / 1e6:.0f} million words.",
        ["enwiki-2015", "ud-english-ewt"],
        {"steps": STEPS, "words a batch": BATCH_WORDS, "optimiser": "muon", "learning rate": RATE},
        lambda stored: perplexities(stored, list(sentences("enwiki-2015/AB", 50_000))) | probes(stored),
        f"Perplexity is over {VOCABULARY:,} lower-case words, one of which stands for all others, on 50,000 "
        "words of articles that it never saw. Each probe is one linear layer, trained on EWT's training part "
        "and scored on its test part. The static vectors are the bundled skip-gram's; they lack some "
        "tokens, so the probes are also scored on only those that they hold.",
    )


@torch.no_grad()
def perplexities(model: Elmo, test: Sentences) -> dict[str, float]:
    total = torch.zeros(2)
    for numbers in by_length([len(words) for words in test], tokens=600, padding=False):
        batch = [test[n] for n in numbers]
        log_p = model.log_probabilities(model.contexts(*model.read(batch)))
        target = torch.stack([model.ids(words) for words in batch], 1).expand(2, -1, -1)
        total += log_p.gather(-1, target[..., None]).sum((1, 2, 3))
    forward, backward = (-total / sum(map(len, test))).exp().tolist()
    return {"forward perplexity": forward, "backward perplexity": backward}


def probes(model: Elmo) -> dict[str, float]:
    files = [f"ud-english-ewt/en_ewt-ud-{part}.conllu.gz" for part in ("train", "test")]
    parts = [nlpviz.read_treebank(catalogue.fetch(file)) for file in files]
    names = sorted({tag for part in parts for tree in part for tag in tree.tags})
    tags = [torch.tensor([names.index(tag) for tree in part for tag in tree.tags]) for part in parts]
    words = [[tree.words for tree in part] for part in parts]
    static = [static_features(models.load("vectors"), part) for part in words]
    h = [elmo_features(model, part) for part in words]
    known = static[1][:, 0].any(-1)
    features = {"static vectors": static} | {f"layer {j}": [x[:, j : j + 1] for x in h] for j in range(3)}
    scores = {}
    for name, (train, test) in (features | {"learnt mix": h}).items():
        probe = train_probe(train, tags[0])
        right = (probe(test).argmax(-1) == tags[1]).float()
        scores[f"part-of-speech accuracy, {name}"] = right.mean().item()
        scores[f"on the static vocabulary, {name}"] = right[known].mean().item()
    return scores

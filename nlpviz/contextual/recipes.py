"""The bundled ELMo, trained on Wikipedia and tested on word senses and the English Web Treebank."""

from collections.abc import Iterator

import torch

import nlpviz
from nlpviz.contextual import training
from nlpviz.contextual.elmo import Elmo
from nlpviz.contextual.probe import Sentences, elmo_features, static_features, train_probe
from nlpviz.contextual.sense_scores import sense_scores
from nlpviz.core.progress import Report
from nlpviz.io import catalogue, models, wikipedia
from nlpviz.io.store import Trained
from nlpviz.nn.batches import by_length
from nlpviz.text.tokenisers import elmo_sentences, elmo_words

WORDS, SPELLING_STEPS, STEPS = 16_000_000, 2500, (600, 10_000, 3000)
SHORTEST, LONGEST = 4, 45


def sentences(folder: str, words: int) -> Iterator[list[str]]:
    """Whole sentences of a usual length, up to so many words. Titles and headings have no full stop."""
    for paragraph in wikipedia.paragraphs(folder):
        for sentence in map(elmo_words, elmo_sentences(paragraph)):
            if SHORTEST <= len(sentence) <= LONGEST and sentence[-1] in '.?!"':
                yield sentence
                if (words := words - len(sentence)) <= 0:
                    return


def elmo(report: Report) -> Trained:
    corpus = training.Corpus(sentences("enwiki-2015/AA", WORDS), models.load("vectors"))
    model = training.untrained(corpus)
    training.learn_spellings(model, corpus, SPELLING_STEPS, report)
    training.learn_language(model, corpus, STEPS, report, models.checkpoint("elmo"))
    return Trained(
        model,
        "A small ELMo: character convolutions, then two LSTM layers of 192 units in each direction, "
        f"trained as two language models on {corpus.counts.sum() / 1e6:.1f} million words. Unlike the paper's, "
        "its convolutions and its softmax start from the bundled skip-gram vectors. Layer 2 starts as a "
        "fading sum of its input, and has a penalty on the size and the change of its output. It and the "
        "convolutions are held still for most of the training.",
        ["enwiki-2015", "ud-english-ewt"],
        {
            "steps on spellings alone": SPELLING_STEPS,
            "then steps with the convolutions held still": STEPS[0],
            "then with layer 2 held still too": STEPS[1],
            "then on every weight": STEPS[2],
            "words a batch": training.BATCH_WORDS,
            "optimiser": "muon",
            "learning rate": training.RATE,
            "learning rate on every weight": training.FINE_RATE,
            "penalty on layer 2's size": training.SIZE_PENALTY,
            "penalty on layer 2's change": training.CHANGE_PENALTY,
        },
        scores,
        "“Same sense” is how often the nearest of a word's other seven uses has its sense (chance is 0.43), "
        "in a model-labelled set of short sentences whose words were not used for tuning. "
        f"Perplexity is over {training.VOCABULARY:,} lower-case words, one of which stands for all others, "
        "on 50,000 words of articles that it never saw, though the skip-gram did. "
        "Each probe is one linear layer, trained on EWT's training part "
        "and scored on its test part. The static vectors are the bundled skip-gram's; they lack some "
        "tokens, so the probes are also scored on only those that they hold.",
    )


def scores(model: Elmo) -> dict[str, float]:
    unseen = list(sentences("enwiki-2015/AB", 50_000))
    return sense_scores(model) | perplexities(model, unseen) | probes(model)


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

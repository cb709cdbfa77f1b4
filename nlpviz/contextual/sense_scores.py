"""How well each of ELMo's layers tells two senses of a word apart."""

from collections import defaultdict

import numpy as np

from nlpviz.contextual.elmo import Elmo
from nlpviz.contextual.senses import elmo_layers, nearest_agrees
from nlpviz.contextual.traces import Use, cosines
from nlpviz.contextual.uses import typed_uses
from nlpviz.io.files import example


def labelled_sentences(part: str) -> dict[str, str]:
    """For each word, four model-labelled uses of each of two senses, with an empty line between the senses.

    The parts, "tuning" and "test", share no word.
    """
    senses: dict[str, dict[str, str]] = defaultdict(lambda: defaultdict(str))
    for line in example(f"contextual/sense-{part}.tsv").read_text(encoding="utf-8").splitlines()[1:]:
        word, sense, sentence = line.split("\t")
        senses[word][sense] += sentence + "\n"
    return {word: "\n".join(texts.values()).strip() for word, texts in senses.items()}


def labelled_uses(part: str) -> dict[str, list[Use]]:
    return {word: typed_uses(word, text)[0] for word, text in labelled_sentences(part).items()}


def sense_scores(model: Elmo, part: str = "test") -> dict[str, float]:
    """For each LSTM layer, how often a use's nearest neighbour has the same sense."""
    shares = []
    for uses in labelled_uses(part).values():
        h = np.stack([elmo_layers(model, use) for use in uses], 1)
        shares.append(nearest_agrees(cosines(h.astype(float)), np.array([use.group for use in uses])))
    return {f"same sense, layer {j}": float(np.mean(shares, 0)[j]) for j in (1, 2)}

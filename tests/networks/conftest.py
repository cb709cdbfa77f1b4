import numpy as np
import pytest

from nlpviz.networks.corpora import synthetic
from nlpviz.words.vectors import Vectors


@pytest.fixture(scope="session")
def split():
    return synthetic()


@pytest.fixture(scope="session")
def clustered(split):
    """Small vectors in which words with the same tag lie together."""
    text, random = split.train + split.held_out, np.random.default_rng(0)
    tag_of = {
        w.lower(): t
        for pair in zip(text.sentences, text.tags, strict=True)
        for w, t in zip(*pair, strict=True)
    }
    centres = {tag: random.normal(size=12) for tag in sorted(set(tag_of.values()))}
    matrix = np.array([centres[tag] + 0.3 * random.normal(size=12) for tag in tag_of.values()], np.float32)
    return Vectors(tuple(tag_of), matrix)

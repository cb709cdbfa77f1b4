"""More tagged text from the same labels, so that a tagger leans less on capitals and on names that it knows."""

import random
from collections import defaultdict

from nlpviz.networks.entities import entities, iob2
from nlpviz.networks.traces import Entity, Tagged


def in_lower_case(text: Tagged) -> Tagged:
    return Tagged(tuple(tuple(word.lower() for word in words) for words in text.sentences), text.tags)


def with_other_names(text: Tagged, donor: Tagged, seed: int = 0) -> Tagged:
    """The sentences that have entities, each entity swapped for one of its kind from the donor."""
    chance = random.Random(seed)
    found: dict[str, dict[tuple[str, ...], None]] = defaultdict(dict)
    for words, tags in zip(donor.sentences, donor.tags, strict=True):
        for start, end, kind in entities(tags):
            found[kind][words[start:end]] = None
    names = {kind: list(distinct) for kind, distinct in found.items()}

    sentences, new_tags = [], []
    for words, tags in zip(text.sentences, text.tags, strict=True):
        new: tuple[str, ...] = ()
        spans, done = [], 0
        for start, end, kind in entities(tags):
            new += words[done:start]
            name = chance.choice(names[kind])
            spans.append(Entity(len(new), len(new) + len(name), kind))
            new, done = new + name, end
        if spans:
            sentences.append(new + words[done:])
            new_tags.append(iob2(spans, len(sentences[-1])))
    return Tagged(tuple(sentences), tuple(new_tags))

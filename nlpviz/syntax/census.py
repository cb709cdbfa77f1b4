"""What a treebank says about arcs: how long they are, how many a word has, what they pass over."""

from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from nlpviz.syntax.traces import Census
from nlpviz.syntax.trees import BLANK, Tree


def census(trees: Sequence[Tree]) -> Census:
    # The treebank becomes one long row of words, in which each knows the distance from its head.
    words = np.array([word.lower() for tree in trees for word in tree.words], object)
    labels = np.array([label for tree in trees for label in tree.labels], object)
    tags = np.array([tag for tree in trees for tag in tree.tags or [BLANK] * len(tree)], object)
    distance = np.array([d - h if h else 0 for tree in trees for h, d, _ in tree.arcs], int)
    dependant = np.flatnonzero((distance != 0) & (labels != "punct"))
    head = dependant - distance[dependant]

    valency: dict[str, Counter[int]] = defaultdict(Counter)
    dependants = np.bincount(head, minlength=len(words)).tolist()
    for (tag, count), times in Counter(zip(tags, dependants, strict=True)).items():
        valency[tag][count] = times

    counts, between = Counter(tags), Counter[str]()
    left, right = np.minimum(head, dependant), np.maximum(head, dependant)
    for tag, _ in counts.most_common(50):
        so_far = np.cumsum(tags == tag)
        between[tag] = int(np.count_nonzero(so_far[right - 1] > so_far[left]))

    pairs = Counter(zip(words[head], labels[dependant], words[dependant], strict=True))
    return Census(
        sentences=len(trees),
        words=len(words),
        non_projective=sum(not tree.is_projective for tree in trees),
        distances=Counter(distance[dependant].tolist()),
        valency=dict(valency),
        between=between,
        tags=counts,
        pairs=Counter(dict(pairs.most_common(200))),
    )

from itertools import pairwise, product

import numpy as np
import pytest

from nlpviz.textbook.viterbi import viterbi


@pytest.mark.parametrize("words", [1, 2, 5])
def test_equals_trying_every_run(words):
    random = np.random.default_rng(words)
    s, start, transition = (random.normal(size=shape) for shape in ((words, 4), 4, (4, 4)))

    def total(run):
        return start[run[0]] + s[range(words), run].sum() + sum(transition[pair] for pair in pairwise(run))

    assert viterbi(s, start, transition) == list(max(product(range(4), repeat=words), key=total))


def test_it_mends_the_tags_in_the_view(open_page, monkeypatch):
    def tags():
        return (
            open_page(
                "window_classifier", {"text": "She joined the Bank of New York Mellon in San Luis Obispo."}
            )
            .figures["text"]
            .table["tag"]
        )

    searched = tags()
    monkeypatch.setattr(viterbi, "__code__", (lambda s, start, transition: s.argmax(1).tolist()).__code__)
    assert tags() != searched

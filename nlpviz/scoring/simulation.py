"""A synthetic test set: made-up news from a small grammar, and three "systems" that spoil it."""

import random
import re
import tomllib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from nlpviz.io.files import example
from nlpviz.scoring.testsets import ParallelTexts

SENTENCES = 500
# One system also has habits, as real ones do. They do no harm, but BLEU counts them as errors.
HABITS = {"per cent": "percent", "centre": "center", "according to": "said", "last week": "a week ago"}


def simulated_test_set(seed: int = 0) -> ParallelTexts:
    """Each system replaces about a fifth of the reference's words by common ones, in its own way."""
    chance = random.Random(seed)
    reference = [sentence.split() for sentence in _news(chance)]
    counts = Counter(word for words in reference for word in words)
    common = [word for word, _ in counts.most_common(40) if word.isalpha()]

    def spoil(words: list[str], rates: Iterable[float]) -> str:
        return " ".join(
            chance.choice(common) if chance.random() < p else w for w, p in zip(words, rates, strict=True)
        )

    systems = {
        "errs anywhere": [spoil(words, [0.2] * len(words)) for words in reference],
        "errs on rare words": [
            _with_habits(spoil(words, [0.65 if counts[w] < 6 else 0.07 for w in words]))
            for words in reference
        ],
        "errs late": [spoil(words, [0.022 * i for i in range(len(words))]) for words in reference],
    }
    return ParallelTexts(systems, {"reference": [" ".join(words) for words in reference]})


def _with_habits(text: str) -> str:
    return re.sub("|".join(HABITS), lambda found: HABITS[found[0]], text)


def _news(chance: random.Random) -> list[str]:
    rules = tomllib.loads(example("scoring/news-grammar.toml").read_text(encoding="utf-8"))
    sentences: dict[str, None] = {}  # each once, in order
    while len(sentences) < SENTENCES:
        text = _expand("sentence", rules, chance)
        sentences[text[0].upper() + text[1:]] = None
    return list(sentences)


def _expand(name: str, rules: Mapping[str, Sequence[str]], chance: random.Random) -> str:
    """One of a rule's choices, with each <name> in it expanded too. As in Zipf's law, later choices are rarer."""
    weights = [1 / (rank + 2) for rank in range(len(rules[name]))]
    choice = chance.choices(rules[name], weights)[0]
    return re.sub(r"<(\w+)>", lambda slot: _expand(slot[1], rules, chance), choice)

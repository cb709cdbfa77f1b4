"""Whether a text is in the only language that the bundled parsers know."""

import re

from nlpviz.io.models import load

COMMON = {"the", "of", "and", "to", "is", "that", "it", "was", "for", "with", "you", "this", "have", "not"}


def looks_english(text: str) -> bool:
    """Whether the English treebank has most of the words. A capital may mark a name, so it does not count."""
    words = {word for word in re.findall(r"[^\W\d_]{2,}", text) if word == word.lower()}
    new = [word for word in words if not load("parser").encoder.knows(word)]
    if 2 * len(new) <= len(words) or (len(new) == 1 and new[0].isascii()):
        return True
    tokens = text.lower().split()
    return 20 * sum(token in COMMON for token in tokens) >= len(tokens)

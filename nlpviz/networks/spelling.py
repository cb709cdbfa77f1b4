"""What a word's spelling gives away, for the many names that have no vector."""

import re
from zlib import crc32

# How many features each choice gives a word, and how many rows they are hashed into.
SPELLINGS = {"none": (0, 1), "capitals": (1, 256), "affixes": (10, 16_384)}
REPEATS = re.compile(r"(.)\1\1+")


def shape(word: str) -> str:
    """McCain is XxXxx, NASA is XX and 1999 is dd."""
    classes = "".join("X" if c.isupper() else "x" if c.isalpha() else "d" if c.isdigit() else c for c in word)
    return REPEATS.sub(r"\1\1", classes)[:6]


def spelling_rows(word: str, spelling: str) -> list[int]:
    """The rows of the spelling table that add up to this word's spelling vector."""
    count, rows = SPELLINGS[spelling]
    lower = word.lower()
    case = "XX" if word.isupper() else "Xx" if word[:1].isupper() else "xx" if word.islower() else "--"
    prefixes, suffixes = (lower[:2], lower[:3], lower[:4]), (lower[-2:], lower[-3:], lower[-4:])
    features = (case, shape(word), lower, *prefixes, *suffixes, word[:1])[:count]
    return [crc32(f"{k} {feature}".encode(errors="replace")) % rows for k, feature in enumerate(features)]

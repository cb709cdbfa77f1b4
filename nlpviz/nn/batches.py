"""Batches of sequences of like length, so that little work is spent on padding."""

from collections import defaultdict
from collections.abc import Iterator, Sequence, Sized


def equal_lengths(rows: Sequence[Sized], tokens: int) -> Iterator[list[int]]:
    """Row numbers in batches of one length and about `tokens` tokens, so that nothing is padded."""
    by_length = defaultdict(list)
    for i, row in enumerate(rows):
        by_length[len(row)].append(i)
    for length, members in by_length.items():
        batches = min(-(-len(members) * length // tokens), len(members))
        yield from (members[i::batches] for i in range(batches))

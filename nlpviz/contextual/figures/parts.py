"""A long input is drawn a part at a time."""

from collections.abc import Sequence

from nlpviz.core.errors import InputError


def part_of(items: Sequence[int], size: int, part: int) -> Sequence[int]:
    parts = -(-len(items) // size)
    if not 0 <= part < parts:
        raise InputError(f"There is no part {part}: they run from 0 to {parts - 1}.")
    return items[part * size : (part + 1) * size]

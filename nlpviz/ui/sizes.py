"""About how many bytes a result holds. Long containers are sampled, so that a million items take a millisecond."""

import sys
from collections.abc import Iterable
from itertools import islice
from types import FunctionType, ModuleType
from typing import Any

SAMPLE = 16  # items that are measured in a container
MOST_OBJECTS = 2000


def size_of(value: Any, *, apart_from: Iterable[Any] = ()) -> int:
    """`apart_from` are objects that are counted elsewhere, even if the value holds them."""
    seen = {id(each) for each in apart_from}

    def measure(item: Any, sample: int) -> float:
        if isinstance(item, str | int | float) and (size := sys.getsizeof(item)) < 1000:
            return size / max(sys.getrefcount(item) - 4, 1)  # a word that many lists share counts once in all
        if id(item) in seen or isinstance(item, type | ModuleType | FunctionType):
            return 0
        seen.add(id(item))
        if hasattr(type(item), "nbytes"):  # arrays of NumPy, torch and PyArrow
            return item.nbytes + 100
        if len(seen) > MOST_OBJECTS:
            return sys.getsizeof(item)
        if isinstance(item, dict):
            return sys.getsizeof(item) + items(item.keys(), sample) + items(item.values(), sample)
        if isinstance(item, list | tuple | set | frozenset) and not hasattr(item, "_fields"):
            return sys.getsizeof(item) + items(item, sample)
        return sys.getsizeof(item) + sum(measure(part, sample) for part in _attributes(item))

    def items(container: Any, sample: int) -> float:
        if len(container) <= sample:
            return sum(measure(item, sample) for item in container)
        is_indexed = isinstance(container, list | tuple)
        chosen = container[:: len(container) // sample] if is_indexed else list(islice(container, sample))
        return sum(measure(item, max(sample // 2, 2)) for item in chosen) * len(container) / len(chosen)

    return int(measure(value, SAMPLE))


def _attributes(item: Any) -> list[Any]:
    if isinstance(item, tuple):
        return list(item)
    slots = [getattr(item, name, None) for name in getattr(type(item), "__slots__", ())]
    return [*slots, *list(getattr(item, "__dict__", {}).values())]

"""Several files that are read with one set of keywords, although they may come from different programs."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Unpack

from nlpviz.core.errors import InputError
from nlpviz.io.files import Source
from nlpviz.io.reader import Reader, TableOptions


def readers(paths: Iterable[Source], **options: Unpack[TableOptions]) -> Iterator[Reader]:
    """A keyword is for the files that it fits, and the others keep their own guess. It must fit at least one."""
    paths = iter(paths)
    first = list(islice(paths, 2))
    fitted, misfits = set[str](), dict[str, str]()
    for path in chain(first, paths):
        yield (file := Reader(path, among_several=len(first) > 1, **options))
        fitted.update(file.summary.choices)
        misfits = file.misfits | misfits
    for argument, message in misfits.items():
        if argument not in fitted:
            raise InputError(message)


def collection(paths: Sequence[Source], **options: Unpack[TableOptions]) -> Iterator[Source]:
    """The files, with each text of a zip archive that holds only texts."""
    for path in paths:
        yield from Reader(path, among_several=len(paths) > 1, **options).texts()

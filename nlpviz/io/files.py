"""A user's file, on disk or uploaded; and writing a file whole."""

import os
import re
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.places import ASSETS


@dataclass(frozen=True)
class Upload:
    """A file held in memory. It is hashable, and cheap to hash again, so it can key a cache."""

    name: str
    data: bytes = field(repr=False)
    limit: int = field(default=limits.FILE_BYTES, repr=False)  # on its unpacked size


Source = str | Path | Upload


def name_of(source: Source) -> str:
    if not isinstance(source, str | os.PathLike | Upload):
        raise InputError(
            f"A file is given by its path, as a str or a Path, and not as {type(source).__name__}."
        )
    return source.name if isinstance(source, Upload) else Path(source).name


def suffix_of(source: Source) -> str:
    """The lower-case ending of the name, under that of any compression: `.tsv` for `Scores.TSV.gz`."""
    return Path(re.sub(r"\.(gz|bz2|xz|zip)$", "", name_of(source).lower())).suffix


def example(name: str) -> Path:
    """A file that comes with nlpviz, such as "syntax/examples.conllu"."""
    if not (path := ASSETS / "examples" / name).is_file():
        raise InputError(f"There is no example “{name}”: they are the files under {ASSETS / 'examples'}.")
    return path


@contextmanager
def replacing(path: str | Path) -> Iterator[Path]:
    """A path to write to, which becomes `path` only if the block ends well."""
    path = Path(path)
    partial = path.with_name(f"{path.name}.{uuid.uuid4().hex[:8]}.partial")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        yield partial
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)

"""Reading users' files, from disk or from an upload, and writing files whole."""

import gzip
import io
import math
import re
import uuid
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import BinaryIO

import charset_normalizer

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.places import ASSETS

EDITOR_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


@dataclass(frozen=True)
class Upload:
    """A file held in memory. It is hashable, and cheap to hash again, so it can key a cache."""

    name: str
    data: bytes = field(repr=False)
    limit: int = field(default=limits.FILE_BYTES, repr=False)  # on its unpacked size


Source = str | Path | Upload


def name_of(source: Source) -> str:
    return source.name if isinstance(source, Upload) else Path(source).name


def suffix_of(source: Source) -> str:
    """The lower-case ending of the name, under any `.gz`: `.tsv` for `Scores.TSV.gz`."""
    return Path(name_of(source).lower().removesuffix(".gz")).suffix


def open_binary(source: Source) -> BinaryIO:
    """The file's bytes as they are stored, for readers that stream."""
    if isinstance(source, Upload):
        return io.BytesIO(source.data)
    try:
        return Path(source).open("rb")
    except OSError as error:
        raise InputError(f"{source} cannot be read: {error.strerror}.") from error


def read_bytes(source: Source) -> bytes:
    """The file's content, unpacked if its name ends in `.gz`. Only uploads have a size limit."""
    name = name_of(source)
    with open_binary(source) as file:
        stream = gzip.GzipFile(fileobj=file) if name.lower().endswith(".gz") else file
        try:
            data = stream.read(source.limit + 1 if isinstance(source, Upload) else -1)
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{name} is cut short, or is not a gzip file.") from error
    if isinstance(source, Upload) and len(data) > source.limit:
        raise InputError(f"{name} holds more than the limit of {source.limit // 10**6} MB.")
    return data


def decode(data: bytes, name: str) -> str:
    """Bytes as text, in the encodings that editors save."""
    readings = charset_normalizer.from_bytes(
        data, cp_isolation=EDITOR_ENCODINGS, threshold=math.inf, preemptive_behaviour=False
    )
    # Bytes are valid Unicode by design, however odd the text. Nearly any bytes pass as Windows-1252.
    match = min(readings, key=lambda reading: reading.encoding == "cp1252", default=None)
    if match is None or (match.encoding == "cp1252" and match.chaos > 0.2) or "\0" in (text := str(match)):
        raise InputError(f"{name} is not a text file in UTF-8, UTF-16 or Windows-1252: save it as UTF-8.")
    return text


def read_text(path: Source) -> str:
    """The file's text, with every kind of line end as `\\n`."""
    text = decode(read_bytes(path), name_of(path))
    return re.sub(r"\r\n?", "\n", text) if "\r" in text else text


def read_segments(path: Source) -> list[str]:
    """One string a line, empty lines kept. As in sacreBLEU's command, only `\\n` ends a line."""
    text = decode(read_bytes(path), name_of(path))
    return [line.rstrip() for line in io.StringIO(text, newline="\n")]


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

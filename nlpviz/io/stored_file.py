"""A file as it is stored: unpacked by fsspec, and held to the limits of an upload."""

import io
import lzma
import re
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from pathlib import Path
from typing import BinaryIO
from zipfile import BadZipFile

import fsspec

from nlpviz.core.errors import InputError
from nlpviz.io.files import Source, Upload, suffix_of
from nlpviz.io.findings import Findings

HIDDEN = re.compile(r"(^|/)(\.|__MACOSX/)")  # what an operating system adds to an archive
UNPACKING_ERRORS = (OSError, EOFError, zlib.error, lzma.LZMAError, BadZipFile, RuntimeError)


@dataclass
class StoredFile(Findings):
    _: KW_ONLY
    member: str | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self.is_upload = isinstance(self.source, Upload)  # only uploads have limits
        self._limit = self.source.limit if isinstance(self.source, Upload) else None
        self._compression = fsspec.utils.infer_compression(self.name)

    @cached_property
    def suffix(self) -> str:
        """The lower-case ending of the unpacked file's name."""
        return suffix_of(self._member or self.name)

    def limit_to(self, size: int) -> None:
        """Lower the limit of an upload, for a kind of file that grows in memory."""
        self._limit = self._limit and min(self._limit, size)

    def start(self, size: int = 4096) -> bytes:
        with self._opened() as (stream, _):
            return stream.read(size)

    def texts(self) -> Iterator[Source]:
        """Each file of a zip archive that holds only `.txt` files, as a collection does; or else this one file."""
        is_picked = self.member in self._members or (self.member and not self.among_several)
        sizes = {} if is_picked else self._members
        if len(sizes) < 2 or any(suffix_of(name) != ".txt" for name in sizes):
            yield self.source
            return
        self.check_size(sum(sizes.values()))
        with self._stored() as stored:
            archive = fsspec.filesystem("zip", fo=stored)
            yield from (
                Upload(name, archive.cat_file(name), self._limit or size) for name, size in sizes.items()
            )

    def check_size(self, size: int) -> None:
        if self._limit is not None and size > self._limit:
            raise InputError(f"{self.name} holds more than the limit of {self._limit // 10**6} MB.")

    def check_count(self, count: int, limit: int, units: str) -> None:
        if self.is_upload and count > limit:
            raise InputError(f"{self.name} has more than the limit of {limit:,} {units}.")

    @cached_property
    def _members(self) -> dict[str, int]:
        """The files in a zip archive, each with its unpacked size."""
        if self._compression != "zip":
            return {}
        with self._stored() as stored:
            found = fsspec.filesystem("zip", fo=stored).find("", detail=True)
        sizes = {name: about["size"] for name, about in found.items() if not HIDDEN.search(name)}
        if not sizes:
            raise InputError(f"{self.name} is a zip archive with no files in it.")
        return sizes

    @cached_property
    def _member(self) -> str:
        if not (sizes := self._members):
            return ""
        only = next(iter(sizes)) if len(sizes) == 1 else None
        member = self.choose("member", list(sizes), self.member, only, f"holds {len(sizes):,} files")
        self.check_size(sizes[member])
        return member

    @contextmanager
    def _stored(self) -> Iterator[BinaryIO]:
        try:
            source = self.source
            stored = io.BytesIO(source.data) if isinstance(source, Upload) else Path(source).open("rb")  # noqa: SIM115
        except OSError as error:
            raise InputError(f"{source} cannot be read: {error.strerror}.") from error
        try:
            with stored:
                yield stored
        except UNPACKING_ERRORS as error:
            causes = "is cut short, has a password," if self._compression == "zip" else "is cut short,"
            raise InputError(
                f"{self.name} {causes} or is not the {self._compression or 'plain'} file that its name says."
            ) from error

    @contextmanager
    def _opened(self) -> Iterator[tuple[BinaryIO, BinaryIO]]:
        """The unpacked stream, and the stored one under it."""
        inside = {"filename": self._member} if self._member else {}
        with self._stored() as stored, ExitStack() as stack:
            unpack = fsspec.compression.compr[self._compression]
            yield stack.enter_context(unpack(stored, mode="rb", **inside)), stored

"""The one way in for users' files: unpacked, decoded, and with a record of all that was decided on the way."""

import codecs
import io
import lzma
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import KW_ONLY, dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, BinaryIO, Self, TypedDict, Unpack
from zipfile import BadZipFile

import fsspec

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.core.summary import Choice, Summary
from nlpviz.io import encodings, kinds
from nlpviz.io.files import Source, Upload, name_of, suffix_of

BLOCK = 1 << 20  # bytes read at a time
FIRST_ROWS = 4  # of a summary
MOST_LISTED = 1000  # of the parts that were left out
HIDDEN = re.compile(r"(^|/)(\.|__MACOSX/)")  # what an operating system adds to an archive
UNPACKING_ERRORS = (OSError, EOFError, zlib.error, lzma.LZMAError, BadZipFile, RuntimeError)


class FileOptions(TypedDict, total=False):
    """The keywords that every reader takes."""

    encoding: str | None
    member: str | None  # a file inside a zip archive
    report: Report


class TableOptions(FileOptions, total=False):
    """The keywords that every reader of tables takes."""

    sheet: str | int | None
    separator: str | None  # "" for a table of one column
    header: int | bool | None  # the number of its row, from 1; True for the table's first row; False for none


@dataclass
class Reader:
    """One file as it is read: `with Reader(path, **options) as file:`.

    At the end of the block its summary goes to `report`, after an InputError too, so that the page can offer
    the choices that were made on the way.
    """

    source: Source
    _: KW_ONLY
    encoding: str | None = None
    member: str | None = None
    sheet: str | int | None = None
    separator: str | None = None
    header: int | bool | None = None
    report: Report = ignore

    def __post_init__(self) -> None:
        self.name = name_of(self.source)
        self.summary = Summary(self.name)
        self.is_upload = isinstance(self.source, Upload)  # only uploads have limits
        self._limit = self.source.limit if isinstance(self.source, Upload) else None
        self._compression = fsspec.utils.infer_compression(self.name)
        self._is_utf8 = True  # so far
        self.unread_rows: dict[int, str] = {}  # of a table: each one's number, and what is wrong with it

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if error is None or isinstance(error, InputError):
            self.report(Progress(0 if error else 1, summary=self.summary))

    # What the file holds.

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

    def data(self) -> bytes:
        """The unpacked bytes."""
        if self._compression:
            return _joined(self._chunks())
        if isinstance(self.source, Upload):
            self.check_size(len(self.source.data))
        with self._stored() as stored:
            return stored.read()

    def utf8(self) -> bytes:
        """The text as UTF-8, with its own line ends, for libraries that parse bytes."""
        if not self._compression and all(self._is_utf8 for _ in self._decoded()):
            return self.data()
        return _joined(text.encode() for text in self._decoded())

    def blocks(self, *, any_line_end: bool = True) -> Iterator[str]:
        """The text in pieces that end where a line does, or else at a space if any. Every line end is `\\n`."""
        line_ends, rest = io.IncrementalNewlineDecoder(None, translate=any_line_end), ""
        for text in self._decoded():
            text = rest + line_ends.decode(text)
            end = text.rfind("\n") + 1 or ((text.rfind(" ") + 1 or len(text)) if len(text) > BLOCK else 0)
            rest = text[end:]
            if end:
                yield text[:end]
        if rest := rest + line_ends.decode("", final=True):
            yield rest

    def lines(self, *, any_line_end: bool = True) -> Iterator[str]:
        """Each line, without its end."""
        begun: list[str] = []
        for block in self.blocks(any_line_end=any_line_end):
            *whole, last = block.split("\n")
            if whole:
                whole[0], begun = "".join([*begun, whole[0]]), []
            begun.append(last)
            yield from whole
        if any(begun):
            yield "".join(begun)

    def text(self) -> str:
        self.limit_to(limits.TEXT_FILE_BYTES)
        return "".join(self.blocks())

    def texts(self) -> Iterator[Source]:
        """Each file of a zip archive that holds only `.txt` files, as a collection does; or else this one file."""
        sizes = {} if self.member else self._members
        if len(sizes) < 2 or any(suffix_of(name) != ".txt" for name in sizes):
            yield self.source
            return
        self.check_size(sum(sizes.values()))
        with self._stored() as stored:
            archive = fsspec.filesystem("zip", fo=stored)
            yield from (
                Upload(name, archive.cat_file(name), self._limit or size) for name, size in sizes.items()
            )

    def kind(self) -> str:
        """What this file is, for the message of a reader that cannot use it: "a PDF document", or "text"."""
        start = self.start(100_000)
        encoding, media_type = encodings.detect(start)
        return kinds.by_start(start) or ("text" if encoding else kinds.by_media_type(media_type))

    def refuse_other_text(self, wanted: str) -> None:
        """For a reader that any text would pass: name a treebank, a web page and the like. `wanted` is its own."""
        if kind := kinds.by_text(next(self.blocks(), "")[:100_000]):
            raise InputError(f"{self.name} is {kind}, not {wanted}.")

    # What a reader decides and finds.

    def choose(
        self,
        argument: str,
        options: Mapping[Any, str] | Sequence[str],
        given: Any,
        guess: Any,
        doubt: str = "",
        *,
        several: bool = False,
    ) -> Any:
        """The `given` value of a reader's argument, or else the `guess`; and a control for it on the page.

        A guess must be unmistakable. With none, the user is asked: `doubt` goes on from the file's name.
        """
        titles = dict(options) if isinstance(options, Mapping) else {option: option for option in options}
        value = guess if given is None else given
        wrong = [
            each for each in (value if several and value is not None else [value]) if each not in [*titles]
        ]
        self.summary.choices[argument] = Choice(titles, None if wrong else value, several)
        offer = f"Choose {'some' if several else 'one'} of {quoted(titles.values())}"
        if value is None:
            raise InputError(f"{self.name} {doubt}. {offer} (in Python, {argument}=).")
        if wrong:
            raise InputError(f"{self.name} has no {quoted(wrong[:1])} for {argument}=. {offer}.")
        return value

    def leave_out(self, where: str, why: str) -> None:
        """List a bad part of the file: `leave_out("Sentence 7", "has two roots")`."""
        if len(self.summary.left_out) < MOST_LISTED:
            self.summary.left_out.setdefault(where, why)
        else:
            self.summary.unlisted += 1

    def leave_out_row(self, number: int, why: str) -> None:
        self.unread_rows[number] = why
        self.leave_out(f"Row {number:,}", why)

    def note(self, sentence: str) -> None:
        if sentence not in self.summary.notes:
            self.summary.notes.append(sentence)

    def found(self, form: str, count: int, unit: str, first: Mapping[str, Iterable[Any]]) -> None:
        """Say what was read, with its first rows by column. A file that is mostly bad is refused."""
        self.summary.format, self.summary.amount = form, f"{count:,} {unit}{'' if count == 1 else 's'}"
        self.summary.first = {title: list(islice(cells, FIRST_ROWS)) for title, cells in first.items()}
        if self.summary.left_out_count > count:
            raise InputError(f"Most of {self.name} cannot be read as {form}. {self.summary.faults(1)[0]}")

    def check_size(self, size: int) -> None:
        if self._limit is not None and size > self._limit:
            raise InputError(f"{self.name} holds more than the limit of {self._limit // 10**6} MB.")

    def check_count(self, count: int, limit: int, units: str) -> None:
        if self.is_upload and count > limit:
            raise InputError(f"{self.name} has more than the limit of {limit:,} {units}.")

    # Unpacking and decoding.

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

    def _chunks(self) -> Iterator[bytes]:
        with self._opened() as (stream, stored):
            source, size = self.source, 0
            stored_size = len(source.data) if isinstance(source, Upload) else Path(source).stat().st_size
            self.check_size(stored_size)
            while chunk := stream.read(BLOCK) + stream.readline(BLOCK):
                self.check_size(size := size + len(chunk))
                self.report(Progress(min(stored.tell() / max(stored_size, 1), 0.99), f"{size / 1e6:,.0f} MB"))
                yield chunk

    def _decoded(self) -> Iterator[str]:
        decoder = None
        if kind := kinds.by_start(self.start()):
            raise InputError(f"{self.name} is not text. It is {kind}.")
        self._use(encodings.codec_name(self.encoding) if self.encoding else "utf-8")
        for chunk in self._chunks():
            if decoder is None and (self.encoding or not encodings.is_plain(chunk)):
                decoder = self._decoder(chunk)
            text = decoder.decode(chunk) if decoder else chunk.decode()
            if "\ufffd" in text and "\ufffd".encode() not in chunk:
                self._list_damage(text)
            yield text
        if decoder and (cut := decoder.decode(b"", final=True)):
            self._is_utf8 = False
            self.leave_out("The last character", "is cut short")
            yield cut.rstrip("\ufffd")

    def _decoder(self, chunk: bytes) -> codecs.IncrementalDecoder:
        detected, media_type = encodings.detect(chunk)
        if not detected and not (self.encoding and "octet-stream" in media_type):
            raise InputError(f"{self.name} is not text. It is {kinds.by_media_type(media_type)}.")
        name = encodings.codec_name(self.encoding or str(detected))
        name = "utf-8-sig" if name == "utf-8" and chunk.startswith(codecs.BOM_UTF8) else name
        name = detected if name == "utf-16" and detected in ("utf-16-le", "utf-16-be") else name
        self._use(name)
        if not name.startswith("utf") and (
            words := re.search(r".{0,40}[^\0-\x7f].{0,40}", chunk[:BLOCK].decode(name, "replace"))
        ):
            self.note(f"Check the letters in “{words[0].strip()}”. If they are wrong, change the encoding.")
        return codecs.getincrementaldecoder(name)("replace")

    def _use(self, encoding: str) -> None:
        titles = {encoding: encoding} | encodings.NAMES
        self.summary.encoding = titles[self.choose("encoding", titles, None, encoding)]
        self._is_utf8 = encoding == "utf-8"

    def _list_damage(self, text: str) -> None:
        """A few bytes that are no characters stand as �. Many mean that the encoding is wrong."""
        bad, accented = text.count("\ufffd"), len(text) - len(text.encode("ascii", "ignore"))
        at, self._is_utf8 = text.index("\ufffd"), False
        where = f"“{' '.join(text[max(0, at - 20) : at + 20].split())}”"
        if self.encoding and 2 * bad > accented:
            raise InputError(f"{self.name} is not in {self.summary.encoding}, as {where} shows.")
        self.leave_out(f"� in {where}", f"stands for bytes that are not {self.summary.encoding}")


def _joined(parts: Iterable[bytes]) -> bytes:
    whole = io.BytesIO()  # grows in place, where `join` would need twice the memory
    whole.writelines(parts)
    return whole.getvalue()


def quoted(names: Iterable[object], most: int = 12) -> str:
    """“a”, “b” and 3 more."""
    names = list(names)
    listed = ", ".join(f"“{str(name)[:40]}”" for name in names[:most])
    return f"{listed} and {len(names) - most:,} more" if names[most:] else listed


def read_bytes(path: Source) -> bytes:
    return Reader(path).data()


def read_text(path: Source, **options: Unpack[FileOptions]) -> str:
    """The file's text, with every kind of line end as `\\n`."""
    with Reader(path, **options) as file:
        text = file.text()
        first = (line[0] for line in re.finditer(r"\S.{0,200}", text))
        file.found("text", len(text), "character", {"Text": first})
        return text


def read_segments(path: Source, **options: Unpack[FileOptions]) -> list[str]:
    """One string a line, empty lines kept. As in sacreBLEU's command, only `\\n` ends a line."""
    with Reader(path, **options) as file:
        file.limit_to(limits.TEXT_FILE_BYTES)
        segments: list[str] = []
        for line in file.lines(any_line_end=False):
            segments.append(line.rstrip())
            file.check_count(len(segments), limits.ROWS, "lines")
        file.found("text", len(segments), "line", {"Line": segments})
        return segments

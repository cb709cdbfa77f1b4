"""The one way in for users' files: unpacked, decoded, and with a record of all that was decided on the way."""

import codecs
import io
import re
from collections.abc import Iterable, Iterator
from dataclasses import KW_ONLY, dataclass
from pathlib import Path
from typing import TypedDict, Unpack

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report
from nlpviz.io import encodings, kinds
from nlpviz.io.files import Source, Upload
from nlpviz.io.stored_file import StoredFile

BLOCK = 1 << 20  # bytes read at a time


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
class Reader(StoredFile):
    """One file as it is read: `with Reader(path, **options) as file:`. This part turns its bytes into text."""

    _: KW_ONLY
    encoding: str | None = None
    sheet: str | int | None = None
    separator: str | None = None
    header: int | bool | None = None

    def __post_init__(self) -> None:
        super().__post_init__()
        self._is_utf8 = True  # so far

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

    def kind(self) -> str:
        """What this file is, for the message of a reader that cannot use it: "a PDF document", or "text"."""
        start = self.start(100_000)
        encoding, media_type = encodings.detect(start)
        return kinds.by_start(start) or ("text" if encoding else kinds.by_media_type(media_type))

    def refuse_other_text(self, wanted: str) -> None:
        """For a reader that any text would pass: name a treebank, a web page and the like. `wanted` is its own."""
        if kind := kinds.by_text(next(self.blocks(), "")[:100_000]):
            raise InputError(f"{self.name} is {kind}, not {wanted}.")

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
            self.summary.encoding = ""
            if "octet-stream" not in media_type:  # then no encoding can help
                self.summary.choices.pop("encoding", None)
            raise InputError(f"{self.name} is not text. It is {kinds.by_media_type(media_type)}.")
        if self.among_several and str(detected).startswith("utf") and not encodings.is_plain(chunk):
            self.encoding = None  # it was named for the files that are not in Unicode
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
        if self.among_several and encoding.startswith("utf") and not self.encoding:
            del self.summary.choices["encoding"]  # the control is that of a file which leaves room for doubt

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


def read_bytes(path: Source) -> bytes:
    return Reader(path).data()


def read_text(path: Source, **options: Unpack[FileOptions]) -> str:
    """The file's text, with every kind of line end as `\\n`."""
    with Reader(path, **options) as file:
        text = file.text()
        is_table = file.suffix in (".csv", ".tsv", ".json", ".jsonl")
        if kind := kinds.by_text(text[:100_000]) or ("a table" if is_table else ""):
            file.note(f"{file.name} is {kind}. All of it is taken for text, with its markup.")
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

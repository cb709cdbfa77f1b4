"""A corpus as word ids: lower case, without punctuation, the commonest word first."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.io.files import Source, Upload, decode, name_of, open_binary
from nlpviz.io.reader import read_bytes
from nlpviz.text.tokenisers import plain_words_of_each
from nlpviz.textbook.cooccurrence import BREAK

MOST_WORDS, MOST_TOKENS = 16, 60  # what a picture of whole matrices can hold
BLOCK = 1 << 22  # bytes read at a time
SLICE = 1 << 20  # ids handled at a time, so that nothing else grows with the corpus


@dataclass(frozen=True)
class Corpus:
    words: tuple[str, ...]
    counts: NDArray[np.int64]  # (word,), falling
    ids: NDArray[np.int32]  # (position,), with BREAK after each line

    @property
    def size(self) -> int:
        """The number of tokens."""
        return int(self.counts.sum())

    def commonest(self, *, min_count: int = 1, most: int | None = None) -> "Corpus":
        """Without the rarer words. As in word2vec, the text closes up where they stood."""
        kept = int((self.counts[:most] >= min_count).sum())
        if kept == len(self.words):
            return self
        ids = np.concatenate([part[part < kept] for part in self.slices()])
        return Corpus(self.words[:kept], self.counts[:kept], ids)

    def slices(self, overlap: int = 0) -> list[NDArray[np.int32]]:
        return [self.ids[start : start + SLICE + overlap] for start in range(0, len(self.ids), SLICE)]

    def has_neighbours(self) -> bool:
        return any(((ids[1:] != BREAK) & (ids[:-1] != BREAK)).any() for ids in self.slices(overlap=1))


def encode(blocks: Iterable[str]) -> Corpus:
    """Number the words of a text that arrives in blocks of whole lines."""
    index = {"\n": 0, "": 1}
    parts = [np.zeros(0, np.int32)]
    for block in blocks:
        # Regular expressions are slow, so they see each distinct run of non-spaces only once.
        # Until then, a lone \0 stands for a line's end.
        lines = (block + "\n").encode(errors="replace").replace(b"\0", b" ").splitlines()
        marked = pa.array([b" \0 ".join([*lines, b""])]).view(pa.string())
        runs = pc.ascii_split_whitespace(marked).flatten().dictionary_encode()
        pieces = plain_words_of_each(runs.dictionary)
        found = pieces.flatten().dictionary_encode()
        known = [index.setdefault(word, len(index)) for word in found.dictionary.to_pylist()]
        numbers = np.array(known, np.int32)[found.indices.to_numpy()]
        offsets = pieces.offsets.to_numpy()
        numbers[offsets[runs.dictionary.index("\0").as_py()]] = index["\n"]
        ids = pa.ListArray.from_arrays(offsets, numbers).take(runs.indices).flatten().to_numpy()
        parts.append(ids[ids != index[""]])

    counts = sum(np.bincount(part, minlength=len(index)) for part in parts)
    order = 2 + np.argsort(-np.asarray(counts)[2:], kind="stable")
    rank = np.full(len(index), BREAK, np.int32)
    rank[order] = np.arange(len(order))
    for part in parts:
        part[:] = rank[part]
    names = list(index)
    words = tuple(names[i] for i in order.tolist())
    return Corpus(words, np.asarray(counts)[order], np.concatenate(parts))


def small_corpus(text: str) -> Corpus:
    corpus = encode([text])
    if corpus.size > MOST_TOKENS or len(corpus.words) > MOST_WORDS:
        raise InputError(
            f"The text has {corpus.size:,} words, {len(corpus.words):,} of them different; "
            f"this view draws up to {MOST_TOKENS}, {MOST_WORDS} of them different."
        )
    if len(corpus.words) < 3 or not corpus.has_neighbours():
        raise InputError("This view needs at least 3 different words, and two of them on one line.")
    return corpus


def word_groups(text: str, most: int) -> dict[str, int]:
    """The first `most` words of a text, each with the number of its group. Commas set the groups apart."""
    groups = plain_words_of_each(text.split(",")).to_pylist()
    return dict([(word, number) for number, words in enumerate(groups) for word in words if word][:most])


def read_corpus(path: Source | Sequence[Source], *, report: Report = ignore) -> Corpus:
    """The words of a text file, a folder, or a list of either."""
    files: list[Source] = []
    for source in [path] if isinstance(path, Source) else path:
        if isinstance(source, Upload) or not Path(source).is_dir():
            files.append(source)
        else:
            files += sorted(file for file in Path(source).rglob("[!.]*") if file.is_file())

    def blocks() -> Iterator[str]:
        for i, file in enumerate(files):
            report(Progress(i / len(files), f"Reading {name_of(file)}"))
            yield from (block.removesuffix("\n") for block in _blocks(file))

    return encode(blocks())


def _blocks(file: Source) -> Iterator[str]:
    """Pieces that end at a line's end, or failing that at a space. A file on disk is never read whole."""
    name = name_of(file)
    stream: gzip.GzipFile | BinaryIO = (
        io.BytesIO(read_bytes(file)) if isinstance(file, Upload) else open_binary(file)
    )
    with stream:
        if not isinstance(file, Upload) and name.lower().endswith(".gz"):
            stream = gzip.GzipFile(fileobj=stream)
        rest = b""
        try:
            while block := stream.read(BLOCK):
                rest += block
                is_utf16 = b"\0" in rest  # which must stay whole
                end = 0 if is_utf16 else rest.rfind(b"\n") + 1 or rest.rfind(b" ") + 1
                if end and len(block) == BLOCK:
                    yield decode(rest[:end], name)
                    rest = rest[end:]
        except (OSError, EOFError, zlib.error) as error:
            raise InputError(f"{name} is cut short, or is not a gzip file.") from error
    if rest:
        yield decode(rest, name)

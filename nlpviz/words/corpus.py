"""A corpus as word ids: lower case, without punctuation, the commonest word first."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Unpack

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress
from nlpviz.io.files import Source, Upload
from nlpviz.io.reader import BLOCK, Reader, TableOptions
from nlpviz.io.several import collection, readers
from nlpviz.io.user_tables import Column, is_table, offer_tabs, read_table
from nlpviz.text.tokenisers import plain_words_of_each
from nlpviz.textbook.cooccurrence import BREAK
from nlpviz.words.columns import TEXT_NAMES, text_column

UPLOAD_TOKENS, UPLOAD_WORDS = 150_000_000, 5_000_000  # 500 MB of English has 90 million and 1 million
SLICE = 1 << 20  # ids handled at a time, so that nothing else grows with the corpus


@dataclass(frozen=True)
class Corpus:
    words: tuple[str, ...]
    counts: NDArray[np.int64]  # (word,), falling
    ids: NDArray[np.int32]  # (position,), with BREAK after each line
    is_limited: bool = False  # it was uploaded, so what is made from it must fit a shared server's memory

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
        return replace(self, words=self.words[:kept], counts=self.counts[:kept], ids=ids)

    def slices(self, overlap: int = 0) -> list[NDArray[np.int32]]:
        return [self.ids[start : start + SLICE + overlap] for start in range(0, len(self.ids), SLICE)]

    def has_neighbours(self) -> bool:
        return any(((ids[1:] != BREAK) & (ids[:-1] != BREAK)).any() for ids in self.slices(overlap=1))


def encode(blocks: Iterable[str], *, is_limited: bool = False) -> Corpus:
    """Number the words of a text that arrives in blocks of whole lines."""
    index = {"\n": 0, "": 1}
    parts, size = [np.zeros(0, np.int32)], 0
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
        size += len(parts[-1])
        if is_limited and (size > UPLOAD_TOKENS or len(index) > UPLOAD_WORDS):
            raise InputError(
                f"The text passes the limit of {UPLOAD_TOKENS:,} words and lines, or {UPLOAD_WORDS:,} different words."
            )

    counts = np.zeros(len(index), np.int64)
    for part in parts:
        np.add.at(counts, part, 1)
    order = 2 + np.argsort(-counts[2:], kind="stable")
    rank = np.full(len(index), BREAK, np.int32)
    rank[order] = np.arange(len(order))
    for part in parts:
        part[:] = rank[part]
    names = list(index)
    words = tuple(names[i] for i in order.tolist())
    return Corpus(words, counts[order], np.concatenate(parts), is_limited)


def typed_corpus(text: str) -> Corpus:
    corpus = encode([limits.check_length(text)])
    if not corpus.has_neighbours():
        raise InputError("This view needs a line of at least two words.")
    return corpus


def word_groups(text: str, most: int) -> dict[str, int]:
    """The first `most` words of a text, each with the number of its group. Commas set the groups apart."""
    groups = plain_words_of_each(text.split(",")).to_pylist()
    return dict([(word, number) for number, words in enumerate(groups) for word in words if word][:most])


def read_corpus(
    path: Source | Sequence[Source], *, column: Column | None = None, **options: Unpack[TableOptions]
) -> Corpus:
    """The words of a text file, a table's `column` of texts, a folder, or a list of these."""
    files: list[Source] = []
    for source in path if isinstance(path, Sequence) and not isinstance(path, str) else [path]:
        if isinstance(source, str | Path) and Path(source).is_dir():
            files += sorted(file for file in Path(source).rglob("[!.]*") if file.is_file())
        else:
            files.append(source)

    def blocks() -> Iterator[str]:
        for file in readers(collection(files, **options), **options):
            with file:
                yield from _column_blocks(file, column) if is_table(file) else _text_blocks(file)

    return encode(blocks(), is_limited=any(isinstance(file, Upload) for file in files))


def _text_blocks(file: Reader) -> Iterator[str]:
    """A text file is never held whole."""
    file.refuse_other_text("plain text")
    offer_tabs(file)
    size, first = 0, list[str]()
    for block in file.blocks():
        size += len(block)
        first = first or re.findall(r"\S.{0,200}", block[:10_000])
        yield block.removesuffix("\n")
    file.found("text", size, "character", {"Text": first})


def _column_blocks(file: Reader, column: Column | None) -> Iterator[str]:
    table = read_table(file, TEXT_NAMES)
    cells = table.cells[text_column(table, column)]
    step = max(1, len(cells) * BLOCK // max(cells.nbytes, 1))
    for start in range(0, len(cells), step):
        file.report(Progress(start / len(cells), f"row {start:,}"))
        yield "\n".join(cells.slice(start, step).to_pylist())

"""Vectors in the formats that other tools read."""

import io
import zipfile
from collections.abc import Mapping, Sequence

from numpy.typing import NDArray


def _lines(matrix: NDArray, separator: str) -> list[str]:
    row = separator.join(["%.9g"] * matrix.shape[1])  # nine digits give a float32 back exactly
    return [row % tuple(vector.tolist()) for vector in matrix]


def word2vec_text(words: Sequence[str], matrix: NDArray) -> bytes:
    """Spaces in a word become underscores, as word2vec's readers need."""
    joined = ("_".join(word.split()) or "_" for word in words)
    lines = (f"{word} {line}\n" for word, line in zip(joined, _lines(matrix, " "), strict=True))
    return f"{len(words)} {matrix.shape[1]}\n{''.join(lines)}".encode()


def projector_zip(columns: Mapping[str, Sequence[str]], matrix: NDArray) -> bytes:
    rows = [*([columns] if len(columns) > 1 else []), *zip(*columns.values(), strict=True)]
    metadata = ["\t".join(" ".join(cell.split()) for cell in row) for row in rows]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:  # a ZipInfo has a fixed date, so the bytes repeat
        for name, lines in (("vectors.tsv", _lines(matrix, "\t")), ("metadata.tsv", metadata)):
            archive.writestr(zipfile.ZipInfo(name), "\n".join(lines) + "\n", zipfile.ZIP_DEFLATED, 1)
    return packed.getvalue()

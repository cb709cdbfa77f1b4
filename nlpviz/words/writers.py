"""Vectors in the formats that other tools read."""

import io
import zipfile

from nlpviz.words.vectors import Vectors


def _lines(vectors: Vectors, separator: str) -> list[str]:
    row = separator.join(["%.9g"] * vectors.dim)  # nine digits give a float32 back exactly
    return [row % tuple(vector.tolist()) for vector in vectors.matrix]


def as_word2vec(vectors: Vectors) -> bytes:
    """word2vec's text format. Spaces in a word become underscores, as its readers need."""
    words = ("_".join(word.split()) or "_" for word in vectors.words)
    lines = (f"{word} {line}\n" for word, line in zip(words, _lines(vectors, " "), strict=True))
    return f"{len(vectors)} {vectors.dim}\n{''.join(lines)}".encode()


def as_projector(vectors: Vectors) -> bytes:
    """A zip of the Embedding Projector's two files, vectors.tsv and metadata.tsv."""
    columns = {"word": vectors.words, **vectors.labels}
    rows = [*([columns] if len(columns) > 1 else []), *zip(*columns.values(), strict=True)]
    metadata = ["\t".join(" ".join(cell.split()) for cell in row) for row in rows]
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, lines in (("vectors.tsv", _lines(vectors, "\t")), ("metadata.tsv", metadata)):
            archive.writestr(name, "\n".join(lines) + "\n")
    return packed.getvalue()

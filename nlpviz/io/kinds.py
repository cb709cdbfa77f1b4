"""Names for the kinds of file that users upload in the wrong place."""

import mimetypes
import re

PICKLE = (
    "a Python pickle, which can run code and so is never opened: export its contents instead, "
    "as with gensim's `model.wv.save_word2vec_format(path)` or pandas' `to_csv(path)`"
)
GZIP = "a gzip file, whose name must end in .gz"
# How a file starts, for the kinds that chardet does not know.
STARTS = {
    rb"\x80[\x02-\x05][\x95c}\](X\x8c]|\(dp\d+\n[SV]|ccopy_reg\n": PICKLE,
    rb"PK\x03\x04.{26,200}data\.pkl": f"a PyTorch checkpoint. That is {PICKLE}",
    rb"\x93NUMPY": "a NumPy array",
    rb"PK\x03\x04.{26,200}\.npy": "a NumPy archive (.npz): save one array of it as .npy",
    rb"\xba\x16\x4f\x2f": "a fastText model: open its .vec file instead",
    rb"\x89HDF": "an HDF5 file",
    rb".{4}\0\0\0\0\{\"": "a model in a safetensors file",
    rb"\xd0\xcf\x11\xe0": "an old or password-protected Office file: save it as .xlsx, CSV or plain text",
    rb"%PDF-": "a PDF document: copy its text into a plain text file",
    rb"version https://git-lfs\S+\s+oid ": "a Git LFS pointer, which only stands for the file: download that itself",
    rb"\x1f\x8b\x08": GZIP,  # chardet takes some small ones for text
    rb"ARROW1": "an Arrow or Feather table: save it as Parquet or CSV",
    rb"\{\\rtf": "a Rich Text document: save it as plain text",
}
# Formats of text that no reader should take for sentences or a table.
TEXTS = {
    r"(#.*\n)*1(-2)?(\t[^\t\n]+){5}\t(\d+|_)(\t[^\t\n]+){3}\n": "a CoNLL-U treebank",
    r"(?i)\s*<(!doctype html|html)\b": "a web page in HTML",
    r'\{\s*"cells":\s*\[\s*\{\s*"(cell_type|attachments)"|\{\s*"nbformat"': "a Jupyter notebook",
    r"\s*<\?xml\b": "an XML document",
    r"\s*(WEBVTT\b|1\n\d\d:\d\d:\d\d[,.]\d+ --> )": "a file of subtitles",
    r"(\d+ \d+ ?\n)?(\S+( -?\d+\.\d+(e-?\d+)?){8,} ?\n){2}": "a file of word vectors",
}
# Parts of the media types that chardet reports.
TYPES = {
    "image/": "a picture",
    "audio/": "a sound file",
    "video/": "a video or sound file",
    "wordprocessing": "a Word document: save it as plain text",
    "presentation": "a slide show",
    "spreadsheetml": "an Excel workbook",
    "opendocument": "an OpenDocument file: save it as .xlsx, CSV or plain text",
    "parquet": "a Parquet table",
    "x-tar": "a tar archive: unpack it first",
    "epub": "an e-book",
    "/zip": "a zip archive, whose name must end in .zip",
    "gzip": GZIP,
    "bzip2": "a bzip2 file, whose name must end in .bz2",
    "x-xz": "an xz file, whose name must end in .xz",
    "compressed": "a 7-Zip archive: unpack it first",
    "octet-stream": "binary data of an unknown kind",
}


def by_start(data: bytes) -> str:
    return next((kind for start, kind in STARTS.items() if re.match(start, data, re.DOTALL)), "")


def by_text(start: str) -> str:
    return next((kind for pattern, kind in TEXTS.items() if re.match(pattern, start)), "")


def by_media_type(media_type: str) -> str:
    other = f"a {mimetypes.guess_extension(media_type) or media_type} file"
    return next((kind for part, kind in TYPES.items() if part in media_type), other)

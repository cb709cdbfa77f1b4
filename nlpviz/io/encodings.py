"""The encodings of text that nlpviz knows, and telling which one a file is in."""

import codecs

import chardet

from nlpviz.core.errors import InputError

DETECTED = {
    "utf-8": "UTF-8",
    "utf-8-sig": "UTF-8 with BOM",
    "utf-16": "UTF-16",
    "utf-16-le": "UTF-16 LE",
    "utf-16-be": "UTF-16 BE",
    "utf-32": "UTF-32",
    "cp1252": "Windows-1252 (Western)",
    "cp1250": "Windows-1250 (Central European)",
    "cp1251": "Windows-1251 (Cyrillic)",
    "cp1253": "Windows-1253 (Greek)",
    "cp1254": "Windows-1254 (Turkish)",
    "cp1255": "Windows-1255 (Hebrew)",
    "cp1256": "Windows-1256 (Arabic)",
    "cp1258": "Windows-1258 (Vietnamese)",
    "cp874": "Windows-874 (Thai)",
    "gb18030": "GB18030 (Chinese)",
    "big5hkscs": "Big5 (Chinese)",
    "cp932": "Shift JIS (Japanese)",
    "euc_jis_2004": "EUC-JP (Japanese)",
    "cp949": "EUC-KR (Korean)",
    "mac-roman": "Mac Roman",
}
# These are read only when named. As candidates, they would win short Western texts.
NAMES = DETECTED | {
    "cp1257": "Windows-1257 (Baltic)",
    "iso8859-1": "ISO-8859-1 (Western)",
    "iso8859-2": "ISO-8859-2 (Central European)",
    "koi8-r": "KOI8-R (Russian)",
}


def is_plain(data: bytes) -> bool:
    """Whether the bytes read the same in every encoding that has one byte for a Latin letter."""
    return data.isascii() and b"\0" not in data


def detect(data: bytes) -> tuple[str | None, str]:
    """The encoding, or None if this is no text; and the media type."""
    if b"\0" not in data:  # chardet weighs only its first 16 kB, and plain lines would tell it nothing
        data = b"".join(line for line in data.splitlines(keepends=True) if not line.isascii()) or data
    candidates = ["ascii", *DETECTED]
    found = chardet.detect(data, max_bytes=len(data) or 1, include_encodings=candidates, compat_names=False)
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"], found["mime_type"] or ""


def codec_name(encoding: str) -> str:
    """Python's own name for an encoding: `cp1250` for `Windows-1250`."""
    try:
        "a".encode(encoding)
    except (LookupError, TypeError, ValueError):
        raise InputError(f"“{encoding}” is not an encoding, such as utf-8 or cp1252.") from None
    return codecs.lookup(encoding).name

import csv
import gzip
import io
import pickle

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.files import Upload, replacing
from nlpviz.io.reader import read_bytes, read_segments, read_text
from nlpviz.io.tables import to_csv

FRENCH = "Où est la bibliothèque ?\nÇa va très bien.\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_text_as_editors_save_it(encoding, end):
    data = FRENCH.replace("\n", end).encode(encoding)
    assert read_text(Upload("a.txt", data)) == read_text(Upload("A.TXT.GZ", gzip.compress(data))) == FRENCH


@settings(derandomize=True, deadline=None, max_examples=300)
@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn", "Co"], exclude_characters="\ufeff")))
def test_utf8_is_never_misread(text):
    assert read_text(Upload("a.txt", text.encode())) == text


def test_segments_end_only_at_a_line_feed():
    assert read_segments(Upload("a", "a\u2028b\x0cc\r\n\r\nd".encode())) == ["a\u2028b\x0cc", "", "d"]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (Upload("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81\x90"), "It is a picture"),
        (Upload("a.txt", b"%PDF-1.7\n1 0 obj"), "It is a PDF document"),
        (Upload("a.txt", gzip.compress(FRENCH.encode())), "must end in .gz"),
        *((Upload("a.model", pickle.dumps({"a": np.ones(3)}, n)), "pickle") for n in (0, 2, 3, 4, 5)),
        (Upload("a.zip", b"PK no archive"), "not the zip file"),
        (Upload("a.xz", b"plain"), "not the xz file"),
        (7, "given by its path"),
        (Upload("a.gz", gzip.compress(FRENCH.encode())[:20]), "cut short"),
        (Upload("a.gz", gzip.compress(b" " * 3_000_000), limit=2_000_000), "limit of 2 MB"),
        ("no such file.txt", "cannot be read"),
    ],
)
def test_bad_files_are_named(file, cause):
    with pytest.raises(InputError, match=cause):
        read_text(file)


def test_a_file_at_the_limit_is_read():
    assert read_bytes(Upload("a", b"12345", limit=5)) == b"12345"


def test_typed_text_has_a_limit():
    assert limits.check_text("a" * 10_000)
    with pytest.raises(InputError, match="10,001 characters"):
        limits.check_text("a" * 10_001)


def test_a_failed_write_keeps_the_old_file(tmp_path):
    (path := tmp_path / "model").write_text("old")
    with pytest.raises(KeyboardInterrupt), replacing(path) as partial:
        partial.write_text("half")
        raise KeyboardInterrupt
    assert [(each.name, each.read_text()) for each in tmp_path.iterdir()] == [("model", "old")]


def test_csv_cannot_run_as_a_formula():
    saved = to_csv({"=name": ["=1+1", " @SUM(A1)", "-2+3", "-2.5", -1, "a"]})
    rows = list(csv.reader(io.StringIO(saved.decode("utf-8-sig"))))
    assert rows == [["'=name"], ["'=1+1"], ["' @SUM(A1)"], ["'-2+3"], ["-2.5"], ["-1"], ["a"]]


@pytest.mark.parametrize("before", [0, 2_000, 300_000], ids=["alone", "after a page", "after 8 MB"])
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        ("Wczoraj byłem w kinie i film bardzo mi się podobał.", "cp1250"),
        ("The naïve man paid £5.", "cp1252"),
        ("Привет, как дела у тебя сегодня", "cp1251"),
        ("我们明天去湖边散步，天气很好。", "gb18030"),
        ("今日は良い天気ですね", "shift_jis"),
        (FRENCH, "mac-roman"),
        ("Ça va 🙂", "utf-8"),
        ("Ça va 🙂", "utf-16-le"),
    ],
)
def test_common_encodings_need_no_name(text, encoding, before):
    whole = "the film was good and long\n" * before + text
    same = read_text(Upload("a.txt", whole.encode(encoding))) == whole
    assert same


def test_a_named_encoding_wins_unless_it_cannot_be_right():
    assert read_text(Upload("a", "ačiū".encode("cp1257")), encoding="cp1257") == "ačiū"
    assert read_text(Upload("a", "é".encode("utf-8-sig")), encoding="UTF8") == "é"
    with pytest.raises(InputError, match="not in UTF-8"):
        read_text(Upload("a", FRENCH.encode("cp1252")), encoding="utf-8")
    for name in ("klingon", "base64", 8):
        with pytest.raises(InputError, match="is not an encoding"):
            read_text(Upload("a", b"a"), encoding=name)


def test_a_few_bad_bytes_are_listed():
    with pytest.warns(UserWarning, match="bytes that are not UTF-8"):
        assert read_text(Upload("a", FRENCH.encode() + b"\xff!"), encoding="utf-8") == f"{FRENCH}\ufffd!"
    with pytest.warns(UserWarning, match="last character is cut short"):
        assert read_text(Upload("a", f"{FRENCH}é".encode()[:-1])) == FRENCH


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_lines_are_whole_across_blocks(encoding, monkeypatch):
    monkeypatch.setattr("nlpviz.io.reader.BLOCK", 7)
    lines = ["é one two three four five six", "", "x" * 40, "last"]
    file = Upload("a", "\r\n".join(lines).encode(encoding))
    assert read_segments(file, encoding=encoding) == read_text(file, encoding=encoding).split("\n") == lines

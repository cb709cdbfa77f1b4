import csv
import gzip
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.files import Upload, read_bytes, read_segments, read_text, replacing
from nlpviz.io.tables import read_table, to_csv

FRENCH = "Où est la bibliothèque ?\nÇa va très bien.\n"
ROWS = [["text", "label"], ["nice, warm film", "pos"], ["null", "NA"], ["nan", "neg"]]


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
        (Upload("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81\x90"), "not a text file"),
        (Upload("a.txt", "привет, как дела".encode("cp1251")), "save it as UTF-8"),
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


@pytest.mark.parametrize("separator", "\t;,|")
@pytest.mark.parametrize("above", ["", "My reviews\n\n", "My reviews{0}\n{0}\n", "sep={0}\n"])
def test_tables_as_spreadsheets_save_them(separator, above):
    out = io.StringIO()
    csv.writer(out, delimiter=separator).writerows([*ROWS[:2], [], *ROWS[2:], ["", ""]])
    assert read_table(Upload("a.csv", (above.format(separator) + out.getvalue()).encode())) == ROWS


def test_a_stray_quote_does_not_swallow_rows():
    assert read_table(Upload("a.tsv", b'"nice film\tpos\ndull\tneg\n')) == [
        ['"nice film', "pos"],
        ["dull", "neg"],
    ]


def test_commas_in_plain_text_do_not_separate():
    assert read_table(Upload("a.txt", b"well, no\nyes, please\n")) == [["well, no"], ["yes, please"]]


def test_a_ragged_row_is_named():
    with pytest.raises(InputError, match=r"Line 3 of a\.csv has 3 cells"):
        read_table(Upload("a.csv", b"a,b\nc,d\ne,f,g\nh,i\n"))


def test_csv_cannot_run_as_a_formula():
    rows = list(csv.reader(io.StringIO(to_csv({"=name": ["=1+1", " @SUM(A1)", "-2+3", "-2.5", -1, "a"]}))))
    assert rows == [["'=name"], ["'=1+1"], ["' @SUM(A1)"], ["'-2+3"], ["-2.5"], ["-1"], ["a"]]


@pytest.mark.parametrize(
    ("text", "first"),
    [
        ("nice film,\ndull,neg\nslow,neg\n", ["nice film", ""]),
        ("we walk to the lake\t\nwe swim in the lake\twe swim in it\n", ["we walk to the lake", ""]),
        ("My reviews,\ntext,label\ndull,neg\n", ["text", "label"]),
        ("My reviews,\n,\ndull,neg\nslow,neg\n", ["dull", "neg"]),
        ("My reviews\ndull,neg\nslow,neg\n", ["dull", "neg"]),
    ],
)
def test_a_first_row_with_an_empty_cell_is_not_mistaken_for_a_title(text, first):
    assert read_table(Upload("a.csv", text.encode()))[0] == first

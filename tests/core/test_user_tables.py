"""Tables in every format, as people save them."""

import bz2
import csv
import gzip
import io
import json
import lzma
import pickle
import random
import zipfile

import openpyxl
import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest

import nlpviz
from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Cancelled
from nlpviz.io.files import Upload
from nlpviz.io.reader import Reader
from nlpviz.io.user_tables import read_table

ROWS = [["text", "label"], ["nice, warm film", "pos"], ["null", "NA"], ["nan", "neg"]]


def table_of(content, name="a.csv", names=("review",), **options):
    data = content.encode() if isinstance(content, str) else content
    with Reader(Upload(name, data), **{"report": lambda _: None, **options}) as file:
        return read_table(file, names)


def rows_of(*args, **options):
    """The header, if there is one, and the cells as they were written."""
    table = table_of(*args, **options)
    return [
        *([table.names] if table.has_header else []),
        *(list(row.values()) for row in table.cells.to_pylist()),
    ]


def delimited(rows, separator=",", **more):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, **more).writerows(rows)
    return out.getvalue()


def workbook(**sheets):
    book, out = openpyxl.Workbook(), io.BytesIO()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(out)
    return out.getvalue()


def parquet(table):
    pyarrow.parquet.write_table(table, out := io.BytesIO())
    return out.getvalue()


def zipped(**files):
    with zipfile.ZipFile(out := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name.replace("_dot_", "."), content)
    return out.getvalue()


def records(rows):
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


WRITERS = {
    "a.csv": lambda rows: delimited(rows).encode(),
    "all quoted.csv": lambda rows: delimited(rows, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "semicolons.csv": lambda rows: delimited(rows, ";").encode("utf-16"),
    "bars.txt": lambda rows: delimited(rows, "|").encode(),
    "a.tsv": lambda rows: delimited(rows, "\t").encode(),
    "A.CSV.GZ": lambda rows: gzip.compress(delimited(rows).encode(), 1),
    "a.csv.bz2": lambda rows: bz2.compress(delimited(rows).encode(), 1),
    "a.tsv.xz": lambda rows: lzma.compress(delimited(rows, "\t").encode(), preset=0),
    "a.zip": lambda rows: zipped(**{"data/a.csv": delimited(rows), "__MACOSX/data/._a.csv": "x"}),
    "a.xlsx": lambda rows: workbook(Sheet=rows),
    "a.json": lambda rows: json.dumps(records(rows), indent=1).encode(),
    "a.jsonl": lambda rows: "\n".join(
        json.dumps(each, ensure_ascii=False) for each in records(rows)
    ).encode(),
    "a.parquet": lambda rows: parquet(pa.Table.from_pylist(records(rows))),
}
PIECES = [
    *',;|\t"\n',
    '""',
    '", "',
    " ",
    "null",
    "NA",
    "007",
    "1e5",
    "café",
    "湖",
    "🙂",
    "\u2028",
    *["film ", "good"] * 6,
]


@pytest.mark.parametrize("name", WRITERS)
def test_random_tables_read_back_cell_for_cell(name):
    for seed in range(25):
        chance = random.Random(seed)
        count, longest = (2_500, 400) if seed == 0 else (chance.randint(1, 40), chance.choice([3, 20]))
        header = ["id", "text", *(f"more {j}" for j in range(chance.randint(0, 3) + 3 * (seed == 0)))]

        def cell(chance=chance, longest=longest):
            return "".join(chance.choices(PIECES, k=chance.randint(0, longest)))

        rows = [header, *([f"r{i}", *(cell() for _ in header[1:])] for i in range(count))]
        assert rows_of(WRITERS[name](rows), name) == rows, seed


def test_long_quoted_cells():
    rows = [["id", "rating", "review"], *([str(i), "4", f"Well, {i} " * 70] for i in range(300))]
    rows[7][2] = 'It went "on",\nand on. ' * 9_000
    assert rows_of(delimited(rows)) == rows


@pytest.mark.parametrize("separator", "\t;,|")
@pytest.mark.parametrize("above", ["", "My reviews\n\n", "My reviews{0}\n{0}\n", "sep={0}\n", "By{0}me\n\n"])
def test_tables_as_spreadsheets_save_them(separator, above):
    assert (
        rows_of(above.format(separator) + delimited([*ROWS[:2], [], *ROWS[2:], ["", ""]], separator)) == ROWS
    )


@pytest.mark.parametrize(
    ("name", "text", "rows"),
    [
        ("a.tsv", '"nice film\tpos\ndull\tneg\n', [['"nice film', "pos"], ["dull", "neg"]]),
        ("a.tsv", '"Hi," he said\tpos\n"No."\tneg\n', [['"Hi," he said', "pos"], ['"No."', "neg"]]),
        (
            "a.csv",
            '"nice film,1\n"a, b",0\na 12" disc,1\n',
            [['"nice film', "1"], ["a, b", "0"], ['a 12" disc', "1"]],
        ),
        ("a.csv", '1, "a, b"\n0, "c"\n', [["1", "a, b"], ["0", "c"]]),
        ("a.txt", "well, no\nyes, please\n", [["well, no"], ["yes, please"]]),
        ("a.txt", '"Quoted."\nplain\n', [['"Quoted."'], ["plain"]]),
        ("a.csv", "Reviews\nwell, no\nyes, please\n", [["Reviews"], ["well, no"], ["yes, please"]]),
        ("a.csv", "sun;0,1;0,5\nmoon;1,5;2,5\n", [["sun", "0,1", "0,5"], ["moon", "1,5", "2,5"]]),
        ("a.csv", "a,1,\nb,2\nc,3\n", [["a", "1"], ["b", "2"], ["c", "3"]]),
        (
            "a.csv",
            "text,label,note\na,1\nb,2\nc,3,x\n",
            [["text", "label", "note"], ["a", "1", ""], ["b", "2", ""], ["c", "3", "x"]],
        ),
    ],
)
def test_text_as_people_type_it(name, text, rows):
    assert rows_of(text, name) == rows


@pytest.mark.parametrize(
    ("text", "has_header", "first"),
    [
        ("Customer,Feedback\nAnn Lee,It broke in a day\nBo,Works very well\n", True, "Ann Lee"),
        ("Review text,Rating\nIt broke,1\n", True, "It broke"),
        ("Reviews\nIt broke\n", True, "It broke"),
        ("Meinung,Sterne\nGut,5\nSchlecht,1\n", True, "Gut"),
        ("Great review\nIt broke\n", False, "Great review"),
        ("Good review,pos\nIt broke,neg\nFine,pos\n", False, "Good review"),
        (
            "en,fr\nthe cat sat,le chat dort\na dog,un chien\nbad,row,here\nit is,il est\n",
            True,
            "the cat sat",
        ),
        ("eng,fra\nred fox,le renard\na,b,c\nred hen,la poule\nan ox,un bœuf\n", True, "red fox"),
        ("chat,cat\nchien,dog\n", False, "chat"),
        ("nice film,\ndull,neg\nslow,neg\n", False, "nice film"),
        ("we walk to the lake\t\nwe swim in the lake\twe swim in it\n", False, "we walk to the lake"),
        ("My reviews,\ntext,label\ndull,neg\n", True, "dull"),
        ("My reviews,\n,\ndull,neg\nslow,neg\n", False, "dull"),
        ("My reviews\ndull,neg\nslow,neg\n", False, "dull"),
        (",0,1\nsun,0.5,1\nmoon,1,0\n", True, "sun"),
    ],
)
def test_the_header_and_the_first_row(text, has_header, first):
    table = table_of(text)
    assert (table.has_header, table.column(table.names[0])[0]) == (has_header, first)


def test_the_user_overrules_each_guess():
    assert table_of("chat,cat\nchien,dog\n", header=True).names == ["chat", "cat"]
    assert table_of("x,y\nchat,cat\nchien,dog\n", header=2).names == ["chat", "cat"]
    assert len(table_of(delimited(ROWS), header=False)) == 4
    assert rows_of("a,b\nc,d\n", separator="") == [["a,b"], ["c,d"]]
    assert rows_of("a:b\nc:d\n", separator=":") == [["a", "b"], ["c", "d"]]
    assert rows_of("ačiū,1\n".encode("cp1257"), encoding="Windows-1257") == [["ačiū", "1"]]


def test_what_is_in_doubt_is_asked():
    with pytest.raises(InputError, match=r"each comma or each semicolon.*separator="):
        table_of("a,b;c\nd,e;f\n")
    book = workbook(Notes=[["Read me"]], Empty=[], Data=ROWS)
    with pytest.raises(InputError, match=r"2 sheets.*“Notes”, “Empty”, “Data”"):
        table_of(book, "a.xlsx")
    assert rows_of(book, "a.xlsx", sheet="Data") == rows_of(book, "a.xlsx", sheet=3) == ROWS
    archive = zipped(train_dot_csv=delimited(ROWS), test_dot_csv="text\nother\n")
    with pytest.raises(InputError, match=r"2 files.*member="):
        table_of(archive, "a.zip")
    assert rows_of(archive, "a.zip", member="train.csv") == ROWS


def test_a_column_by_name_or_number():
    table = table_of(delimited(ROWS))
    assert [table.role("text", given, [], "the texts") for given in ("label", "LABEL", 2)] == ["label"] * 3
    assert table.role("label", False, ["label"], "the labels", needed=False) is None
    for given, candidates in [(None, table.names), (None, []), ("stars", ["text"]), (0, ["text"])]:
        with pytest.raises(InputError, match="“text”, “label”"):
            table.role("text", given, candidates, "the texts")


def test_a_bad_row_is_listed_and_keeps_its_place():
    text = "text,label\nfine,1\n\nwell, no,0\ndull,0\n"
    with (
        pytest.warns(UserWarning, match="Row 4 has 3 cells, not 2: well"),
        Reader(Upload("a.csv", text.encode())) as file,
    ):
        table = read_table(file)
    assert (table.column("text"), table.numbers.tolist()) == (["fine", "", "dull"], [2, 4, 5])
    table = table_of('{"text": "a"}\n{"text": "b\n\n{"text": "c"}\n', "a.jsonl")
    assert table.column("text") == ["a", "", "c"] and list(table.file.summary.left_out) == ["Row 2"]
    with pytest.raises(InputError, match=r"Most of a\.csv cannot be read as CSV\. Row 2 has 3 cells"):
        table_of("text,label\na, b,1\nc, d,0\ne, f,1\n")


@pytest.mark.parametrize("orient", ["records", "columns", "index", "split", "table"])
def test_every_layout_of_pandas_json(orient):
    frame = pd.DataFrame(records(ROWS))
    table = table_of(frame.to_json(orient=orient), "a.json")
    assert (table.column("text"), table.column("label")) == (list(frame.text), list(frame.label))


def test_nested_fields_and_numbers_as_a_hub_exports_them():
    rows = [{"translation": {"fr": "chat", "en": "cat"}, "id": 2**60 + 1, "tags": [1, 2]}, {"id": None}]
    rows[1] |= {"translation": {"fr": "chien", "en": None}, "tags": []}
    expected = [
        ["translation.fr", "translation.en", "id", "tags"],
        ["chat", "cat", str(2**60 + 1), "[1, 2]"],
        ["chien", "", "", "[]"],
    ]
    assert rows_of("\n".join(map(json.dumps, rows)), "a.json") == expected
    assert rows_of(parquet(pa.Table.from_pylist(rows)), "train-00000") == expected


def test_a_workbooks_numbers_and_a_cell_far_from_the_rest():
    book, out = (
        openpyxl.load_workbook(
            io.BytesIO(workbook(S=[["Title"], [], ["text", "label"], ["a", 4.0], [7, True]]))
        ),
        io.BytesIO(),
    )
    book.active["XFD90000"] = "stray"
    book.save(out)
    assert rows_of(out.getvalue(), "a.xlsx")[1:] == [["a", "4", ""], ["7", "TRUE", ""], ["", "", "stray"]]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("a.csv", b"", "no rows"),
        ("a.json", b"[]", "no rows"),
        ("a.csv", b"text,label\n", "no rows under it"),
        ("a.json", b'[{"text": "a"},', "not valid JSON"),
        ("a.xlsx", workbook(S=ROWS)[:-99], "damaged"),
        ("a.parquet", parquet(pa.table({"a": [1]}))[:-9], "cut short"),
        (
            "a.conllu",
            b"# text = Hi\n1\tHi\thi\tINTJ\t_\t_\t0\troot\t_\t_\n",
            "a CoNLL-U treebank, not a table",
        ),
        ("a.csv", b"<!DOCTYPE html>\n<p>Sign in, please", "a web page"),
        ("a.csv", pickle.dumps(ROWS), "pickle"),
        ("a.xls", b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(600), "save it as .xlsx"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_table_is_named(name, data, cause):
    with pytest.raises(InputError, match=cause):
        table_of(data, name)


@pytest.mark.parametrize("name", ["a.csv", "a.jsonl", "a.parquet", "a.xlsx"])
def test_every_format_has_a_limit_and_can_be_cancelled(name, monkeypatch):
    def cancel(progress):
        assert progress.summary is None
        raise Cancelled

    with pytest.raises(Cancelled):
        table_of(WRITERS[name](ROWS), name, report=cancel)
    monkeypatch.setattr(limits, "CELLS", 5)
    with pytest.raises(InputError, match="limit of 5 cells"):
        table_of(WRITERS[name](ROWS), name)


def test_an_archive_of_texts_is_a_collection():
    archive = Upload("a.zip", zipped(a_dot_txt="red fox\nruns", b_dot_txt="red owl"))
    assert nlpviz.read_documents(archive) == ["red fox\nruns", "red owl"]
    assert nlpviz.read_documents(archive, member="a.txt") == ["red fox", "runs"]
    assert nlpviz.read_corpus(archive).counts.tolist() == [2, 1, 1, 1]
    with pytest.raises(InputError, match="limit"):
        nlpviz.read_corpus(Upload("a.zip", archive.data, limit=15))

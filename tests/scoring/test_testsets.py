import pytest

from nlpviz.core.errors import InputError
from nlpviz.io.files import Upload
from nlpviz.scoring.testsets import read_output_table, read_test_set


@pytest.mark.parametrize(
    "text",
    [
        'id,src,Ref A,mine\n1,un,"one, two",null\n2,deux,three,\n',
        "Results\r\n\r\nid;src;Ref A;mine\r\n1;un;one, two;null\r\n2;deux;three;\r\n",
        "src\tRef A\tmine\nun\tone, two\tnull\ndeux\tthree\t\n",
    ],
)
def test_a_table_names_its_roles(text):
    texts = read_output_table(Upload("outputs.csv", text.encode())).test_set()
    assert texts.systems == {"mine": ["null", ""]}
    assert texts.references == {"Ref A": ["one, two", "three"]}
    assert texts.sources == ["un", "deux"]


def test_a_table_with_no_header_loses_no_row_and_asks_for_roles():
    file = Upload("pairs.tsv", b"the source of the river\tthe river source\nb\tc\n")
    with pytest.raises(InputError, match=r"“column 1”, “column 2”.*reference_columns="):
        read_output_table(file)
    assert read_output_table(file, reference_columns=1).test_set().systems == {
        "column 2": ["the river source", "c"]
    }


def test_files_are_named_by_what_tells_them_apart():
    a, b, reference = (Upload(name, b"x\n\n") for name in ("news.hyp.A.en", "news.hyp.B.en", "news.ref.en"))
    assert read_test_set([a, b], [reference]).systems == {"A": ["x", ""], "B": ["x", ""]}
    assert len(read_test_set([a, a], [a]).systems) == 2
    assert list(read_test_set([Upload(name, a.data) for name in ("b.", "b.en")], [a]).systems) == [
        "b.",
        "b.en",
    ]


def test_an_empty_column_is_no_reference():
    texts = read_output_table(Upload("a.csv", b"ref A,ref B,mine\na b,,a b\nc,,d\n")).test_set()
    assert list(texts.references) == ["ref A"]


def test_an_empty_last_line_is_named_as_the_cause():
    with pytest.raises(InputError, match="ends in an empty line"):
        read_test_set([Upload("out.txt", b"a\n\n")], [Upload("ref.txt", b"a\n")])


def test_unequal_files_are_refused_by_name():
    with pytest.raises(InputError, match=r"out\.txt has 2 and ref\.txt has 1"):
        read_test_set([Upload("out.txt", b"a\nb\n")], [Upload("ref.txt", b"a\n")])


SGML = """<refset setid="news" srclang="de" trglang="en">
<DOC sysid="ref" docid="1"><p>
<seg id="1">Fish &amp; chips</seg>
<seg id="2"></seg>
<seg id="3">x < y</seg>
</p></DOC></refset>
"""
XML = """<?xml version="1.0"?><dataset><doc id="1">
<src lang="fr"><p><seg id="1">un</seg></p></src>
<ref translator="A"><p><seg id="1">one</seg></p></ref><ref translator="B"><p><seg id="1">a</seg></p></ref>
<hyp system="mine"><p><seg id="1">an</seg></p></hyp><hyp system="theirs"><p><seg id="1">1</seg></p></hyp>
</doc><doc id="2" testsuite="x"><hyp system="mine"><p><seg id="1">two</seg></p></hyp></doc></dataset>
"""


def test_wmts_markup_gives_its_segments():
    texts = read_test_set([Upload("out.txt", b"a\nb\nc\n")], [Upload("ref.sgm", SGML.encode())])
    assert texts.references == {"ref.sgm": ["Fish & chips", "", "x < y"]}
    file = Upload("wmttest.xml", XML.encode())
    texts = read_test_set([file], [file], source=file)
    assert (texts.sources, texts.references) == (["un"], {"A": ["one"], "B": ["a"]})
    assert texts.systems == {"mine": ["an"], "theirs": ["1"]}


def test_a_table_serves_as_one_file_and_keeps_its_empty_segments():
    lines = Upload("out.jsonl", b'{"id": 1, "prediction": "a, b"}\n{"id": 2, "prediction": ""}\n')
    assert read_test_set([lines], [Upload("ref.txt", b"a\nb\n")]).systems == {"out.jsonl": ["a, b", ""]}
    column = Upload("ref.csv", b"reference\nwe walk\n\nwe run\n")
    assert read_test_set([column], [column]).systems == {"ref.csv": ["we walk", "", "we run"]}


def test_a_named_encoding_spares_the_files_in_unicode():
    output, reference = Upload("a.txt", "ačiū\n".encode("cp1257")), Upload("b.txt", "ačiū\n".encode())
    texts = read_test_set([output], [reference], encoding="cp1257")
    assert texts.systems["a.txt"] == texts.references["b.txt"] == ["ačiū"]


def test_a_column_of_categories_is_no_system():
    rows = "".join(f"de-en,we walk {i},we run {i}\n" for i in range(6))
    assert list(read_output_table(Upload("a.csv", f"pair,ref,mine\n{rows}".encode())).test_set().systems) == [
        "mine"
    ]


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"<html><p>a</p></html>", "web page"), (b"a " * 30_000, "in one segment")],
    ids=["html", "long"],
)
def test_what_is_no_test_set_is_named(content, cause):
    with pytest.raises(InputError, match=cause):
        read_test_set([Upload("a.txt", content)], [Upload("b.txt", b"a")])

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
    table = read_output_table(Upload("pairs.tsv", b"the source of the river\tthe river source\nb\tc\n"))
    with pytest.raises(InputError, match="marked as a reference"):
        table.test_set()
    assert len(table.test_set({"column 1": "reference", "column 2": "system"}).systems["column 2"]) == 2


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

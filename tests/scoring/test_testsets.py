import pytest

from nlpviz.core.errors import InputError
from nlpviz.io.files import Upload
from nlpviz.scoring.testsets import from_columns, from_files, read_columns


@pytest.mark.parametrize(
    "text",
    [
        'id,src,Ref A,mine\n1,un,"one, two",null\n2,deux,three,\n',
        "Results\r\n\r\nid;src;Ref A;mine\r\n1;un;one, two;null\r\n2;deux;three;\r\n",
        "src\tRef A\tmine\nun\tone, two\tnull\ndeux\tthree\t\n",
    ],
)
def test_a_table_names_its_roles(text):
    texts = from_columns(read_columns(Upload("outputs.csv", text.encode())))
    assert texts.systems == {"mine": ["null", ""]}
    assert texts.references == {"Ref A": ["one, two", "three"]}
    assert texts.sources == ["un", "deux"]


def test_a_table_with_no_header_loses_no_row_and_asks_for_roles():
    columns = read_columns(Upload("pairs.tsv", b"the source of the river\tthe river source\nb\tc\n"))
    with pytest.raises(InputError, match="marked as a reference"):
        from_columns(columns)
    assert (
        len(from_columns(columns, {"column 1": "reference", "column 2": "system"}).systems["column 2"]) == 2
    )


def test_files_are_named_by_what_tells_them_apart():
    a, b, reference = (Upload(name, b"x\n\n") for name in ("news.hyp.A.en", "news.hyp.B.en", "news.ref.en"))
    assert from_files([a, b], [reference]).systems == {"A": ["x", ""], "B": ["x", ""]}
    assert len(from_files([a, a], [a]).systems) == 2
    assert list(from_files([Upload(name, a.data) for name in ("b.", "b.en")], [a]).systems) == ["b.", "b.en"]


def test_an_empty_column_is_no_reference():
    texts = from_columns(read_columns(Upload("a.csv", b"ref A,ref B,mine\na b,,a b\nc,,d\n")))
    assert list(texts.references) == ["ref A"]


def test_an_empty_last_line_is_named_as_the_cause():
    with pytest.raises(InputError, match="ends in an empty line"):
        from_files([Upload("out.txt", b"a\n\n")], [Upload("ref.txt", b"a\n")])


def test_unequal_files_are_refused_by_name():
    with pytest.raises(InputError, match=r"out\.txt has 2 and ref\.txt has 1"):
        from_files([Upload("out.txt", b"a\nb\n")], [Upload("ref.txt", b"a\n")])

"""Files as people save them: several of different kinds together, exports, and the wrong kind."""

import gzip
import io
import json
import zipfile

import numpy as np
import openpyxl
import pyarrow as pa
import pyarrow.parquet
import pytest

import nlpviz
from nlpviz import InputError
from nlpviz.io.files import Upload


def summaries(reader, *args, **options):
    reports = []
    reader(*args, **options, report=reports.append)
    return [each.summary for each in reports if each.summary]


def workbook(name, **sheets):
    book, data = openpyxl.Workbook(write_only=True), io.BytesIO()
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        sheet.append(["text"])
        sheet.append([text])
    book.save(data)
    return Upload(name, data.getvalue())


def archive(name, members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as file:
        for member, content in members.items():
            file.writestr(member, content)
    return Upload(name, data.getvalue())


def export(labels, names):
    table, data = pa.table({"text": ["a fine film", "a dull film"], "label": labels}), io.BytesIO()
    about = json.dumps({"info": {"features": {"label": {"names": names, "_type": "ClassLabel"}}}})
    pyarrow.parquet.write_table(table.replace_schema_metadata({"huggingface": about}), data)
    return Upload("train.parquet", data.getvalue())


def test_an_answer_for_one_file_leaves_the_others_their_own():
    books = [workbook("a.xlsx", Sheet1="red fox"), workbook("b.xlsx", Notes="by us", Data="blue owl")]
    assert nlpviz.read_documents(books, sheet="Data") == ["red fox", "blue owl"]
    assert ["sheet" in each.choices for each in summaries(nlpviz.read_corpus, books, sheet="Data")] == [0, 1]
    texts = nlpviz.read_test_set(books[:1], books[1:], sheet="Data")
    assert texts.references == {"b.xlsx": ["blue owl"]}

    tables = [Upload("a.csv", b"id,text\n1,red fox\n"), Upload("b.csv", b"id,pro,con\n1,so fast,so dear\n")]
    assert nlpviz.read_documents(tables, column="con") == ["red fox", "so dear"]
    zips = [archive("a.zip", {"x.txt": "x", "y.txt": "y"}), archive("b.zip", {"z.txt": "z", "read.md": ""})]
    assert nlpviz.read_documents(zips, member="z.txt") == ["x", "y", "z"]


def test_an_answer_that_fits_no_file_is_refused():
    with pytest.raises(InputError, match="has no “Dta”"):
        nlpviz.read_documents([workbook("a.xlsx", Data="a b"), workbook("b.xlsx", Data="c d")], sheet="Dta")


def test_a_named_encoding_spares_documents_in_unicode():
    files = [Upload(f"{name}.txt", "ačiū".encode(name)) for name in ("utf-8", "utf-16", "cp1257")]
    assert nlpviz.read_documents(files, encoding="cp1257") == ["ačiū"] * 3


def test_an_archive_of_texts_is_one_corpus_for_ngrams():
    texts = archive("essays.zip", {"a.txt": "red fox", "b.txt": "blue owl\n"})
    assert nlpviz.read_tokens(texts) == ["red", "fox", "</s>", "blue", "owl", "</s>"]
    assert nlpviz.read_tokens(texts, member="b.txt") == ["blue", "owl", "</s>"]


@pytest.mark.parametrize(
    ("labels", "names", "sides"),
    [
        ([0, 1], ["positive", "negative"], [1, 0]),
        ([1, 0], ["neg", "pos"], [1, 0]),
        ([1, 0], ["1", "2"], [1, 0]),
        ([-1, -1], ["negative", "positive"], [np.nan, np.nan]),
    ],
)
def test_classes_mean_what_the_export_says(labels, names, sides):
    np.testing.assert_equal(nlpviz.read_reviews(export(labels, names)).labels, sides)


def test_withheld_labels_are_not_taken_for_negative():
    with pytest.raises(InputError, match="which labels are positive"):
        nlpviz.read_reviews(Upload("test.csv", b"text,label\nfine film,-1\ndull film,-1\n"))


def test_a_total_is_not_counted_among_the_rows():
    [summary] = summaries(nlpviz.read_reviews, Upload("a.csv", b"text,label\na,1\nb,0\nc,1\nTotal,2\n"))
    assert (summary.amount, summary.left_out_count) == ("3 rows", 1)


def test_a_column_of_comments_is_no_system():
    table = Upload("a.csv", b"Reference,Google,Comments\nwe walk,we run,check this\n")
    assert nlpviz.read_output_table(table).roles["Comments"] == "ignore"


POINTER = b"version https://git-lfs.github.com/spec/v1\noid sha256:ab12\nsize 20979968\n"


@pytest.mark.parametrize("reader", [nlpviz.read_reviews, nlpviz.read_documents, nlpviz.read_tokens])
@pytest.mark.parametrize(
    ("name", "data", "kind"),
    [
        ("a.csv", POINTER, "Git LFS"),
        ("a.parquet", POINTER, "Git LFS"),
        ("a.ipynb", b'{\n "cells": [\n  {"cell_type": "code", "source": ["x"]}]}\n', "notebook"),
        ("a.srt", b"1\n00:00:01,000 --> 00:00:03,000\nHello there\n", "subtitles"),
    ],
)
def test_the_wrong_kind_is_named(reader, name, data, kind):
    with pytest.raises(InputError, match=kind):
        reader(Upload(name, data))


def test_gzip_under_another_name_is_named_whenever_it_was_made():
    for time in range(1_799_081_600, 1_799_081_900):
        with pytest.raises(InputError, match=r"must end in \.gz"):
            nlpviz.read_text(Upload("a.txt", gzip.compress("Où est le café ?".encode(), mtime=time)))


def test_a_file_that_is_no_text_is_given_no_encoding():
    reports = []
    with pytest.raises(InputError, match="a picture"):
        nlpviz.read_text(Upload("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\x81\x90"), report=reports.append)
    assert (reports[-1].summary.encoding, reports[-1].summary.choices) == ("", {})


@pytest.mark.parametrize("reader", [nlpviz.read_documents, nlpviz.read_corpus, nlpviz.read_tokens])
def test_a_table_saved_as_text_can_be_made_a_table(reader):
    file = Upload("a.txt", "review\tstars\r\na fine film\t5\r\na dull film\t1\r\n".encode("utf-16"))
    assert "\t" in summaries(reader, file)[0].choices["separator"].options
    assert summaries(reader, file, separator="\t")[0].amount == "2 rows"
    assert "separator" not in summaries(reader, Upload("a.txt", b"\tIndented prose.\n"))[0].choices


def test_markup_that_is_taken_for_text_is_named():
    [summary] = summaries(nlpviz.read_text, Upload("a.txt", b"<!DOCTYPE html><p>Hi</p>"))
    assert "is a web page" in summary.notes[0]

import csv
import gzip
import io

import numpy as np
import pandas as pd
import pytest

from nlpviz.core.errors import InputError
from nlpviz.io.files import Upload
from nlpviz.io.tables import as_bytes
from nlpviz.sentiment.adapting import score_reviews
from nlpviz.sentiment.reviews import read_reviews


def read(content, name="reviews.csv", **options):
    return read_reviews(Upload(name, content.encode()), **options)


@pytest.mark.parametrize(
    "text",
    [
        "text,label\nnice film,pos\ndull,neg\n",
        "Label;Review\r\nPOSITIVE.;nice film\r\n\r\nNegative;dull\r\n",
        "My reviews,\ntext,label\nnice film,1\ndull,0\n",
        "nice film\t5\ndull\t1\n",
        "Customer,Feedback,Rating\nAnn Lee,nice film,4/5\nBo,dull,2/5\n",
        "Review text,Stars\nnice film,★★★★☆\ndull,★★☆☆☆\n",
        '{"text": "nice film", "label": 1}\n{"text": "dull", "label": 0}\n',
        "id,sentence,sentiment\n1,nice film,+1\n2,dull,-1\n",
        'text;rating\nnice film;"4,5"\ndull;1,5\n',
        "text,label\nnice film,2\ndull,0\n",
        "text,label\nnice film,10\ndull,0\n",
        "nice film,1.0E+00\ndull,0.0E+00\n",
        "1 nice film\n0 dull\n",
        "__label__pos nice film\n__label__neg dull\n",
    ],
)
def test_every_shape_reads_the_same(text):
    reviews = read(text)
    assert (reviews.texts, reviews.labels.tolist()) == (("nice film", "dull"), [1, 0])


def test_a_stray_quote_and_words_like_missing_values_stay_text():
    assert read('"nice film\tpos\ndull\tneg\n', "r.tsv").texts == ('"nice film', "dull")
    assert read("null\nnan\nNA\n", "r.txt").texts == ("null", "nan", "NA")


def test_plain_lines_have_no_labels():
    reviews = read_reviews(Upload("r.txt.gz", gzip.compress("Slow, but fine\nBad, café\n".encode("utf-16"))))
    assert reviews.texts == ("Slow, but fine", "Bad, café")
    assert np.isnan(reviews.labels).all()


def test_row_numbers_are_not_stars():
    assert np.isnan(read("1,nice film\n2,dull\n3,fine\n").labels).all()


def test_neutral_and_missing_labels_count_for_neither_side():
    labels = read("text,stars\na,5\nb,3\nc,\nd,2\n").labels
    np.testing.assert_equal(labels, [1, np.nan, np.nan, 0])


@pytest.mark.parametrize("gap", ["NaN", "#N/A"])
def test_a_missing_label_in_the_first_row_makes_no_header(gap):
    reviews = read(f"fine,{gap}\nnice film,1\ndull,0\n")
    assert reviews.texts == ("fine", "nice film", "dull")
    np.testing.assert_equal(reviews.labels, [np.nan, 1, 0])


def test_three_classes_numbered_from_zero():
    np.testing.assert_equal(read("text,label\na,2\nb,1\nc,0\n").labels, [1, np.nan, 0])


def test_other_labels_need_the_positive_one_named():
    text = "text,label\nnice film,Gut\ndull,schlecht\n"
    with pytest.raises(InputError, match=r"“gut”, “schlecht”.*positive="):
        read(text)
    assert read(text, positive="GUT").labels.tolist() == [1, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("text,label\n", "no rows under it"),
        ("id,label\n1,pos\n2,neg\n", "which column holds the texts"),
        ("title,summary\nA fine film,It was fine\n", "which column holds the texts"),
        ("Review,Overall,Verified\nnice film,4/5,TRUE\ndull,1/5,FALSE\n", "“Overall”, “Verified”.*label="),
        ("Review,Verified\nnice film,TRUE\ndull,FALSE\n", "which column holds the labels"),
        ("body,score\nnice film,1\ndull,5\n", "which column holds the labels"),
        ("text,label\na,1\nb,0\nc,1\nd,0\nSumme,2\n", "which labels are positive"),
        ("text,label\na,1\nb,0\nSumme,3\n", "which labels are positive"),
        ("text,label\n" + "a,1\nb,0\n" * 200 + "c,4\nd,4\n", "which labels are positive"),
        ("text,label\na,0\nb,3\nc,5\n", "which labels are positive"),
        ("1\tFine\tfine\tADJ\tJJ\t_\t0\troot\t_\t_\n", "CoNLL-U"),
        ("1,2\n3,4\n", "no column of texts"),
        ("text,label\na,1\nb,2\n", "which labels are positive"),
        ("text,label\na,1\nb,2\nc,3\n", "which labels are positive"),
        ("nice,1,0\ndull,0,0\n", "which column holds the labels"),
    ],
)
def test_mistakes_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_the_treebanks_sentence_file(data):
    reviews = read_reviews(data("sst/stsa.binary.dev"))
    assert (len(reviews.texts), reviews.labels.sum()) == (872, 444)


def saved(reviews):
    return list(csv.reader(io.StringIO(as_bytes(score_reviews(reviews).columns()).decode("utf-8-sig"))))


@pytest.mark.parametrize("total", [2, 3, 4, 57])
def test_a_total_row_changes_no_label(total):
    with pytest.warns(UserWarning, match="Row 6 is a total"):
        reviews = read(f"text,label\na,1\nb,0\nc,1\nd,1\nTotal,{total}\n")
    np.testing.assert_equal(reviews.labels, [1, 0, 1, 1, np.nan])


def test_the_user_chooses_the_columns():
    text = "Review,Overall,Verified\nnice film,4/5,FALSE\ndull,1/5,TRUE\n"
    assert read(text, label="overall").labels.tolist() == [1, 0]
    assert read_reviews(Upload("a.csv", text.encode()), 1, 3).labels.tolist() == [0, 1]
    assert np.isnan(read(text, label=False).labels).all()
    assert np.isnan(read("body,score\nnice film,153\ndull,42\n").labels).all()


def test_naming_some_labels_leaves_the_others_as_they_were():
    text = "text,stars\na,1\nb,2\nc,3\nd,4\ne,5\n"
    np.testing.assert_equal(read(text, positive=[5]).labels, [0, 0, np.nan, np.nan, 1])
    np.testing.assert_equal(read(text, negative=[1, 2, 3]).labels, [0, 0, 0, 1, 1])
    assert read(text, positive="5").labels.tolist() == [0, 0, 0, 0, 1]
    assert read("text,label\na,1\nb,0\n", positive=[0]).labels.tolist() == [0, 1]
    with pytest.raises(InputError, match="“4” cannot be both"):
        read(text, positive=[4], negative=[4])


def test_the_download_has_each_row_in_its_place_with_the_users_columns():
    text = "id,review,rating\n1,Lovely.,5\n2,,4\n3,a,b,c\n4,Awful.,1\n5,Dull.,3\n"
    with pytest.warns(UserWarning, match="Row 4 has 4 cells"):
        header, *rows = saved(read(text))
    assert header == ["id", "review", "rating", "P(positive)", "verdict", "label counts as"]
    assert [row[0] for row in rows] == ["1", "2", "", "4", "5"]
    assert [row[4] for row in rows] == ["positive", "", "", "negative", "negative"]
    assert rows[1] == ["2", "", "4", "", "", ""]


def test_an_empty_line_keeps_its_place_in_the_download():
    assert [row[0] for row in saved(read("Lovely.\n\nAwful.\n", "a.txt"))] == [
        "text",
        "Lovely.",
        "",
        "Awful.",
    ]


@pytest.mark.parametrize(("name", "write"), [("a.xlsx", "to_excel"), ("a.parquet", "to_parquet")])
def test_other_formats(name, write):
    getattr(pd.DataFrame({"text": ["nice, film", "dull"], "label": [1, 0]}), write)(out := io.BytesIO())
    reviews = read_reviews(Upload(name, out.getvalue()))
    assert (reviews.texts, reviews.labels.tolist()) == (("nice, film", "dull"), [1, 0])

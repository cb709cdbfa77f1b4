import gzip

import numpy as np
import pytest

from nlpviz.core.errors import InputError
from nlpviz.io.files import Upload
from nlpviz.sentiment.reviews import read_reviews


def read(text, name="reviews.csv", **options):
    return read_reviews(Upload(name, text.encode()), **options)


@pytest.mark.parametrize(
    "text",
    [
        "text,label\nnice film,pos\ndull,neg\n",
        "Label;Review\r\nPOSITIVE.;nice film\r\n\r\nNegative;dull\r\n",
        "My reviews,\ntext,label\nnice film,1\ndull,0\n",
        "nice film\t5\ndull\t1\n",
        "Kommentar,Note\nnice film,4\ndull,0\n",
        "id,sentence,sentiment\n1,nice film,+1\n2,dull,-1\n",
        'text;score\nnice film;"4,5"\ndull;1,5\n',
        "text,label\nnice film,2\ndull,0\n",
        "text,score\nnice film,10\ndull,0\n",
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
    with pytest.raises(InputError, match="“gut”, “schlecht”"):
        read(text)
    assert read(text, positive="GUT").labels.tolist() == [1, 0]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("text,label\n", "no texts"),
        ("id,label\n1,pos\n2,neg\n", "no column of texts"),
        ("1,2\n3,4\n", "no column of texts"),
        ("text,label\na,1\nb,2\n", "which of them"),
        ("text,label\na,1\nb,2\nc,3\n", "which of them"),
        ("nice,1,0\ndull,0,0\n", "could both be labels"),
    ],
)
def test_mistakes_are_named(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


def test_the_treebanks_sentence_file(data):
    reviews = read_reviews(data("sst/stsa.binary.dev"))
    assert (len(reviews.texts), reviews.labels.sum()) == (872, 444)

import gzip
import io
import zipfile

import numpy as np
import pytest
from gensim.models import KeyedVectors

from nlpviz.core.errors import InputError
from nlpviz.io import models
from nlpviz.io.files import Upload
from nlpviz.words.readers import read_vectors
from nlpviz.words.vectors import Vectors

ONE, TWO = np.float32([1, 0]).tobytes(), np.float32([0, 1]).tobytes()
CLEAN = b"sun 1 0\nmoon 0 1\n"


def read(data, name="v.txt", labels=None):
    return read_vectors(Upload(name, data), labels and Upload("meta.tsv", labels))


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("v.txt", CLEAN),
        ("v.txt", b"2 2\n" + CLEAN),
        ("v.vec", b"2 2\r\nsun 1 0 \r\n\r\nmoon 0 1 "),
        ("v.txt", b"sun 1 0\rmoon 0 1\r"),
        ("v.txt", b"My vectors\n\n" + CLEAN),
        ("v.txt", CLEAN.decode().encode("utf-16")),
        ("v.txt", CLEAN.decode().encode("utf-8-sig")),
        ("v.tsv", b"sun\t1\t0\nmoon\t0\t1\n"),
        ("v.csv", b"word,x,y\nsun,1,0\nmoon,0,1\n"),
        ("v.csv", b",0,1\nsun,1,0\nmoon,0,1\n"),
        ("v.csv", b",word,x,y\n0,sun,1,0\n1,moon,0,1\n"),
        ("v.csv", b'"sun";1,0;0,0\n"moon";0,0;1,0\n'),
        ("v.csv", b"x,y,word,seen\n1,0,sun,yes\n0,1,moon,no\n"),
        ("v.txt.gz", gzip.compress(CLEAN)),
        ("v.bin", b"2 2\nsun " + ONE + b"moon " + TWO),
        ("v.bin", b"2 2\nsun " + ONE + b"\nmoon " + TWO + b"\n"),
    ],
)
def test_every_way_of_saving_gives_the_same_vectors(name, data):
    vectors = read(data, name)
    assert vectors.words == ("sun", "moon")
    assert (vectors.matrix.tolist(), vectors.note) == ([[1, 0], [0, 1]], "")


@pytest.mark.parametrize("word", [". . .", "nan", "NA", "1999", "a\u00a0b", "\u00a0", "café", "<b>", "a,b"])
def test_odd_words_are_kept(word):
    assert read(f"sun 1 0\n{word} 0 1\nmoon 1 1\n".encode()).words == ("sun", word, "moon")


def test_one_word_cut_in_mid_character_spoils_no_other():
    words = ["湖".encode(), "湖".encode()[:2], "café".encode()]
    vectors = read(b"3 2\n" + b"".join(word + b" " + ONE for word in words), "v.bin")
    assert vectors.words[::2] == ("湖", "café")


def test_one_broken_line_is_left_out_and_named():
    vectors = read(CLEAN * 3 + b"bad 1 x\n" + "naïve 1 1\n".encode() + b"cut\xc3 2 2\nodd nan 0\n")
    assert vectors.words[6:] == ("naïve", "cutÃ")
    assert "line 7" in vectors.note and "“odd”" in vectors.note


@pytest.mark.parametrize(
    "labels",
    [
        b"word\nsun\nmoon\n",
        b"sun\r\nmoon",
        b"n\tword\n1\tsun\n2\tmoon\n\n",
        b'"word"\n"sun"\n"moon"\n',
        b"word;n\nsun;1\nmoon;2\n",
    ],
)
def test_projector_labels_never_shift(labels):
    assert read(b"1\t0\n0\t1\n", "v.tsv", labels).words == ("sun", "moon")


def test_quotation_marks_and_commas_can_be_projector_words():
    words = ('"', "sun", '"', ",", "", '"so"')
    assert read(b"1\t0\n" * 6, "v.tsv", "\n".join(words).encode()).words == words


@pytest.mark.parametrize(
    "labels",
    [
        b"word\tkind\nmoon\tnight\nsun\tday\n",
        b"kind\tword\nnight\tmoon\n\tsea\nday\tsun\n",
        b'"word"\t"kind"\n"moon"\t"night"\n"sun"\t"day"\n',
        b"word\tkind\t\r\nMoon\t night \t\r\nsun\tday\t\r\n",
        b"word,kind\nmoon,night\nsun,day\n",
        b"word\tkind\nmoon\tnight\nsun\tday\nx\ta\ny\ta\nz\ta\nq\ta\n",
    ],
)
def test_labels_are_matched_by_word(labels):
    assert read(CLEAN + b"sea 1 1\n", labels=labels).labels == {"kind": ("day", "night", "")}


@pytest.mark.parametrize(
    ("name", "data", "labels", "cause"),
    [
        ("v.txt", b"", None, "not a file of vectors"),
        ("v.txt", b"just some prose\nand some more\n", None, "not a file of vectors"),
        ("v.txt", b"3 2\n" + CLEAN, None, "cut short"),
        ("v.txt", CLEAN * 2 + b"sea 1", None, "cut short"),
        ("v.bin", b"2 2\nsun " + ONE + b"moon " + TWO[:5], None, "cut short"),
        ("v.bin", b"999999999 300\nsun " + ONE, None, "cut short"),
        ("v.bin", (793712314).to_bytes(4, "little") + bytes(60), None, "fastText model"),
        ("v.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), None, "not a text file"),
        ("v.tsv", b"1\t0\n0\t1\n", b"a\nb\nc\nd\n", "4 lines"),
        ("v.tsv", b"1\t0\n0\n1\t1\n2\t2\n", None, "Line 2"),
        ("v.tsv", b"1\tn/a\n0\t1\n1\t1\n", None, "Line 1"),
        ("v.tsv", b"about 1\t0\n0\t1\n1\t1\n", None, "Line 1"),
        ("v.csv", b",0,1,2", None, "no vectors"),
        ("v.txt", CLEAN, b"word\tkind\nowl\tbird\n", "do not fit"),
        ("v.bytes", ONE, None, "labels file"),
    ],
)
def test_bad_files_name_their_fault(name, data, labels, cause):
    with pytest.raises(InputError, match=cause):
        read(data, name, labels)


@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("word2vec_pre_kv_c.txt", {}),
        ("EN.1-10.cbow1_wind5_hs0_neg10_size300_smpl1e-05.txt", {}),
        ("euclidean_vectors.bin", {"binary": True}),
        ("test_glove.txt", {"no_header": True}),
        ("lee_fasttext.vec", {}),
        ("crime-and-punishment.vec", {}),
    ],
)
def test_real_files_equal_gensim(data, name, options):
    path = data(f"vector-formats/{name}")
    ours, theirs = read_vectors(path), KeyedVectors.load_word2vec_format(path, **options)
    assert list(ours.words) == theirs.index_to_key
    np.testing.assert_allclose(ours.matrix, theirs.vectors, rtol=1e-6)


def test_real_projector_and_fasttext_files(data):
    news = read_vectors(data("vector-formats/projector/vecs.tsv"), data("vector-formats/projector/meta.tsv"))
    assert (news.words[:2], news.matrix.shape) == (("<OOV>", "s"), (999, 16))
    iris = read_vectors(
        *(data(f"vector-formats/projector/iris_{n}") for n in ("tensors.bytes", "labels.tsv"))
    )
    assert (iris.words[0], iris.labels["sepal-length"][0], iris.dim) == ("Iris-setosa", "5.1", 4)
    with pytest.raises(InputError, match="fastText model"):
        read_vectors(data("vector-formats/crime-and-punishment.bin"))


def test_downloads_read_back_exactly(tmp_path):
    vectors = Vectors(("word", "nan", "湖"), np.random.default_rng(0).standard_normal((3, 5), np.float32))
    archive = zipfile.ZipFile(io.BytesIO(vectors.to_projector()))
    models.save(vectors, tmp_path / "v.safetensors")
    for copy in (
        read(vectors.to_word2vec()),
        read(archive.read("vectors.tsv"), "v.tsv", archive.read("metadata.tsv")),
        read_vectors(tmp_path / "v.safetensors"),
    ):
        assert copy.words == vectors.words
        assert (copy.matrix == vectors.matrix).all()

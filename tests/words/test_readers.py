import gzip
import io
import pickle
import zipfile

import numpy as np
import pandas as pd
import pytest

from nlpviz.core.errors import InputError
from nlpviz.io import models
from nlpviz.io.files import Upload
from nlpviz.words.readers import read_vectors
from nlpviz.words.vectors import Vectors
from tests.words.peer import gensim

ONE, TWO = np.float32([1, 0]).tobytes(), np.float32([0, 1]).tobytes()
CLEAN = b"sun 1 0\nmoon 0 1\n"
COLUMNS = pd.DataFrame({"word": ["sun", "moon"], 0: [1.0, 0], 1: [0, 1.0]}).rename(columns=str)
LISTS = pd.DataFrame({"id": [7, 9], "text": ["sun", "moon"], "embedding": [[1.0, 0], [0, 1.0]]})


def read(data, name="v.txt", labels=None, **options):
    return read_vectors(Upload(name, data), labels and Upload("meta.tsv", labels), **options)


def workbook(frame):
    frame.to_excel(out := io.BytesIO())
    return out.getvalue()


def zipped(files):
    with zipfile.ZipFile(out := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def npy(array):
    np.save(out := io.BytesIO(), array)
    return out.getvalue()


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("v.txt", CLEAN),
        ("v.txt", b"2 2\n" + CLEAN),
        ("v.vec", b"2 2\r\nsun 1 0 \r\n\r\nmoon 0 1 "),
        ("v.txt", b"sun 1 0\rmoon 0 1\r"),
        ("v.txt", CLEAN.decode().encode("utf-16")),
        ("v.txt", CLEAN.decode().encode("utf-8-sig")),
        ("v.tsv", b"sun\t1\t0\nmoon\t0\t1\n"),
        ("v.csv", b"word,x,y\nsun,1,0\nmoon,0,1\n"),
        ("v.csv", b",0,1\nsun,1,0\nmoon,0,1\n"),
        ("v.csv", b",word,x,y\n0,sun,1,0\n1,moon,0,1\n"),
        ("v.csv", b'"sun";1,0;0,0\n"moon";0,0;1,0\n'),
        ("v.csv", b"x,y,word,seen\n1,0,sun,yes\n0,1,moon,no\n"),
        ("v.tsv", b"word\tfreq\tx\ty\nsun\t70\t1\t0\nmoon\t9\t0\t1\n"),
        ("v.csv", b'word,vector\nsun,"[1.0, 0.0]"\nmoon,[0. 1.]\n'),
        ("v.json", b'{"sun": [1, 0], "moon": [0, 1]}'),
        ("v.jsonl", LISTS.to_json(orient="records", lines=True).encode()),
        ("v.parquet", LISTS.to_parquet()),
        ("v.parquet", COLUMNS.to_parquet()),
        ("v.xlsx", workbook(COLUMNS)),
        ("v.zip", zipped({"v.txt": CLEAN})),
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
    with pytest.warns(match="Line 7 is not a word and 2 numbers.*“odd”"):
        vectors = read(CLEAN * 3 + b"bad 1 x\n" + "naïve 1 1\nodd nan 0\n".encode())
    assert vectors.words[6:] == ("naïve",)
    assert "Line 7" in vectors.note and "“odd”" in vectors.note


@pytest.mark.parametrize(
    ("name", "data", "fault"),
    [
        ("v.vec", b"2000000 2\n" + CLEAN, "promises 2,000,000"),
        ("v.txt", CLEAN + b"sea 1", "Line 3"),
        ("v.bin", b"3 2\nsun " + ONE + b"moon " + TWO + b"sea " + TWO[:5], "cut short"),
        ("v.csv", b"word,x,y\nsun,1,0\nsea,n/a,1\nmoon,0,1\n", "Row 3"),
        ("v.json", b'{"sun": [1, 0], "sea": [1], "moon": [0, 1]}', "“sea”"),
    ],
)
def test_the_rest_of_a_damaged_file_is_read(name, data, fault):
    with pytest.warns(match=fault):
        vectors = read(data, name)
    assert (vectors.words, vectors.matrix.tolist()) == (("sun", "moon"), [[1, 0], [0, 1]])


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("v.tsv", b"1\t0\n0\n0\t1\n"),
        ("v.tsv", b"1\t0\n1\tn/a\n0\t1\n"),
        ("v.csv", b"1,0\n1,n/a\n0,1\n"),
        ("v.npy", npy(np.array([[1, 0], [np.nan, 0], [0, 1]]))),
    ],
)
def test_a_vector_that_is_left_out_takes_its_label_with_it(name, data):
    with pytest.warns(match="Left out"):
        vectors = read(data, name, b"sun\nsea\nmoon\n")
    assert (vectors.words, vectors.matrix.tolist()) == (("sun", "moon"), [[1, 0], [0, 1]])


def test_the_user_settles_what_a_file_leaves_open():
    assert read(zipped({"a.txt": b"x", "b.txt": CLEAN}), "v.zip", member="b.txt").words == ("sun", "moon")
    french = read(b"en,fr,x,y,z\nsun,soleil,1,0,5\nmoon,lune,0,1,6\n", "v.csv", word="fr", label=["en", 5])
    assert (french.words, french.dim, french.labels["z"]) == (("soleil", "lune"), 2, ("5", "6"))
    both = npy(np.eye(2, dtype=np.float16)), "v.npy", b"sun\tsoleil\nmoon\tlune\n"
    with pytest.raises(InputError, match="names="):
        read(*both)
    assert read(*both, names=2).words == ("soleil", "lune")
    assert read("byłem 1 0\nsię 0 1\n".encode("cp1250"), encoding="cp1250").words == ("byłem", "się")


def test_titles_and_the_numbers_of_nodes_are_no_vectors():
    titled = read(b"My vectors\n\n" + CLEAN)
    assert titled.words == ("sun", "moon") and "My vectors" in titled.note
    nodes = read("".join(f"{3 * i} 0.5 {i}.25\n" for i in range(12)).encode())
    assert (nodes.words[:2], nodes.matrix[1].tolist()) == (("0", "3"), [0.5, 1.25])


def test_lines_may_cross_the_blocks_of_a_file(monkeypatch):
    monkeypatch.setattr("nlpviz.io.reader.BLOCK", 200)
    matrix = np.random.default_rng(0).standard_normal((90, 3), np.float32)
    vectors = Vectors(tuple(f"é{i}" for i in range(90)), matrix)
    copy = read(vectors.to_word2vec().replace(b"\n", b"\r\n"))
    assert copy.words == vectors.words and (copy.matrix == matrix).all()


def test_a_list_of_frequencies_labels_gzipped_vectors():
    vectors = read(gzip.compress(b"2 2\n" + CLEAN), "res.vec.gz", b"word\tfrequency\nmoon\t9\nsun\t70\n")
    assert (vectors.similarity("sun", "moon"), vectors.labels) == (0, {"frequency": ("70", "9")})


@pytest.mark.parametrize(
    "labels",
    [
        b"word\nsun\nmoon\n",
        b"sun\r\nmoon",
        b"n\tword\n1\tsun\n2\tmoon\n\n",
        b'"word"\n"sun"\n"moon"\n',
        b"word;n\nsun;1\nmoon;2\n",
        b"Wort\nsun\nmoon\n",
        b"sun 70\nmoon 9\n",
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
        ("v.txt", b"", None, "holds no vectors"),
        ("v.tsv", b"word\tfrequency\nsun\t70\nmoon\t9\n", None, "one number a row"),
        ("v.model", pickle.dumps({"sun": [1, 0]}), None, "pickle.*save_word2vec_format"),
        ("v.npy", npy(np.array([{"sun": 1}])), None, "pickle"),
        ("v.npy", npy(np.eye(9))[:-5], None, "cut short"),
        ("v.npy", npy(np.ones(3)), None, "shape .3,."),
        ("v.zip", zipped({"50d.txt": CLEAN, "100d.txt": CLEAN}), None, "“100d.txt”.*member="),
        ("v.csv", b"en,fr,x,y\nsun,soleil,1,0\nmoon,lune,0,1\n", None, "which column holds the words"),
        ("v.txt", b"just some prose\nand some more\n", None, "not a file of vectors"),
        ("v.bin", b"999999999 300\nsun " + ONE, None, "cut short"),
        ("v.bin", (793712314).to_bytes(4, "little") + bytes(60), None, "fastText model"),
        ("v.png", b"\x89PNG\r\n\x1a\n" + bytes(range(256)), None, "a picture"),
        ("v.tsv", b"1\t0\n0\t1\n", b"a\nb\nc\nd\n", "4 lines"),
        ("v.csv", b",0,1,2", None, "no rows"),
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
    ours, theirs = read_vectors(path), gensim().KeyedVectors.load_word2vec_format(path, **options)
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


@pytest.mark.parametrize("word", ["naïve", "привет", "湖边"])
def test_a_word_cut_in_mid_character_spoils_no_other(word):
    assert read(f"sun 1 0\n{word} 1 1\n".encode() + b"cut\xc3 2 2\n").words[:2] == ("sun", word)

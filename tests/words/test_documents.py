"""Corpora and documents, from text files and from tables."""

import json
from collections import Counter

import pytest

import nlpviz
from nlpviz.io.files import Upload

REVIEWS = ["A warm, fine film", "", "Dull film, and long"]


def counts(corpus):
    return dict(zip(corpus.words, corpus.counts.tolist(), strict=True))


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("r.csv", 'Customer,Feedback\nAnn Lee,"A warm, fine film"\nBo Li,\nCy Roe,"Dull film, and long"\n'),
        ("r.csv", 'Review text,Rating\n"A warm, fine film",5\n,3\n"Dull film, and long",1\n'),
        ("r.jsonl", "\n".join(json.dumps({"text": text, "label": 1}) for text in REVIEWS)),
    ],
)
def test_a_table_gives_its_texts_row_for_row(name, text):
    file = Upload(name, text.encode())
    assert nlpviz.read_documents(file) == REVIEWS
    assert counts(nlpviz.read_corpus(file)) == Counter(" ".join(REVIEWS).lower().replace(",", "").split())


def test_a_lone_header_is_no_document():
    assert nlpviz.read_documents(Upload("r.csv", b"Reviews\ngood film\ndull film\n")) == [
        "good film",
        "dull film",
    ]


def test_of_two_columns_of_texts_the_user_chooses():
    file = Upload("p.tsv", b"en\tfr\nthe red cat\tle chat rouge\na big dog\tun grand chien\n")
    for read in (nlpviz.read_documents, nlpviz.read_corpus):
        with pytest.raises(nlpviz.InputError, match=r"“en”, “fr”.*column="):
            read(file)
    assert nlpviz.read_documents(file, "fr") == ["le chat rouge", "un grand chien"]
    assert nlpviz.read_corpus(file, column=1).words == ("the", "red", "cat", "a", "big", "dog")


def test_a_corpus_in_an_older_encoding():
    file = Upload("pl.txt", "Wczoraj byłem w kinie i film bardzo mi się podobał.".encode("cp1250"))
    assert nlpviz.read_corpus(file).words[:2] == ("wczoraj", "byłem")


def test_uploads_have_limits_in_all_and_paths_have_none(monkeypatch, tmp_path):
    monkeypatch.setattr("nlpviz.words.documents.MOST_CHARACTERS", 15)
    monkeypatch.setattr("nlpviz.words.corpus.UPLOAD_TOKENS", 5)
    (path := tmp_path / "a.txt").write_text("one two six")
    for read in (nlpviz.read_documents, nlpviz.read_corpus):
        assert read([path, path])
        with pytest.raises(nlpviz.InputError, match="limit"):
            read([Upload("a.txt", path.read_bytes())] * 2)


@pytest.mark.parametrize("read", ["read_corpus", "read_documents", "read_questions", "read_vectors"])
def test_a_treebank_is_named_for_what_it_is(read):
    with pytest.raises(nlpviz.InputError, match="CoNLL-U treebank"):
        getattr(nlpviz, read)(Upload("a.conllu", b"1\tHi\thi\tINTJ\t_\t_\t0\troot\t_\t_\n\n"))

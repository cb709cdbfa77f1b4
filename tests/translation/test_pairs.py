import gzip
import json

import pytest

from nlpviz.core.errors import InputError
from nlpviz.io.files import Upload
from nlpviz.translation.pairs import read_pairs, read_sentences

PAIRS = [("Oui, très bien.", "Yes, fine."), ("nul", "null"), ("Où ?", "Where?")]
TSV = "".join(f"{f}\t{e}\n" for f, e in PAIRS)


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("clean.tsv", TSV.encode()),
        ("windows.txt", TSV.replace("\n", "\r\n\r\n").encode("utf-16")),
        ("packed.tsv.gz", gzip.compress(TSV.encode())),
        ("named.csv", ("My list\nEnglish;French\n" + "".join(f"{e};{f}\n" for f, e in PAIRS)).encode()),
        ("other languages.tsv", f"English\tGerman\n{TSV}".encode()),
        ("numbered.tsv", "".join(f"{i}\t{f}\t{i}0\t{e}\n" for i, (f, e) in enumerate(PAIRS)).encode()),
        (
            "hub.jsonl",
            "".join(json.dumps({"translation": {"en": e, "fr": f}}) + "\n" for f, e in PAIRS).encode(),
        ),
        ("credited.txt", TSV.replace("\n", "\tCC BY\n").encode()),
    ],
)
def test_tables_as_people_save_them(name, data):
    assert read_pairs(Upload(name, data)) == PAIRS


def test_two_files_stay_in_step_across_an_empty_line():
    with pytest.warns(UserWarning, match="Row 2 has only one side: “two”"):
        pairs = read_pairs(Upload("a.fr", b"un\n\ntrois\n"), Upload("a.en", b"one\ntwo\nthree\n"))
    assert pairs == [("un", "one"), ("trois", "three")]


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ([Upload("a.txt", b"un\ndeux\n")], "one column"),
        ([Upload("a.fr", b"un\ndeux\n"), Upload("a.en", b"one\n")], "a.fr has 2 and a.en has 1"),
        ([Upload("a.tsv", b"un\tone\teins\ndeux\ttwo\tzwei\n")], "which column holds the sources"),
        ([Upload("a.tsv", b"source\ttarget\n")], "no rows under it"),
    ],
)
def test_mistakes_are_named(files, message):
    with pytest.raises(InputError, match=message):
        read_pairs(*files)


def test_the_user_chooses_among_three_languages():
    file = Upload("a.tsv", b"un\tone\teins\ndeux\ttwo\tzwei\n")
    assert read_pairs(file, source_column=3, target_column=1) == [("eins", "un"), ("zwei", "deux")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", "Oui, merci.\n\nNon.\n"),
        ("a.sgm", "<seg>Oui, merci.</seg>\n<seg/>\n<seg>Non.</seg>"),
        ("a.csv", 'id,note,French\n1,yes,"Oui, merci."\n2,gap,\n3,no,Non.\n'),
    ],
)
def test_sentences_keep_their_places(name, content):
    sentences = read_sentences(Upload(name, content.encode()))
    assert (sentences, sentences.places) == (["Oui, merci.", "Non."], [0, 2])

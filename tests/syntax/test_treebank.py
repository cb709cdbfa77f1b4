import gzip

import conllu
import pytest

import nlpviz
from nlpviz import InputError, read_treebank
from nlpviz.io.files import Upload
from nlpviz.io.reader import read_text
from nlpviz.syntax.treebank import to_conllu


def row(identity, form, head="_", label="_"):
    return f"{identity}\t{form}\t_\t_\t_\t_\t{head}\t{label}\t_\t_\n"


def read(text, name="trees.conllu"):
    return read_treebank(Upload(name, text if isinstance(text, bytes) else text.encode()))


ONE = row(1, "Zoë", 2, "nsubj") + row(2, "dîne", 0, "root")
TWO = f"{ONE}\n{ONE}\n"


def test_multiword_tokens_are_not_words():
    [tree] = read(
        row("1-2", "du") + row(1, "de", 3, "case") + row(2, "le", 3, "det") + row(3, "pain", 0, "root")
    )
    assert (tree.words, tree.heads, tree.labels) == (["de", "le", "pain"], [3, 3, 0], ["case", "det", "root"])
    assert tree.text == "du pain"


def test_empty_nodes_are_not_words():
    [tree] = read(row(1, "a", 0, "root") + row("1.1", "gone") + row(2, "b", 1, "dep"))
    assert tree.words == ["a", "b"]


@pytest.mark.parametrize("word", ["#", "_", "New York", "nan", '"', "a\u2028b"])
def test_odd_words_stay_words(word):
    assert read(row(1, word, 0, "root"))[0].words == [word]


@pytest.mark.parametrize(
    "saved",
    [
        TWO.replace("\n", "\r\n").encode("utf-8-sig"),
        TWO.encode("utf-16"),
        TWO.strip(),
        ONE + ONE,
        TWO.replace("\n\n", "\n \n\n\n"),
        TWO.replace("\n\n", "\n" + "\t" * 9 + "\n"),  # a spreadsheet's empty row
        TWO.replace("\t", "   "),
        TWO.replace("\t_\t_\n", "\n"),  # CoNLL-X without its last two columns
        "# a title\n\n" + TWO,
        "# global.columns = ID FORM HEAD DEPREL\n" + "1\tZoë\t2\tnsubj\n2\tdîne\t0\troot\n\n" * 2,
    ],
)
def test_files_as_people_save_them(saved):
    assert read(saved) == read(TWO)


def test_a_bad_sentence_is_named_and_the_rest_keep_their_numbers():
    two_roots = "# sent_id = odd\n" + row(1, "a", 0) + row(2, "b", 0)
    with pytest.warns(UserWarning, match=r"Sentence 3 \(odd, line 8\) is not a tree: 2 words have head 0"):
        trees = read(f"{TWO}{two_roots}\n{ONE}")
    assert [each.metadata["sent_id"] for each in conllu.parse(to_conllu(trees))] == ["1", "2", "4"]


def test_sentences_with_no_heads_are_parsed_but_not_scored_or_learnt_from():
    bare = read((row(1, "I") + row(2, "ran") + "\n") * 12)
    assert (bare[0].words, bare[0].heads) == (["I", "ran"], []) and read(to_conllu(bare))[0].heads == []
    parser = nlpviz.load("parser")
    parsed = parser.parse(bare)
    assert parsed[0].heads == [2, 0]
    for needs_heads in (
        parser.evaluate,
        nlpviz.train_parser,
        nlpviz.census,
        lambda trees: nlpviz.attachment_scores(parsed, trees),
        lambda trees: nlpviz.transitions(trees[0]),
        lambda trees: nlpviz.plot(trees[0]),
    ):
        with pytest.raises(InputError, match="needs sentences with heads"):
            needs_heads(bare)
    assert parser.evaluate(bare + read(TWO)).numbers == [13, 14]


def test_gzip():
    assert read(gzip.compress(TWO.encode()), "trees.conllu.gz") == read(TWO)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no sentences"),
        ("Just some prose.", "not CoNLL-U.* plain text"),
        ("( (S (NP I) (VP ran)))", "Penn Treebank"),
        ("Ada\tB-PER\nran\tO\n", "entity tags"),
        ('{"tokens": ["a"]}', "JSON"),
        (ONE + "3\tcut\t_", "word 3 has only 3 columns"),
        (ONE + row(5, "a", 2), "word 3 has the ID “5”"),
        (row(1, "a") + row(2, "b", 0), "word 1 has no head"),
        (row(1, "a", 0) + row(2, "b", 7), "word 2 has head 7"),
        (row(1, "a", 0) + row(2, "b", 0), "2 words have head 0"),
        (row(1, "a", 0) + row(2, "b", 3) + row(3, "c", 2), "circle"),
        (row("1-5", "ab") + row(1, "a", 0), "multiword token"),
    ],
)
def test_bad_files_name_their_cause(text, cause):
    with pytest.raises(InputError, match=cause):
        read(text)


@pytest.mark.parametrize("name", ["fr_gsd", "he_iahltwiki"])
def test_a_real_treebank_survives_reading_and_writing(data, name):
    path = data(f"ud-other/{name}-ud-test.conllu.gz")
    trees, original = read_treebank(path), conllu.parse(read_text(path))
    written = to_conllu(trees)
    assert read(written) == trees
    fields = ("id", "form", "lemma", "upos", "feats", "head", "deprel")
    for ours, theirs in zip(conllu.parse(written), original, strict=True):
        for a, b in zip(ours, theirs, strict=True):
            assert all(a[f] == b[f] for f in (fields if isinstance(b["id"], int) else fields[:2]))
        assert ours.metadata["text"].split() == theirs.metadata["text"].split()

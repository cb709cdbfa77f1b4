import pytest

from nlpviz import InputError, read_tokens, train_ngrams
from nlpviz.core import limits
from nlpviz.io.files import Upload
from nlpviz.language import corpus
from nlpviz.text.tokenisers import wikitext_words

ROWS = b'id,review\n1,"Red fox runs, fast"\n2,a,b\n3,red hen sits\n4,old fox sits\n'
TWO = b"english,french\nred fox runs,le renard court\nred hen sits,la poule dort\n"


def test_a_text_read_in_pieces_has_the_same_tokens(monkeypatch):
    monkeypatch.setattr(corpus, "PIECE", 1001)
    for shift in range(12):
        text = "a " * shift + "Don't go.\n\n  \nU.S. x\n" * 200 + "one long line " * 300 + "湖" * 2500
        assert read_tokens(Upload("a.txt", text.encode())) == wikitext_words(text)


def test_a_table_gives_a_line_a_row_and_lists_a_bad_one():
    with pytest.warns(UserWarning, match="Row 3"):
        tokens = read_tokens(Upload("a.csv", ROWS))
    assert " ".join(tokens) == "red fox runs , fast </s> red hen sits </s> old fox sits </s>"


def test_the_readers_keywords_pass_through_training():
    with pytest.raises(InputError, match=r"“english”, “french”.*text="):
        train_ngrams(Upload("a.csv", TWO))
    assert "poule" in train_ngrams(Upload("a.csv", TWO), text="french").words
    assert "żółw" in train_ngrams(Upload("a.txt", "żółw".encode("iso8859-2")), encoding="iso8859-2").words


@pytest.mark.parametrize(
    ("data", "kind"),
    [
        (b"# text = Hi\n1\tHi\thi\tINTJ\tUH\t_\t0\troot\t_\t_\n", "CoNLL-U"),
        (b"2 10\n" + (b"sun" + b" -0.25" * 10 + b"\n") * 2, "word vectors"),
        (b"<!DOCTYPE html><p>Hi</p>", "HTML"),
        (b"%PDF-1.4\n", "PDF"),
    ],
)
def test_another_kind_of_file_is_named(data, kind):
    with pytest.raises(InputError, match=kind):
        read_tokens(Upload("a.txt", data))


@pytest.mark.parametrize("limit", ["CORPUS_TOKENS", "CORPUS_WORDS"])
def test_only_an_upload_is_cut_and_its_summary_says_so(monkeypatch, tmp_path, limit):
    monkeypatch.setattr(corpus, "PIECE", 1001)
    monkeypatch.setattr(limits, limit, 500)
    text, reports = "".join(f"w{n}\n" for n in range(3000)), []
    (tmp_path / "a.txt").write_text(text)
    tokens = read_tokens(Upload("a.txt", text.encode()), report=reports.append)
    assert 500 <= len(tokens) < 1500 and tokens == read_tokens(tmp_path / "a.txt")[: len(tokens)]
    assert reports[-1].summary.notes[0].startswith(f"Only the first {len(tokens):,} tokens")


def test_the_page_asks_for_the_column_and_then_counts_it(open_page):
    view = {"view": "N-grams", "corpus": "file", "sentence": "la poule dort"}
    run = open_page("language_models", view, files={"corpus-file": [Upload("a.csv", TWO)]})
    assert not run.figures and "which column" in run.notes[0]
    assert not any(run.change({"corpus-file-text": "french"}).figures["counts"].figures[0].table["unknown"])

import xml.etree.ElementTree as ElementTree

import pytest

from nlpviz.io.files import Upload
from nlpviz.pages.bleu.guide import GUIDE, SENT
from nlpviz.scoring.breakdown import sentence_bleu
from nlpviz.scoring.figures.sentence import marked_ngrams
from nlpviz.scoring.testsets import ParallelTexts
from nlpviz.ui.calls import Kept
from nlpviz.ui.expressions import Expression

S = "we walk to the lake"


def words_of(drawing):
    return list(ElementTree.fromstring(f"<svg>{drawing.body}</svg>").itertext())


def verdicts(run, n):
    table = run.figures["main"].table
    return [verdict for order, verdict in zip(table["n"], table["verdict"], strict=True) if order == n]


def score(run, name="Sentence BLEU"):
    return float(next(note for note in run.notes if note.startswith(f"{name}: ")).split()[-1])


def test_the_experiments_show_what_they_claim(open_page):
    repeated, short, scrambled, paraphrase = (open_page("bleu", each.settings) for each in GUIDE.experiments)
    assert verdicts(repeated, 1) == ["matched"] * 2 + ["clipped"] * 7
    assert set(short.figures["main"].table["verdict"]) == {"matched"}
    assert score(short) == pytest.approx(29, abs=0.5)
    assert (set(verdicts(scrambled, 1)), set(verdicts(scrambled, 2))) == ({"matched"}, {"missed"})
    assert 0 < score(paraphrase) < score(scrambled)
    assert score(paraphrase, "chrF") > 2 * score(paraphrase)
    assert score(open_page("bleu", {**GUIDE.experiments[2].settings, "smoothing": "none"})) == 0


def test_the_page_says_why_two_words_score_0_as_a_corpus(open_page):
    run = open_page("bleu", {"hypothesis": "good morning", "references": "good morning"})
    assert (score(run), score(run, "As a corpus")) == (100, 0)
    assert any("no 3-gram" in note for note in run.notes)


def test_the_page_names_the_tokeniser_that_it_chose(open_page):
    run = open_page("bleu", {"hypothesis": "我们明天去湖边散步", "references": "我们今天去湖边散步"})
    assert score(run) == 66.06
    assert any("tok:zh" in note for note in run.notes)


def test_markup_is_drawn_as_typed():
    text = "x < y <b> <unk> *a* $2"
    drawn = words_of(marked_ngrams(sentence_bleu(text, [text], "none")))
    assert all(drawn.count(word) >= 2 for word in text.split())


def upload(open_page, output, reference, view="Systems"):
    files = {
        "systems": [Upload("out.txt", output.encode())],
        "reference-files": [Upload("ref.txt", reference.encode())],
    }
    return open_page("bleu", {"view": view, "set": "files"}, files=files)


def test_uploaded_empty_lines_count(open_page):
    assert "36.79" in words_of(upload(open_page, f"{S}\n\n", f"{S}\n{S}\n").figures["formula"])


def test_unequal_uploads_are_refused_with_both_counts(open_page):
    assert "out.txt has 2 and ref.txt has 1" in upload(open_page, f"{S}\n{S}\n", f"{S}\n").errors[0]


@pytest.mark.parametrize("view", ["Systems", "Lengths", "Words", "N-grams", "Segments"])
def test_a_test_set_of_empty_lines_opens(open_page, view):
    assert not upload(open_page, "\n", "\n", view).errors


def test_a_table_opens_its_worst_segment(open_page):
    table = Upload("t.csv", f"source,reference,mine\nun,{S},{S}\ndeux,{S},we run\n".encode())
    run = open_page("bleu", {"view": "Segments", "set": "table", "sort": "worst"}, files={"table": [table]})
    assert run.figures["segment"].table["n-gram"][:2] == ["we", "run"]
    assert any("Segment 2" in note and "deux" in note for note in run.notes)


def test_translations_sent_from_another_page_are_scored(open_page):
    texts = ParallelTexts({"translator": [S, "oh well"]}, {"reference": [S, ""]})
    held = {SENT: Kept(texts, Expression(("texts",)))}
    assert "86.94" in words_of(
        open_page("bleu", {"view": "Systems", "set": "sent"}, held=held).figures["formula"]
    )


def test_a_picked_ngram_lasts_as_long_as_its_hypothesis(open_page):
    run = open_page("bleu", {"ngram": 1})
    assert "“old” is matched" in run.notes[0]
    assert "“old” is matched" in run.change({"smoothing": "none"}).notes[0]
    assert "ngram" not in run.change({"hypothesis": S}).view


def test_picks_in_a_test_set_go_with_its_files(open_page):
    def files(*lines):
        return {"table": [Upload("t.csv", "\n".join(["reference,a,b", *lines]).encode())]}

    picks = {"segment": 2, "system": "a", "find": "we", "system-columns": '["a"]'}
    run = open_page(
        "bleu", {"view": "Segments", "set": "table", **picks}, files=files(f"{S},x,y", f"{S},we,z")
    )
    assert any("Segment 2 by a" in note for note in run.notes)
    run = run.change({"view": "Lengths"})
    assert not picks.keys() & run.change(files=files("p,q,r", "s,t,u")).view.keys()


@pytest.mark.parametrize("view", ["Systems", "Segments"])
@pytest.mark.parametrize("kind", ["files", "table"])
def test_the_program_reads_the_users_files_by_name(open_page, same_figures, view, kind):
    lines = {
        "systems": f"{S}\nwe run\n",
        "reference-files": f"{S}\n{S}\n",
        "table": f"ref\tmine\n{S}\twe walk\n",
    }
    files = {key: [Upload(f"{key}.txt", text.encode())] for key, text in lines.items()}
    run = open_page("bleu", {"view": view, "set": kind}, files=files)
    assert S not in run.python
    same_figures(run, *(each[0] for each in files.values()))


def test_the_csv_of_a_contrast_counts_matches_and_not_bar_lengths(open_page):
    table = open_page("bleu", {"view": "N-grams"}).figures["ngrams"].layout.meta["table"]
    assert min(table["times matched by errs anywhere"]) == 0 < max(table["times matched by errs anywhere"])


def test_the_end_of_a_long_text_can_be_drawn(open_page):
    text = " ".join(f"w{i}" for i in range(200))
    drawn = words_of(open_page("bleu", {"hypothesis": text, "references": text, "from": 51}).figures["main"])
    assert drawn.count("w199") == drawn.count("w50") == 2 and "w49" not in drawn

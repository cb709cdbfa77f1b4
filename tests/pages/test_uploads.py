"""What every page does with a file: it is read once, shown, and can be corrected."""

import pickle
import threading

import pytest

import nlpviz
from nlpviz.io.files import Upload
from nlpviz.io.reader import Reader
from nlpviz.ui import visitors
from nlpviz.ui.jobs import Job

POLISH = "Wczoraj byłem w kinie i film bardzo mi się podobał."


def test_a_file_is_decoded_once_and_off_the_pages_thread(open_page, monkeypatch):
    threads, text = [], Reader.text

    def watched(file):
        threads.extend([threading.current_thread().name] if file.is_upload else [])
        return text(file)

    monkeypatch.setattr(Reader, "text", watched)
    run = open_page("gates", files={"text-file": [Upload("a.txt", POLISH.encode("cp1250"))]})
    (summary,) = run.summaries["text-file"]
    assert (summary.encoding, summary.first) == ("Windows-1250 (Central European)", {"Text": [POLISH]})
    assert run.change({"view": "Cell"}).change({"value": "forget"}).shown
    assert threads == ["nlpviz job"]


def test_a_correction_reaches_the_program_and_ends_with_its_file(open_page):
    run = open_page("gates", files={"text-file": [Upload("a.txt", POLISH.encode("cp1250"))]})
    run = run.change({"text-file-encoding": "cp1252"})
    assert "nlpviz.read_text('a.txt', encoding='cp1252')" in run.python
    run = run.change(files={"text-file": [Upload("a.txt", POLISH.encode())]})
    assert run.summaries["text-file"][0].first == {"Text": [POLISH]} and "encoding" not in run.python


@pytest.mark.parametrize("value", ["7", "[1]", "{}", "base64", '""'])
def test_a_wrong_correction_in_a_link_is_no_fault(open_page, value):
    keys = ("encoding", "separator", "header", "sheet", "member", "text", "label", "positive")
    for key in keys:
        file = Upload("a.csv", b"text,label\nfine film,1\ndull film,0\n")
        run = open_page(
            "sentiment", {"view": "Your file", f"reviews-{key}": value}, files={"reviews": [file]}
        )
        assert not [error for error in run.errors if "fault in nlpviz" in error], key


def test_a_view_keeps_all_the_files_that_it_reads(open_page, monkeypatch):
    def no_training(*_, **__):
        raise nlpviz.InputError("Not trained.")

    names = []
    monkeypatch.setattr("nlpviz.networks.transfer.train_tagger", no_training)
    monkeypatch.setattr(Reader, "__enter__", lambda file: names.append(file.name) or file)
    files = [Upload(f"{n}.vec", f"sun {n} 0\nmoon 0 1\n".encode()) for n in range(1, 6)]
    open_page(
        "window_classifier", {"view": "Vectors", "data": "synthetic"}, files={"vector-files": files}
    ).change()
    assert sorted(name for name in names if name.endswith(".vec")) == [file.name for file in files]


def test_a_pickle_given_as_a_model_is_named():
    with pytest.raises(nlpviz.InputError, match="Python pickle"):
        nlpviz.load(Upload("w2v.model", pickle.dumps({"a": 1})))


def test_a_job_may_be_dropped_while_its_page_waits_for_it(open_page, monkeypatch):
    """As by a newer run of the page, when a slider is nudged twice."""
    start = Job.start

    def dropped_and_started(job, work):
        me = visitors.VISITORS["test"]
        for key in list(me.jobs):
            me.drop_job(key)
        return start(job, work)

    monkeypatch.setattr(Job, "start", dropped_and_started)
    assert "Cancelled." in open_page("gates", files={"text-file": [Upload("a.txt", b"A tide")]}).notes

import csv
from collections import Counter

import numpy as np
import pytest

from nlpviz import VectorSettings, compare_vector_methods, skip_gram_update, train_vectors, watch_training
from nlpviz.core.errors import InputError
from nlpviz.core.progress import Cancelled
from nlpviz.io.files import Upload
from nlpviz.text.tokenisers import plain_words
from nlpviz.words import corpora, corpus
from nlpviz.words.settings import METHODS

TOY = corpora.named_corpus(corpora.TOY)
KINDS = {word: kind for kind, words in corpora.TOY_KINDS.items() for word in words.split()}


def test_words_lose_case_and_punctuation_in_any_script(monkeypatch):
    text = "The café, the CAFE\u0301 — don’t!\n\n湖边 हिन्दी x_1\0🙂"
    words = ["the", "café", "the", "café", "don", "t", "湖", "边", "हिन्दी", "x_1"]
    assert plain_words(text) == words
    monkeypatch.setattr("nlpviz.io.reader.BLOCK", 20)
    read = corpus.read_corpus([Upload("a.txt", text.replace("\0", " ").encode())])
    assert [read.words[i] if i >= 0 else "|" for i in read.ids] == [*words[:6], "|", "|", *words[6:], "|"]
    assert read.counts.tolist() == [2, 2, 1, 1, 1, 1, 1, 1]


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("threads", [1, 2])
def test_each_method_finds_the_toy_groups(method, threads):
    run = watch_training(
        TOY,
        VectorSettings(method, dim=20, epochs=20 if method == "glove" else 5, threads=threads, subsample=0),
    )
    right = [KINDS.get(run.vectors.neighbours(word, 1)[0][0]) == kind for word, kind in KINDS.items()]
    assert np.mean(right) > 0.9
    assert method == "svd" or run.history.losses[-1] < run.history.losses[0]


def test_a_seed_repeats_and_folders_are_read(tmp_path):
    (tmp_path / "news.txt").write_text(corpora.synthetic_news()[:30_000], encoding="utf-8")
    first, again = (train_vectors(path, dim=20).matrix for path in (tmp_path, str(tmp_path / "news.txt")))
    assert (first == again).all()
    assert (first != train_vectors([tmp_path], dim=20, seed=1).matrix).any()


def test_the_map_does_not_jump_or_change_its_past():
    histories = []
    watch_training(TOY, VectorSettings(dim=20), report=lambda progress: histories.append(progress.snapshot))
    histories = list(dict.fromkeys(histories))  # a report may repeat the last snapshot
    whole, early = (histories[i].paths(list(KINDS)) for i in (-1, 20))
    np.testing.assert_array_equal(whole[:20], early)
    assert abs(np.diff(whole[15:], axis=0)).max() < 0.15 * np.ptp(whole)


def test_the_race_times_all_four():
    curves = compare_vector_methods(
        corpora.named_corpus(corpora.SYNTHETIC), VectorSettings(dim=20, epochs=8), "Sample pairs"
    ).curves
    assert list(curves) == list(METHODS.values())
    assert all(seconds == sorted(seconds) and scores[-1] > 0.3 for seconds, scores in curves.values())


def test_a_race_on_few_words_gives_all_four_a_dimension_for_each():
    text = b"the cook puts salt and water in a large pot\nthe guests eat rice and fish at a long table\n"
    race = compare_vector_methods(corpus.read_corpus([Upload("a.txt", text)]), VectorSettings(min_count=1))
    assert race.dim == len(set(text.split())) and list(race.curves) == list(METHODS.values())


def test_the_csv_of_glove_has_every_pair(monkeypatch):
    monkeypatch.setattr("nlpviz.words.glove.WRITTEN", 500)
    words = plain_words(corpora.synthetic_news())[:400]
    counts = Counter()
    for d in (1, 2, 3):
        for a, b in zip(words, words[d:], strict=False):
            counts[a, b] += 1 / d
            counts[b, a] += 1 / d
    read = corpus.read_corpus([Upload("a.txt", " ".join(words).encode())])
    run = watch_training(read, VectorSettings("glove", dim=8, window=3, min_count=1))

    def saved(word, column):
        rows = csv.DictReader(run.glove_csv(word).decode("utf-8-sig").splitlines())
        return {(row["word i"], row["word j"]): float(row[column]) for row in rows}

    fit = run.glove_fit("fire")
    assert len(counts) > len(run.glove_fit().counts) and saved("", "count X") == pytest.approx(counts)
    drawn = dict(zip(zip(fit.centres, fit.contexts, strict=True), fit.dots + fit.biases, strict=True))
    assert saved("fire", "v·u + b + b̃") == pytest.approx(drawn, abs=1e-5)


def test_one_update_lowers_both_losses():
    trace = skip_gram_update("the cat sat on the mat", 3, epochs=5)
    assert all(step.loss < step.update.loss for step in (trace.softmax, trace.sampled))
    assert trace.softmax.update.predictions.sum() == pytest.approx(1)


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        ("", {}, "fewer than 3"),
        ("a b c d a b c", {}, "minimum count .min_count. to 2"),
        ("a\nb\nc\n", {"min_count": 1}, "side by side"),
        ("a b c", {"min_count": 1, "method": "svd"}, "lower the dimension"),
        ("a b c " * 5, {"subsample": 1e-9}, "subsampl"),
        ("a b c", {"method": "lsa"}, "no method"),
        ("a b c", {"window": 0}, "window is 0"),
    ],
)
def test_a_small_corpus_is_told_what_to_change(text, options, cause):
    with pytest.raises(InputError, match=cause):
        train_vectors(Upload("small.txt", text.encode()), **options)


@pytest.mark.parametrize("method", ["glove", "svd"])
def test_counting_in_slices_can_be_cancelled_and_changes_no_count(monkeypatch, method):
    settings, notes = VectorSettings(method, dim=8, epochs=1), Counter()
    whole = watch_training(TOY, settings)
    for module in ("corpus", "cooccurrence", "glove"):
        monkeypatch.setattr(f"nlpviz.words.{module}.SLICE", 400)
    sliced = watch_training(TOY, settings, report=lambda progress: notes.update([progress.note]))
    assert notes["counting"] > len(TOY.ids) / 400 * settings.window
    if method == "svd":
        assert notes["factorising"] > 12
        np.testing.assert_allclose(sliced.vectors.matrix, whole.vectors.matrix, atol=1e-3)
    else:
        assert notes["shuffling"] > 1 and sliced.state.loss == pytest.approx(whole.state.loss, rel=0.3)


def test_a_cancelled_run_takes_no_further_step(monkeypatch):
    steps = []
    monkeypatch.setattr("nlpviz.words.word2vec.descend", lambda *_: steps.append(1) or (1.0, 1))

    def cancel(progress):
        if steps:
            raise Cancelled

    with pytest.raises(Cancelled):
        train_vectors(TOY, epochs=5000, report=cancel)
    assert len(steps) <= 2


def test_a_long_svd_runs_apart_and_gives_the_same_vectors(monkeypatch):
    here = train_vectors(TOY, "svd", dim=8)
    monkeypatch.setattr("nlpviz.words.cooccurrence.LONG_QR", 0)
    apart = train_vectors(TOY, "svd", dim=8, report=lambda progress: None)
    np.testing.assert_allclose(apart.matrix, here.matrix, atol=1e-4)

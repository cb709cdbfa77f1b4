"""Each experiment shows what its text claims, and uploads work."""

import re

import numpy as np
import pytest

import nlpviz
from nlpviz.course.guides import guide
from nlpviz.draw import text_width
from nlpviz.draw.labels import place
from nlpviz.io.files import Upload
from nlpviz.io.store import pack
from nlpviz.pages.corpus_input import WATCHED
from nlpviz.words import corpora


@pytest.fixture
def experiment(open_page):
    def run(page, number, **changes):
        shown = open_page(page, {**guide(page).experiments[number].settings, **changes})
        assert shown.errors == []
        return shown

    return run


def labels(bars):
    return list(bars.layout.yaxis.ticktext)


def places(word_map):
    return {
        word: (x, y)
        for t in word_map.data
        if t.hovertext
        for word, x, y in zip(t.hovertext, t.x, t.y, strict=True)
    }


def test_grammar_is_a_direction(experiment):
    assert labels(experiment("word_vectors", 0).figures["analogy"].figures[1])[0] == "gave"


def test_opposites_are_neighbours(experiment):
    assert "cold" in experiment("word_vectors", 1).figures["main"].figures[1].table["word"]


def test_the_vectors_hold_a_stereotype(experiment):
    at = places(experiment("word_vectors", 2).figures["axes"])
    assert at["nurse"][0] > at["engineer"][0]


def test_tsne_keeps_more_neighbours(experiment):
    titles = (
        experiment("word_vectors", 3, projection=name).figures["main"].figures[0].layout.title.text
        for name in ("t-SNE", "PCA")
    )
    tsne, pca = (int(re.search(r"(\d+)%", title)[1]) for title in titles)
    assert tsne > pca


def test_toy_words_end_beside_their_own_kind(experiment):
    table = experiment("word2vec", 0).figures["main"].frames.table
    kinds = {word: kind for kind, words in corpora.TOY_KINDS.items() for word in words.split()}
    words, points = table["word"][-24:], np.stack([table["x"], table["y"]], 1)[-24:]
    nearest = np.linalg.norm(points[:, None] - points, axis=2).argsort(1)[:, 1]
    assert [kinds[words[i]] for i in nearest] == [kinds[word] for word in words]
    assert min(table["loss"]) > 0.9 * table["loss"][-1], "the few words that end the text make no dip"


def test_true_neighbours_share_the_probability(experiment):
    table = experiment("word2vec", 1).figures["update"].frames.table
    assert 0.1 < table["predictions"][table["targets"].argmax()] < 0.5


def test_gloves_two_sets_score_alike(experiment):
    titles = dict.fromkeys(experiment("word2vec", 2).figures["sets"].table["list"])
    v, u, _ = (float(title.split()[-1]) for title in titles)
    assert v > 0.5 and abs(u - v) < 0.05


def test_one_hot_cosines_are_zero(experiment):
    ones, dense = (np.array(f.data[0].z) for f in experiment("word_counts", 0).figures["one-hot"].figures)
    assert (ones == np.eye(5)).all() and dense[0, 1] > 0.4


def test_raw_counts_have_one_towering_singular_value(experiment):
    raw, ppmi = (
        experiment("word_counts", 1, weighting=w).figures["svd"].figures[0].data[0].y
        for w in ("Counts", "PPMI")
    )
    assert raw[0] / raw[9] > 2 * ppmi[0] / ppmi[9]


def test_search_knows_no_synonyms(experiment):
    shown = experiment("word_counts", 2)
    assert [bar.name for bar in shown.figures["search"].data] == ["dog"]
    assert "kitten" in shown.notes[0]


@pytest.mark.parametrize("view", ["Map", "Analogies", "Own axes", "Odd one out", "Compare"])
def test_uploaded_projector_files(open_page, data, view):
    slots = {"labels": "meta", "vectors-files": "vecs"}
    files = {slot: [data(f"vector-formats/projector/{name}.tsv")] for slot, name in slots.items()}
    shown = open_page("word_vectors", {"vectors": "file", "view": view}, files=files)
    assert shown.errors == [] and shown.figures


def test_an_unknown_word_leaves_the_map_and_isolating_narrows_it(open_page):
    shown = open_page("word_vectors", {"word": "phisics", "only": "5 6 7 x 99999999"})
    assert "physics" in shown.errors[0]
    assert len(places(shown.figures["main"].figures[0])) == 3


def test_uploaded_labels_colour_the_map(open_page):
    file = Upload("kinds.csv", b"word;kind\ndog;pet\ncat;pet\nwolf;wild\n")
    figure = (
        open_page("word_vectors", {"words": "Five themes"}, files={"labels": [file]})
        .figures["main"]
        .figures[0]
    )
    assert {t.name: t.hovertext for t in figure.data if t.name in ("pet", "wild")} == {
        "pet": ("dog", "cat"),
        "wild": ("wolf",),
    }


def test_an_uploaded_corpus_trains_or_says_what_to_change(open_page):
    def train(text):
        return open_page(
            "word2vec", files={"corpus-files:corpus": [Upload("a.txt", text.encode())]}, press="run"
        )

    assert len(train(nlpviz.synthetic_news()[:50_000]).figures["main"].captions) > 20
    assert "fewer than 3" in train("one two one two").errors[0]


def test_a_table_of_documents(open_page):
    file = Upload("films.csv", b'id,review\n1,"good, good film"\n2,dull film\n')
    shown = open_page("word_counts", {"view": "TF-IDF"}, files={"files": [file]})
    assert shown.notes[0] == "tf: “good” in document 1: 2"
    assert shown.notes[2].endswith("2 · 1.405 / 2.984 = 0.942")


ONE, TWO = np.float32([1, 0]).tobytes(), np.float32([0, 1]).tobytes()


@pytest.mark.parametrize(
    ("files", "second"),
    [
        ({"v.txt": b"sun 1 0\nmoon 0 1\n"}, "moon"),
        ({"v.txt": b"2 2\nsun 1 0\n. . . 0 1\n"}, ". . ."),
        ({"v.csv": b"sun,1,0\nnull,0,1\n"}, "null"),
        ({"v.bin": b"2 2\nsun " + ONE + b"moon " + TWO}, "moon"),
        ({"v.bin": b"2 2\nsun " + ONE + b"\nmoon " + TWO + b"\n"}, "moon"),
        ({"v.tsv": b"1\t0\n0\t1\n", "meta.tsv": b"word\nsun\nmoon\n"}, "moon"),
    ],
)
def test_two_uploaded_vectors_make_a_map(open_page, files, second):
    uploads = {
        slot: [Upload(*file)] for slot, file in zip(("vectors-files", "labels"), files.items(), strict=False)
    }
    shown = open_page("word_vectors", {"vectors": "file"}, files=uploads)
    assert shown.errors == [] and set(places(shown.figures["main"].figures[0])) == {"sun", second}


def test_a_fasttext_model_is_named(open_page, data):
    files = {"vectors-files": [data("vector-formats/crime-and-punishment.bin")]}
    assert "fastText model" in open_page("word_vectors", {"vectors": "file"}, files=files).errors[0]


def test_tiny_maps_draw_or_state_their_minimum(open_page):
    few = {"words": "Typed", "word": ""}
    five = open_page("word_vectors", few | {"projection": "t-SNE", "typed": "red blue dog cat king"})
    assert len(places(five.figures["main"].figures[0])) == 5
    three = open_page("word_vectors", few | {"projection": "UMAP", "typed": "red blue dog"})
    assert "UMAP draws 5 to" in three.errors[0]


def test_odd_cells_and_one_letter_words_are_terms(open_page):
    for file, terms in (
        (Upload("d.txt", b"a b\nb c\n"), {"a", "b", "c"}),
        (Upload("d.csv", b"null\nnan\nNA\n"), {"null", "nan", "na"}),
        (Upload("d.tsv", b'"nice film\tpos\ndull\tneg\n'), {"nice", "film", "dull"}),
    ):
        figure = open_page("word_counts", {"view": "TF-IDF"}, files={"files": [file]}).figures["weights"]
        assert set(figure.data[0].meta["columns"]) == terms


def test_other_watched_words_need_no_new_run(open_page, monkeypatch):
    run = open_page("word2vec")
    monkeypatch.setattr("nlpviz.words.training.states", None)
    table = run.change({"watch": "day, man, new zzz"}).figures["main"].frames.table
    assert set(table["word"]) == {"day", "man", "new"}


def test_a_rare_word_can_be_watched(open_page):
    rarest = nlpviz.named_corpus("Synthetic news").words[-1]
    shown = open_page("word2vec", {"watch": f"day man {rarest}", "min-count": 1, "epochs": 1})
    assert rarest in shown.figures["main"].frames.table["word"]


def test_a_reopened_model_shows_its_words_and_no_training_controls(open_page):
    file = Upload(
        "mine.safetensors",
        pack(nlpviz.train_vectors(nlpviz.named_corpus("Synthetic news"), epochs=1).to_stored()),
    )
    shown = open_page("word2vec", files={"model-file": [file]})
    assert set(places(shown.figures["saved"])) == set(WATCHED["Synthetic news"].replace(",", "").split())
    assert not shown.app.select_slider


def test_no_label_covers_another():
    random = np.random.default_rng(0)
    words = ["w" * n for n in random.integers(1, 9, 40)]
    half = np.array([(0.45 * text_width(word, 14), 7) for word in words])
    for middles in place(words, random.uniform(0, 300, (20, 40, 2)), (300, 300)):
        covers = (abs(middles[:, None] - middles) < half[:, None] + half).all(2)
        assert (covers == np.diag(np.isfinite(middles[:, 0]))).all() and covers.sum() > 20

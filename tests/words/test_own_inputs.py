"""Students' own inputs, against answers that are worked out here or by another library."""

import io
import re
from collections import Counter
from xml.etree import ElementTree

import numpy as np
import pandas as pd
import pytest
import torch
from scipy.stats import spearmanr
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.metrics import silhouette_score

import nlpviz
from nlpviz.io.files import Upload
from nlpviz.textbook.cosine import unit
from nlpviz.words import verdicts
from nlpviz.words.figures.window import WHOLE

SEVEN_WORDS = """\
Every morning my sister feeds six goats.
Our neighbour paints wooden boats beside lakes.
Heavy rain flooded three small villages yesterday.
Students often read long novels during winter."""
TWELVE_WORDS = """\
The old farmer drove his red tractor across the muddy field today.
A young doctor opened her small clinic near the busy railway station.
The children built a tall castle from wet sand on the beach.
My brother cooked spicy noodles for all our hungry friends last night."""
TEXTS = {
    "short": "hello world",
    "four sentences": SEVEN_WORDS,
    "long": "\n".join(nlpviz.synthetic_news().split("\n")[:6]),
    "Russian": "Мама мыла раму.\nПапа мыл машину, а мама читала.",
    "repeated": "buffalo buffalo Buffalo buffalo bison\n" * 14,
    "same words": "dog bites man\nman bites dog",
}
each_text = pytest.mark.parametrize("text", TEXTS.values(), ids=TEXTS)


def lines_of(text):
    return [re.findall(r"\w+", line.lower()) for line in text.strip().split("\n")]


def pairs_of(text, window):
    """Each centre word's pairs, with their distances."""
    return [
        [(a, b, abs(i - j)) for j, b in enumerate(line) if 0 < abs(i - j) <= window]
        for line in lines_of(text)
        for i, a in enumerate(line)
    ]


def visible(element, step):
    if int(element.get("data-from", 0)) <= step < int(element.get("data-until", 10**9)):
        yield element
        for child in element:
            yield from visible(child, step)


def drawn_cells(root, step):
    """The matrix on screen at a step, read back from where its labels and cells stand."""
    marks = list(visible(root, step))
    rows = {float(e.get("y")): e.text for e in marks if e.get("text-anchor") == "end"}
    columns = {float(e.get("x")): e.text for e in marks if "rotate" in e.get("transform", "")}
    cells = {}
    for tip, _, label in (e for e in marks if e.find("title") is not None):
        row = min(rows, key=lambda y: abs(y - float(label.get("y"))))
        cells[rows[row], columns[float(label.get("x"))]] = float(tip.text)
    return set(rows.values()), cells


@each_text
def test_every_step_of_the_window_shows_the_counts_so_far(text):
    text = re.sub(r"(\w{9})\w+", r"\1", text)  # longer words are shortened on screen
    stepper = nlpviz.plot(nlpviz.count_cooccurrences(text, 2, distance=True))
    root, X, steps = ElementTree.fromstring(f"<svg>{stepper.frames.body}</svg>"), Counter(), pairs_of(text, 2)
    for step, pairs in enumerate(steps):
        for a, b, d in pairs:
            X[a, b] += 1 / d
        if step < 200 and step % 7 == 1:
            words, cells = drawn_cells(root, step)
            assert {word for a, b, _ in pairs for word in (a, b)} <= words, "the figure follows the window"
            assert cells == {pair: x for pair, x in X.items() if set(pair) <= words}
    words, cells = drawn_cells(root, len(stepper.captions) - 1)
    assert stepper.start == -1 and cells == {pair: x for pair, x in X.items() if set(pair) <= words}
    assert len(words) == len({a for a, _ in X}) or len({a for a, _ in X}) > WHOLE
    numbers = [column for name, column in stepper.frames.table.items() if name not in ("centre word", "near")]
    assert np.sum(numbers) == sum(X.values())


def test_any_row_and_step_of_a_long_text_can_be_reached(open_page):
    run = open_page("word_counts", {"text": TEXTS["long"], "row-of": "wicket", "from-word": 401})
    captions, centre = run.figures["main"].captions, pairs_of(TEXTS["long"], 1)[400][0][0]
    assert captions[0].startswith(f"In the row of “{centre}”") and "“wicket” and" in captions[-1]


def test_one_text_serves_the_window_and_all_of_tfidf(open_page):
    run = open_page("word_counts", {"text": TWELVE_WORDS}).change({"view": "TF-IDF", "term": "Noodles"})
    terms = {word for line in lines_of(TWELVE_WORDS) for word in line}
    assert set(run.figures["weights"].data[0].meta["columns"]) == terms and len(terms) > 40
    assert run.notes[0] == "tf: “noodles” in document 4: 1"


@each_text
def test_tfidf_and_its_downloads_equal_scikit_learn(text):
    documents, reference = text.strip().split("\n"), TfidfVectorizer(token_pattern=r"\w+")
    theirs, table = reference.fit_transform(documents).toarray(), nlpviz.tfidf(text)
    saved = pd.read_csv(io.BytesIO(table.to_csv()), keep_default_na=False, dtype={"term": str})
    weights = saved.pivot_table("weight", "document", "term", fill_value=0)
    np.testing.assert_allclose(weights[reference.get_feature_names_out()], theirs, atol=1e-6)
    np.testing.assert_allclose(list(table.cosines().values())[1:], theirs @ theirs.T, atol=1e-6)
    assert set(nlpviz.plot(table).layout.meta["table"]) - {"in document"} == set(weights)
    found, query = table.search(documents[-1]), reference.transform(documents[-1:]).toarray()[0]
    np.testing.assert_allclose(found.to_columns()["cosine"], theirs @ query)
    assert sum(bar.x[0] for bar in nlpviz.plot(found).data) == pytest.approx(1) == found.share


def test_a_term_and_a_rank_are_found_among_many_documents(open_page):
    table = nlpviz.tfidf(nlpviz.synthetic_news())
    holding = {d for d, line in enumerate(lines_of(nlpviz.synthetic_news())) if "mangoes" in line}
    rows, columns = table.drawn(term="Mangoes")
    assert set(rows) == holding and table.columns["mangoes"] in columns
    run = open_page("word_counts", {"view": "Search", "source": "news", "query": "the zebra", "rank": 11})
    assert run.figures["search"].layout.meta["table"]["document"] == table.search("the", 20).titles[10:]
    assert "weak match" in run.notes[1]


@each_text
def test_one_update_equals_autograd(text):
    trace = nlpviz.skip_gram_update(text, 10**6 + 1)
    c, o = trace.ids[[trace.centre, trace.context]]
    U, V = (torch.tensor(matrix, requires_grad=True) for matrix in (trace.U, trace.V))
    (loss := -(U @ V[c]).log_softmax(0)[o]).backward()
    assert trace.softmax.update.loss == pytest.approx(loss.item())
    np.testing.assert_allclose(trace.softmax.V, trace.V - trace.alpha * V.grad.numpy())
    drawing = nlpviz.plot(trace).frames
    assert drawing.height < 600 and set(drawing.table["word"]) == set(trace.words)
    assert all(f">{trace.words[w][:8]}" in drawing.body for w in (c, *trace.sampled.update.rows))


@each_text
def test_the_svd_of_an_upload_equals_numpys(text):
    corpus = nlpviz.read_corpus(Upload("a.txt", f"{text}\none more line\nalone".encode()))
    factors, X = nlpviz.svd_vectors(corpus, window=2, dim=10), np.zeros((len(corpus.words),) * 2)
    for a, b, _ in (pair for pairs in pairs_of(f"{text}\none more line", 2) for pair in pairs):
        X[corpus.words.index(a), corpus.words.index(b)] += 1
    ppmi = np.log2(np.maximum(X * X.sum() / np.maximum(np.outer(X.sum(0), X.sum(1)), 1), 1))
    np.testing.assert_allclose(factors.spectrum, np.linalg.svdvals(ppmi)[:10], rtol=0.02, atol=1e-4)
    assert "no neighbours" in verdicts.of_neighbours(factors.vectors, "alone")


def test_a_sentence_is_a_list_of_words(open_page):
    run = open_page("word_counts", {"view": "One-hot", "one-hot": "Well, " + TWELVE_WORDS.split("\n")[0]})
    assert not run.errors and (np.array(run.figures["one-hot"].figures[0].data[0].z) == np.eye(12)).all()


def test_chance_is_the_best_cosine_of_random_vectors():
    x = unit(np.random.default_rng(0).standard_normal((2000, 20), np.float32))
    best = np.sort(x @ x.T)[:, -2]
    assert nlpviz.Vectors(("w",) * 2000, x).chance == pytest.approx(np.median(best), abs=0.01)


def test_the_silhouette_equals_scikit_learns():
    projection = nlpviz.load("vectors").project(range(1000, 1060))
    groups = projection.clusters(5)
    expected = silhouette_score(projection.group.directions, groups, metric="cosine")
    assert projection.silhouette(groups) == pytest.approx(expected, abs=1e-5)


def test_clusters_of_rows_with_one_label_stay_apart():
    vectors = nlpviz.Vectors(("iris",) * 4, np.float32([[1, 0], [1, 0.1], [0, 1], [0.1, 1]]))
    a, b, c, d = vectors.project(range(4)).clusters(2)
    assert a == b != c == d


@pytest.mark.parametrize(
    ("strong", "weak", "view"),
    [
        ({}, {"odd": "red green blue yellow"}, "Odd one out"),
        ({"b": "men"}, {"a": "banana", "b": "justice", "c": "violin"}, "Analogies"),
        ({"y": "good better, bad worse"}, {"y": "good better, worse bad"}, "Own axes"),
        ({"words": "Five themes"}, {"words": "Commonest"}, "Map"),
    ],
)
def test_a_weak_best_is_called_weak(open_page, strong, weak, view):
    run = open_page("word_vectors", {"view": view} | strong)
    assert "weak" not in " ".join(run.notes) and "weak" in " ".join(run.change(weak).notes)


def test_saved_answers_have_a_row_for_each_question():
    vectors = nlpviz.load("vectors")
    pairs = nlpviz.evaluate(vectors, Upload("q.txt", b"cat dog 1\nzzz dog 5\ncat law 9\nsea ocean 4\n"))
    known = [vectors.similarity(*pair) for pair in (("cat", "dog"), ("cat", "law"), ("sea", "ocean"))]
    assert list(pairs.to_columns()["cosine"]) == pytest.approx([known[0], "", *known[1:]], abs=1e-6)
    assert pairs.spearman == pytest.approx(spearmanr([1, 9, 4], known)[0])
    assert "weak" in verdicts.of_scores(pairs)
    analogies = nlpviz.evaluate(vectors, Upload("q.txt", b"zzz a b c\nman king woman queen\n"))
    assert list(analogies.to_columns()["answer given"]) == ["", "queen"]


def test_glove_shows_any_words_pairs(open_page):
    run = open_page("word2vec", {"view": "GloVe", "corpus": "Toy sentences", "pairs-of": "furry"})
    table, X = run.figures["fit"].figures[1].layout.meta["table"], Counter()
    corpus = nlpviz.named_corpus("Toy sentences")
    text = " ".join(corpus.words[w] if w >= 0 else "\n" for w in corpus.ids)
    for a, b, d in (pair for pairs in pairs_of(text, 5) for pair in pairs):
        X[b] += (a == "furry") / d
    assert dict(zip(table["word j"], table["count X"], strict=True)) == pytest.approx(+X, rel=1e-4)


def test_a_paragraph_trains_and_is_called_too_small(open_page):
    files = {"corpus-files:corpus": [Upload("a.txt", TWELVE_WORDS.encode())]}
    run = open_page("word2vec", files=files, press="run")
    assert not run.errors and run.figures and "48 tokens are far too few" in run.notes[0]


def test_too_many_pairs_are_refused_in_an_upload_only(monkeypatch):
    monkeypatch.setattr("nlpviz.words.cooccurrence.UPLOAD_PAIRS", 50)
    with pytest.raises(nlpviz.InputError, match="limit of 50 different pairs"):
        nlpviz.svd_vectors(nlpviz.read_corpus(Upload("a.txt", TWELVE_WORDS.encode())))
    assert nlpviz.svd_vectors(nlpviz.named_corpus("Toy sentences")).vectors.dim == 50

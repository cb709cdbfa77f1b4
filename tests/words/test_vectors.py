import numpy as np
import pytest
from sklearn.decomposition import PCA

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Cancelled
from nlpviz.io import models
from nlpviz.io.files import Upload
from nlpviz.textbook.cosine import unit
from nlpviz.words.embeddings import input_embeddings
from nlpviz.words.evaluation import evaluate
from nlpviz.words.questions import STANDARD, read_questions
from nlpviz.words.vectors import Vectors, largest
from tests.words.peer import gensim


@pytest.fixture(scope="module")
def vectors():
    return models.load("vectors")


def in_gensim(vectors):
    keyed = gensim().KeyedVectors(vectors.dim)
    keyed.add_vectors(list(vectors.words), vectors.matrix)
    return keyed


def test_answers_equal_gensim(vectors):
    theirs, meals = in_gensim(vectors), ["breakfast", "lunch", "river", "dinner"]
    for ours, expected in (
        (vectors.neighbours("Frog"), theirs.most_similar("frog")),
        (vectors.analogy("man", "king", "woman"), theirs.most_similar(["king", "woman"], ["man"])),
        (vectors.odd_one_out(meals), [(word, x) for x, word in theirs.rank_by_centrality(meals)[::-1]]),
    ):
        assert [word for word, _ in ours] == [word for word, _ in expected]
        assert dict(ours) == pytest.approx(dict(expected), abs=1e-5)


def test_an_unknown_word_gets_near_spellings(vectors):
    with pytest.raises(InputError, match=r"“languege” is not among .* language"):
        vectors.neighbours("languege")


def test_analogy_scores_equal_gensim_even_with_cased_words(vectors, data):
    noise = np.random.default_rng(0).normal(0, 0.1, (500, vectors.dim)).astype("f4")
    words = (*vectors.words[:2000], *(word.upper() for word in vectors.words[500:1000] if word.isalpha()))
    rows = [vectors.row(word) for word in words[2000:]]
    cased = Vectors(words, np.vstack([vectors.matrix[:2000], vectors.matrix[rows] + noise[: len(rows)]]))
    _, sections = in_gensim(cased).evaluate_word_analogies(str(data(STANDARD["Analogies"])))
    theirs = {s["section"]: (len(s["correct"]), len(s["correct"] + s["incorrect"])) for s in sections[:-1]}
    scores = evaluate(cased)
    assert {name: counts[:2] for name, counts in scores.by_category().items()} == theirs
    assert not scores.right[scores.worst()].any()


@pytest.mark.parametrize("name", ["WordSim-353", "SimLex-999"])
def test_similarity_scores_equal_gensim(vectors, data, name):
    pearson, spearman, unknown = in_gensim(vectors).evaluate_word_pairs(data(STANDARD[name]))
    ours = evaluate(vectors, name)
    expected = (pearson[0], spearman[0], 1 - unknown / 100)
    assert (ours.pearson, ours.spearman, ours.coverage) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    "text",
    [
        "# note\ncat\tdog\t7.5\nnull\tsea\t1\n",
        "Ratings\r\n\r\nword 1;word 2;score\r\ncat;dog;7,5\r\nnull;sea;1\r\n",
        '"cat","dog",7.5\nnull,sea,1',
        "cat dog 7.5\nnull  sea 1\n",
        "word1\tword2\tPOS\tSimLex999\tSimAssoc333\ncat\tdog\tN\t7.5\t3\nnull\tsea\tA\t1\t2\n",
        "7.5 cat dog\n1 null sea\n",
        '{"a": "cat", "b": "dog", "score": 7.5}\n{"a": "null", "b": "sea", "score": 1}\n',
    ],
)
def test_pair_files_as_people_save_them(text):
    test = read_questions(Upload("q.txt", text.encode()))
    assert (test.pairs, test.scores) == ((("cat", "dog"), ("null", "sea")), (7.5, 1))


def test_own_analogies(vectors):
    scores = evaluate(vectors, Upload("q.txt", b": mine\nMan King Woman Queen\nzzz a b c\n"))
    assert scores.by_category() == {"mine": (1, 1, 2)}
    with pytest.warns(match="Line 2 has 3 words"):
        assert evaluate(vectors, Upload("q.txt", b"he she his her\nonly three words\n")).coverage == 1


@pytest.mark.parametrize(
    "text",
    [
        ": royal,,,\nman,king,woman,queen\nboy,prince,girl,princess\n: verbs,,,\ngo,went,see,saw\n",
        "a,b,c,d\n: royal\nman,king,woman,queen\nboy,prince,girl,princess\n: verbs\ngo,went,see,saw\n",
        "royal;man;king;woman;queen\nroyal;boy;prince;girl;princess\nverbs;go;went;see;saw\n",
    ],
)
def test_analogies_in_a_table(text):
    test = read_questions(Upload("q.csv", text.encode()))
    assert (test.categories, test.questions[2]) == (("royal", "royal", "verbs"), ("go", "went", "see", "saw"))


def test_of_two_columns_of_scores_the_user_chooses():
    file = Upload("q.tsv", b"cat\tdog\t7.5\t3\nnull\tsea\t1\t2\n")
    with pytest.raises(InputError, match="score="):
        read_questions(file)
    assert read_questions(file, score=4).scores == (3, 2)


def test_pca_equals_scikit_learn(vectors):
    x = unit(vectors.matrix[:200])
    ours, theirs = vectors.project(range(200), dims=3), PCA(3, svd_solver="full").fit(x)
    np.testing.assert_allclose(abs(ours.points), abs(theirs.transform(x)), atol=1e-3)
    assert f"{theirs.explained_variance_ratio_[0]:.0%}" in ours.axes[0]


def test_a_flat_cloud_keeps_all_its_neighbours():
    angles = np.random.default_rng(0).uniform(0, 6, 40)
    flat = np.stack([np.cos(angles), np.sin(angles), 0 * angles], 1)
    assert Vectors(("w",) * 40, flat).project(range(40)).kept.min() == 1


def test_tsne_is_seeded_and_small_maps_state_their_minimum(vectors):
    first, again = (vectors.project(range(5), "t-SNE").points for _ in range(2))
    assert np.isfinite(first).all() and (first == again).all()
    with pytest.raises(InputError, match="UMAP draws 5 to"):
        vectors.project(range(3), "UMAP")


def test_own_axes_and_clusters(vectors):
    projection = vectors.project_onto(
        [[("he", "she")], [("small", "large")]], ["uncle", "aunt", "copper", "zinc"]
    )
    assert projection.points[0, 0] < projection.points[1, 0]
    a, b, c, d = projection.clusters(2)
    assert a == b != c == d


def test_the_parallelogram_keeps_true_distances(vectors):
    trace = vectors.parallelogram("man", "king", "woman")
    for i, j in ((0, 1), (0, 2), (1, 2)):
        squared = 2 - 2 * vectors.similarity(trace.given[i], trace.given[j])
        assert np.sum((trace.points[i] - trace.points[j]) ** 2) == pytest.approx(squared, abs=1e-5)
    assert trace.answers[0][0] == "queen"


def test_gpt2_embeddings_are_whole_words(hub_model):
    vectors = input_embeddings(hub_model("openai-community/gpt2"))
    assert all(word.isalpha() for word in vectors.words)
    assert vectors.analogy("France", "Paris", "Japan")[0][0] == "Tokyo"


def test_the_largest_scores_are_those_of_a_full_sort():
    random = np.random.default_rng(0)
    for size, k in random.integers(1, (3000, 60), (200, 2)):
        scores = random.integers(0, random.choice([3, 10_000]), size).astype("f4")
        assert largest(scores, k).tolist() == np.argsort(-scores, kind="stable")[:k].tolist()


def test_answers_that_share_a_label_each_have_a_point():
    labelled = Vectors(tuple("abcxxx"), np.random.default_rng(0).standard_normal((6, 4), np.float32))
    trace = labelled.parallelogram("a", "b", "c")
    assert trace.answers == labelled.analogy("a", "b", "c") and len(np.unique(trace.points, axis=0)) == 6


def test_cancel_stops_tsne(vectors):
    reports = []

    def cancel_while_it_runs(progress):
        reports.append(progress)
        if len(reports) == 3:
            raise Cancelled

    with pytest.raises(Cancelled):
        vectors.project(range(3000), "t-SNE", report=cancel_while_it_runs)

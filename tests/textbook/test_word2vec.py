"""Skip-gram and CBOW against autograd, and the tuned kernel against them."""

import numpy as np
import pytest
import torch

import nlpviz
from nlpviz.textbook import cbow, skip_gram
from nlpviz.words import corpus, kernels, rows, word2vec
from tests.words.peer import gensim

log_sigmoid = torch.nn.functional.logsigmoid
NOISE = [4, 5, 4, 2]  # 2 is the observed word, so it is no noise


def matrices():
    return np.random.default_rng(0).normal(0, 0.5, (2, 7, 20))


def sampled_loss(u, v):
    return -log_sigmoid(u[2] @ v) - log_sigmoid(-u[[4, 5, 4]] @ v).sum()


@pytest.mark.parametrize("sampled", [False, True])
def test_gradients_equal_autograd(sampled):
    U, V = matrices()
    u, v = torch.tensor(U, requires_grad=True), torch.tensor(V, requires_grad=True)
    J = sampled_loss(u, v[1]) if sampled else -(u @ v[1]).log_softmax(0)[2]
    J.backward()
    update = skip_gram.sampled_update(U, V[1], 2, NOISE) if sampled else skip_gram.softmax_update(U, V[1], 2)
    assert update.loss == pytest.approx(J.item())
    skip_gram.descend(U, V, 1, update, 0.1)
    np.testing.assert_allclose((U, V), ((u - 0.1 * u.grad).detach(), (v - 0.1 * v.grad).detach()))


def test_cbow_steps_from_the_mean_of_its_window():
    U, V = matrices()
    u, v = torch.tensor(U, requires_grad=True), torch.tensor(V, requires_grad=True)
    J = sampled_loss(u, v[[1, 3]].mean(0))
    J.backward()
    assert cbow.train(U, V, np.array([1, 2, 3]), [0, 1, 0], [NOISE] * 3, 0.1) == pytest.approx(J.item())
    np.testing.assert_allclose((U, V), ((u - 0.1 * u.grad).detach(), (v - 0.1 * 2 * v.grad).detach()))


def test_subsampling_and_noise_equal_gensim():
    text = corpus.encode([nlpviz.synthetic_news()[:30_000]])
    model = gensim().Word2Vec(min_count=1, sample=1e-3)
    model.build_vocab_from_freq(dict(zip(text.words, text.counts.tolist(), strict=True)))
    at = [model.wv.key_to_index[word] for word in text.words]
    kept, drawn = model.wv.expandos["sample_int"] / 2**32, np.diff(model.cum_table, prepend=0) / 2**31
    np.testing.assert_allclose(skip_gram.keep_chance(text.counts, 1e-3), kept[at], atol=1e-6)
    np.testing.assert_allclose(skip_gram.noise_distribution(text.counts), drawn[at], atol=1e-6)


@pytest.mark.parametrize(("method", "textbook"), [("skipgram", skip_gram), ("cbow", cbow)])
def test_the_kernel_equals_the_textbook_on_a_whole_corpus(monkeypatch, method, textbook):
    text = corpus.encode(nlpviz.synthetic_news().split("\n")[:12])
    settings = nlpviz.VectorSettings(method, dim=20, epochs=4, min_count=2, subsample=0.01, rate=0.1)

    def descend(U, V, room, d, text, reaches, noise, alpha, is_cbow):
        return textbook.train(U, V, text, reaches, noise, alpha), 1

    tuned = nlpviz.watch_training(text, settings).state
    monkeypatch.setattr(word2vec, "descend", descend)
    plain = nlpviz.watch_training(text, settings).state
    assert abs(plain.U).max() > 0.3, "the context vectors start at 0, and have moved far"
    np.testing.assert_allclose((tuned.U, tuned.V), (plain.U, plain.V), atol=0.005)  # σ comes from a table


@pytest.mark.parametrize("textbook", [skip_gram, cbow])
def test_the_kernel_takes_the_textbook_step_and_reports_its_loss(textbook):
    U, V = rows.padded(7, 20), rows.padded(7, 20)
    U[:, :20], V[:, :20] = expected = matrices()
    text = np.int32([1, 2, 3, -1, 6]), np.int32([0, 1, 0, 1, 1]), np.int32([NOISE] * 5), np.float32(0.1)
    loss, _ = kernels.descend(U, V, rows.padded(2, 20), rows.width(V), *text, textbook is cbow)
    assert loss == pytest.approx(textbook.train(*expected, *text), abs=0.02)
    np.testing.assert_allclose((U[:, :20], V[:, :20]), expected, atol=5e-4)
    assert not U[:, 20:].any() and not V[:, 20:].any()


@pytest.mark.parametrize(
    ("name", "changed"),
    [("softmax", lambda scores: np.ones_like(scores) / len(scores)), ("descend", lambda *_: None)],
)
def test_one_update_follows_the_textbook(open_page, monkeypatch, name, changed):
    before = open_page("word2vec", {"view": "One update"}).drawn["update"]
    monkeypatch.setattr(skip_gram, name, changed)
    assert open_page("word2vec", {"view": "One update"}).drawn["update"] != before

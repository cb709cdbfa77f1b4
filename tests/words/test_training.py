import numpy as np
import pytest
import torch

from nlpviz.core.errors import InputError
from nlpviz.io.files import Upload
from nlpviz.text.tokenisers import plain_words
from nlpviz.words import corpora, corpus, glove, kernels, rows
from nlpviz.words.comparing import race
from nlpviz.words.projection import paths
from nlpviz.words.settings import METHODS, Settings
from nlpviz.words.train import train_vectors, watch
from nlpviz.words.update import applied, microscope, sampled_update, softmax_update

TOY = corpora.named(corpora.TOY)
KINDS = {word: kind for kind, words in corpora.TOY_KINDS.items() for word in words.split()}


def matrices(dim=20):
    return np.random.default_rng(0).normal(0, 0.5, (2, 7, dim))


def test_words_lose_case_and_punctuation_in_any_script(monkeypatch):
    text = "The café, the CAFE\u0301 — don’t!\n\n湖边 हिन्दी x_1\0🙂"
    words = ["the", "café", "the", "café", "don", "t", "湖", "边", "हिन्दी", "x_1"]
    assert plain_words(text) == words
    monkeypatch.setattr(corpus, "BLOCK", 45)
    read = corpus.read_corpus([Upload("a.txt", text.replace("\0", " ").encode())])
    assert [read.words[i] if i >= 0 else "|" for i in read.ids] == [*words[:6], "|", "|", *words[6:], "|"]
    assert read.counts.tolist() == [2, 2, 1, 1, 1, 1, 1, 1]


@pytest.mark.parametrize("sampled", [False, True])
def test_gradients_equal_autograd(sampled):
    U, V = matrices()
    u, v = torch.tensor(U, requires_grad=True), torch.tensor(V, requires_grad=True)
    scores, log_sigmoid = u @ v[1], torch.nn.functional.logsigmoid
    J = (
        -log_sigmoid(scores[2]) - log_sigmoid(-scores[[4, 5, 4]]).sum()
        if sampled
        else -scores.log_softmax(0)[2]
    )
    J.backward()
    update = sampled_update(U, V, 1, 2, [4, 5, 4]) if sampled else softmax_update(U, V, 1, 2)
    assert update.loss == pytest.approx(J.item())
    np.testing.assert_allclose(
        applied(U, V, 1, update, 0.1), (U - 0.1 * u.grad.numpy(), V - 0.1 * v.grad.numpy())
    )


def kernel_step(text, reaches, cbow):
    U, V = rows.padded(7, 20), rows.padded(7, 20)
    U[:, :20], V[:, :20] = matrices()
    noise = np.int32([[4, 5, 4, 2]] * len(text))  # 2 is the observed word, so it is no noise
    room, alpha = rows.padded(2, 20), np.float32(0.1)
    loss, _ = kernels.descend(
        U, V, room, rows.width(V), np.int32(text), np.int32(reaches), noise, alpha, cbow
    )
    assert not U[:, 20:].any() and not V[:, 20:].any()
    return U[:, :20], V[:, :20], loss


def test_the_kernel_takes_the_step_shown():
    U, V, loss = kernel_step([1, 2, -1, 3], [0, 1, 1, 1], cbow=False)
    shown = sampled_update(*matrices(), 1, 2, [4, 5, 4])
    np.testing.assert_allclose((U, V), applied(*matrices(), 1, shown, 0.1), atol=5e-4)
    assert loss == pytest.approx(shown.loss, abs=0.02)


def test_cbow_steps_from_the_mean_of_its_window():
    U, V, _ = kernel_step([1, 2, 3], [0, 1, 0], cbow=True)
    U0, V0 = matrices()
    mean = V0[[1, 3]].mean(0, keepdims=True)
    U1, moved = applied(U0, mean, 0, sampled_update(U0, mean, 0, 2, [4, 5, 4]), 0.1)
    np.testing.assert_allclose(U, U1, atol=5e-4)
    np.testing.assert_allclose(V[[1, 3]], V0[[1, 3]] + moved - mean, atol=5e-4)


def test_glove_follows_the_gradient_of_its_loss():
    W, b, x = matrices().astype("f4"), np.zeros((2, 7), "f4"), np.float32([16])
    w, bias = torch.tensor(W, requires_grad=True), torch.tensor(b, requires_grad=True)
    J = 0.16**0.75 * (w[0, 1] @ w[1, 2] + bias[0, 1] + bias[1, 2] - np.log(16)) ** 2 / 2
    J.backward()
    squares = np.ones_like(W), np.ones_like(b)
    loss = glove.descend(W, b, *squares, np.int32([[1, 2]]), np.log(x), glove.weight(x), np.float32(0.05))
    assert loss == pytest.approx(J.item(), rel=1e-5)
    np.testing.assert_allclose(W, (w - 0.05 * w.grad).detach(), atol=1e-6)
    np.testing.assert_allclose(b, -0.05 * bias.grad, atol=1e-6)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("threads", [1, 2])
def test_each_method_finds_the_toy_groups(method, threads):
    run = watch(
        TOY, Settings(method, dim=20, epochs=20 if method == "glove" else 5, threads=threads, subsample=0)
    )
    right = [KINDS.get(run.vectors.neighbours(word, 1)[0][0]) == kind for word, kind in KINDS.items()]
    assert np.mean(right) > 0.9
    assert method == "svd" or run.history.losses[-1] < run.history.losses[0]


def test_a_seed_repeats_and_folders_are_read(tmp_path):
    (tmp_path / "news.txt").write_text(corpora.news()[:30_000], encoding="utf-8")
    first, again = (train_vectors(path, dim=20).matrix for path in (tmp_path, str(tmp_path / "news.txt")))
    assert (first == again).all()
    assert (first != train_vectors([tmp_path], dim=20, seed=1).matrix).any()


def test_the_map_does_not_jump_or_change_its_past():
    histories = []
    watch(TOY, Settings(dim=20), report=lambda progress: histories.append(progress.snapshot))
    whole, early = (paths(histories[i], list(KINDS)).points for i in (-1, 20))
    np.testing.assert_array_equal(whole[:20], early)
    assert abs(np.diff(whole[15:], axis=0)).max() < 0.15 * np.ptp(whole)


def test_the_race_times_all_four():
    curves = race(corpora.named(corpora.NEWS), Settings(dim=20, epochs=8), "Bundled vectors")
    assert list(curves) == list(METHODS.values())
    assert all(seconds == sorted(seconds) and scores[-1] > 0.05 for seconds, scores in curves.values())


def test_the_step_under_the_microscope_lowers_both_losses():
    trace = microscope("the cat sat on the mat", 3, epochs=5)
    assert all(after.loss < before.loss for before, after in zip(trace.updates, trace.after, strict=True))
    assert trace.updates[0].predictions.sum() == pytest.approx(1)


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

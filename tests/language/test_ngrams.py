import gzip
import math

import numpy as np
import pytest

import nlpviz
from nlpviz.core.errors import InputError
from nlpviz.io.files import Upload
from nlpviz.language.ngrams import SMOOTHINGS, ngram_sparsity, train_ngrams
from nlpviz.text.tokenisers import wikitext_words


def counted(text, *args, **options):
    return train_ngrams(Upload("corpus.txt", text.encode()), *args, **options)


def random_lines(seed, count):
    random = np.random.default_rng(seed)
    words = ["a", "b", "c", "d", "e", "<unk>"]
    return [list(random.choice(words, random.integers(1, 9))) for _ in range(count)]


def as_text(lines):
    return "\n".join(" ".join(line) for line in lines)


def windows(line, n):
    padded = ["<s>"] * (n - 1) + line + ["</s>"]
    return [tuple(padded[i : i + n]) for i in range(len(line) + 1)]


@pytest.mark.parametrize("rule", SMOOTHINGS)
@pytest.mark.parametrize("order", [1, 2, 3, 5])
def test_scores_distributions_and_working_agree(rule, order):
    model = counted(as_text(random_lines(2, 30)), order, rule)
    trace = model.surprise(as_text(random_lines(3, 4)))
    for t, word in enumerate(trace.tokens):
        before = trace.tokens[:t]
        p = np.exp(model.continuing(model.vocabulary.encode(before))([()])[0])
        working = model.explain(before, word)
        assert p.sum() == pytest.approx(1)
        assert p[model.vocabulary.index[word]] == pytest.approx(2 ** -trace.bits[t])
        assert working.probability == pytest.approx(2 ** -trace.bits[t])
        assert working.shares.sum() == pytest.approx(working.probability)


@pytest.mark.parametrize("rule", SMOOTHINGS)
def test_an_unseen_history_still_gives_a_distribution(rule):
    model = counted("red fox runs", 3, rule)
    assert np.exp(model.next_token("fox red")([()])).sum() == pytest.approx(1)


def test_an_unknown_word_is_shown_and_finite_only_with_smoothing():
    trace = counted("red fox runs").surprise("red owl runs")
    assert math.isfinite(trace.perplexity)
    assert (trace.tokens[1], trace.unknown.tolist()) == ("owl", [False, True, False, False])
    assert counted("red fox runs", 3, "mle").perplexity("red owl runs") == math.inf


def test_working_names_the_history_within_the_line():
    levels = counted("red fox runs\nred hen").explain(["runs", "</s>", "red"], "fox").levels
    assert [level.history for level in levels] == [("<s>", "red"), ("red",), ()]
    assert (levels[0].count, levels[0].total, levels[0].followers) == (1, 2, 2)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Don\u2019t stop, U.S. role @-@ play", "don 't stop , u.s. role - play </s>"),
        ("a\r\n\r\n b <unk>", "a </s> b <unk> </s>"),
        ("我们 🙂 हिन्दी", "我 们 🙂 हिन्दी </s>"),
        ("cafe\u0301 zero\u200bwidth\ufeff", "café zerowidth </s>"),
    ],
)
def test_splitting(text, words):
    assert wikitext_words(text) == words.split()


def test_a_file_saved_on_windows_counts_the_same():
    text = "Red fox runs\nred hen sits\n"
    odd = Upload("c.txt.gz", gzip.compress(text.replace("\n", " \r\n\r\n").encode("utf-16")))
    assert train_ngrams(odd).next_words("red") == counted(text).next_words("red")


def test_a_saved_model_loads_again(tmp_path):
    model = counted(as_text(random_lines(0, 20)), 4, "add-k", k=0.1)
    nlpviz.save(model, tmp_path / "counts.safetensors")
    assert nlpviz.load(tmp_path / "counts.safetensors").next_words("a b") == model.next_words("a b")


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (" \n", {}, "no words"),
        ("a", {"order": 6}, "1 to 5"),
        ("a", {"smoothing": "good-turing"}, "kneser-ney"),
        ("a", {"k": 0}, "above 0"),
    ],
)
def test_mistakes_are_named(text, options, cause):
    with pytest.raises(InputError, match=cause):
        counted(text, **options)


def test_sparsity_counts_as_sets_do():
    lines = [[*line, "a", "b", "c", "d", "e", "a", "b", "c", "d"][:9] for line in random_lines(4, 50)]
    trace = ngram_sparsity(as_text(lines))
    for n in range(1, 6):
        seen = {g for line in lines[:45] for g in windows(line, n)}
        assert trace.distinct[n - 1] == len(seen)
        assert trace.unseen[n - 1] == np.mean(
            [g not in seen for line in lines[45:] for g in windows(line, n)]
        )


def test_generation_is_seeded_and_greedy_at_zero():
    model = counted("red fox runs\nred fox runs\nred hen sits", 3, "mle")
    drawn = model.generate("red", temperature=0)
    assert drawn.tokens == ("fox", "runs", "</s>")
    assert drawn.bits == pytest.approx([math.log2(3 / 2), 0, 0])
    assert {model.generate("red", seed=seed).tokens[0] for seed in range(20)} == {"fox", "hen"}
    assert model.generate(seed=3).tokens == model.generate(seed=3).tokens


def test_a_file_its_text_and_its_words_count_the_same():
    text = "Red fox runs\nred hen sits"
    for corpus in (text, wikitext_words(text)):
        assert nlpviz.count_ngrams(corpus).next_words("red") == counted(text).next_words("red")

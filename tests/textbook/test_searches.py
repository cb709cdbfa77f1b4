from collections import Counter
from itertools import product

import numpy as np
import pytest
import torch
from scipy.special import log_softmax
from scipy.stats import chisquare

import nlpviz
from nlpviz.nn.batched_search import beam_search_many
from nlpviz.textbook.beam_search import beam_search
from nlpviz.textbook.exhaustive_search import exhaustive_search, space_size
from nlpviz.textbook.greedy_search import greedy_search
from nlpviz.textbook.sampling import reshaped, sample
from nlpviz.textbook.search import best_extensions

V, END, LENGTH = 4, 0, 4
BOUNDS = {"end": END, "max_length": LENGTH}
SEEDS = range(30)


def random_model(seed, asked=None):
    """A different distribution after every prefix. Like a real model, it must meet parents first."""
    rows = {}

    def next_token(prefixes):
        for y in prefixes:
            assert not y or y[:-1] in rows
            if y not in rows:
                logits = 1.5 * np.random.default_rng([seed, len(y), *y]).normal(size=V)
                rows[y] = log_softmax(logits - (np.arange(V) == END))
        if asked is not None:
            asked.update(prefixes)
        return np.array([rows[y] for y in prefixes])

    return next_token


def every_output(model, length=LENGTH):
    """Brute force: each possible output with its log-probability."""
    outputs = [(*y, END) for t in range(length) for y in product(range(1, V), repeat=t)]
    outputs += product(range(1, V), repeat=length)
    return {y: sum(model([y[:t]])[0, y[t]] for t in range(len(y))) for y in outputs}


def test_the_space_is_counted_right():
    outputs = every_output(random_model(0))
    assert space_size(V, LENGTH) == len(outputs)
    assert np.exp(list(outputs.values())).sum() == pytest.approx(1)


@pytest.mark.parametrize("seed", SEEDS)
def test_width_one_is_greedy(seed):
    model = random_model(seed)
    assert beam_search(model, width=1, **BOUNDS) == greedy_search(model, **BOUNDS)


@pytest.mark.parametrize("seed", SEEDS)
def test_exhaustive_search_and_a_wide_beam_equal_brute_force(seed):
    model = random_model(seed)
    outputs = every_output(model)
    found = exhaustive_search(model, **BOUNDS)
    assert found.complete
    assert found.best.tokens == max(outputs, key=outputs.get)
    assert found.best.log_p == pytest.approx(max(outputs.values()))
    assert beam_search(model, width=len(outputs), **BOUNDS).best == found.best
    penalised = beam_search(model, width=len(outputs), length_penalty=1, **BOUNDS).best
    assert penalised.tokens == max(outputs, key=lambda y: outputs[y] / len(y))


@pytest.mark.parametrize("seed", SEEDS)
def test_the_budget_holds_and_a_sufficient_one_gives_the_proof(seed):
    full = exhaustive_search(random_model(seed), **BOUNDS)
    greedy = greedy_search(random_model(seed), **BOUNDS)
    for budget in range(1, full.calls + 1):
        asked = set()
        found = exhaustive_search(random_model(seed, asked), budget=budget, **BOUNDS)
        assert found.calls == len(asked) <= max(budget, greedy.calls)
        assert found.best.log_p >= greedy.best.log_p
        assert found.complete == (max(budget, greedy.calls) >= full.calls)


def test_greedy_loses_the_textbook_example():
    """Jurafsky and Martin's tree: "yes" is the likelier first word, and "ok ok" the likelier string."""
    ok, yes = 1, 2
    table = {(): [0.1, 0.4, 0.5], (ok,): [0.1, 0.7, 0.2], (yes,): [0.3, 0.3, 0.4]}

    def model(prefixes):
        return np.log([table.get(y, [1, 1e-30, 1e-30]) for y in prefixes])

    assert greedy_search(model, **BOUNDS).best == ((yes, yes, END), pytest.approx(np.log(0.2)))
    assert beam_search(model, width=2, **BOUNDS).best == ((ok, ok, END), pytest.approx(np.log(0.28)))


def test_beam_search_counts_its_calls_and_many_inputs_do_not_mix():
    asked = set()
    assert beam_search(random_model(1, asked), width=3, **BOUNDS).calls == len(asked)
    models = [random_model(seed) for seed in range(4)]
    together = beam_search_many(
        lambda inputs, prefixes: np.concatenate(
            [models[i]([y]) for i, y in zip(inputs, prefixes, strict=True)]
        ),
        end=END,
        max_lengths=[2, 3, 4, 5],
        width=3,
        length_penalty=0,
    )
    assert together == [beam_search(m, end=END, max_length=i + 2, width=3).best for i, m in enumerate(models)]


def test_samples_follow_the_models_distribution():
    model, random, draws = random_model(3), np.random.default_rng(0), 3000
    outputs = every_output(model, 2)
    seen = Counter(sample(model, end=END, max_length=2, random=random).best.tokens for _ in range(draws))
    expected = draws * np.exp(list(outputs.values()))
    assert chisquare([seen[y] for y in outputs], expected).pvalue > 0.01


@pytest.mark.parametrize(
    ("temperature", "top_k", "top_p"), [(0.5, 0, 1), (1, 3, 1), (1, 0, 0.6), (2, 9, 0.8)]
)
def test_temperature_top_k_and_top_p_equal_those_of_transformers(temperature, top_k, top_p):
    from transformers.generation import logits_process as hf

    log_p = log_softmax(np.random.default_rng(0).normal(size=30))
    scores = hf.TemperatureLogitsWarper(float(temperature))(None, torch.tensor(log_p)[None])
    scores = hf.TopPLogitsWarper(top_p)(None, hf.TopKLogitsWarper(top_k or 30)(None, scores))
    ours = reshaped(log_p, temperature=temperature, top_k=top_k, top_p=top_p)
    np.testing.assert_allclose(ours, scores.softmax(-1)[0], atol=1e-9)


@pytest.mark.parametrize("setting", [{"temperature": 0}, {"top_k": 1}, {"top_p": 0}])
def test_the_coldest_sampling_is_greedy(setting):
    model = random_model(5)
    drawn = sample(model, random=np.random.default_rng(0), **BOUNDS, **setting)
    assert drawn.best == greedy_search(model, **BOUNDS).best


@pytest.mark.parametrize(
    ("method", "name", "value"),
    [
        ("greedy", "greedy_search.likeliest", lambda log_p, k: np.argsort(-log_p)[1:k]),
        ("sampling", "sampling.reshaped", lambda log_p, **_: reshaped(log_p, temperature=3)),
        ("beam", "beam_search.best_extensions", lambda beam, log_p, k: best_extensions(beam, log_p, 1)),
        ("exhaustive", "exhaustive_search.ROUNDING", 3),
    ],
)
def test_a_change_in_a_search_changes_its_tree(monkeypatch, method, name, value):
    def branches():
        return nlpviz.plot(nlpviz.decode("Il pleut.", method=method)).table["branch"]

    before = branches()
    monkeypatch.setattr(f"nlpviz.textbook.{name}", value)
    assert branches() != before

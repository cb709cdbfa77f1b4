"""Run one search, or all four, on a model and a text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore, part
from nlpviz.decoding.traces import Decoding, Decodings, Draw, Samples
from nlpviz.decoding.writers import Writer, writer_of
from nlpviz.textbook.beam_search import beam_search
from nlpviz.textbook.exhaustive_search import exhaustive_search, space_size
from nlpviz.textbook.greedy_search import greedy_search
from nlpviz.textbook.sampling import reshaped, sample
from nlpviz.textbook.search import LogProbabilities, NextToken, Prefix, Search, likeliest

METHODS = ("greedy", "sampling", "beam", "exhaustive")
RANGES = {
    "width": (1, 100),
    "length_penalty": (0, 5),
    "temperature": (0, 100),
    "top_k": (0, 1_000_000),
    "top_p": (0, 1),
    "seed": (0, 2**63),
    "budget": (1, 5000),
    "max_length": (0, 500),
}


@dataclass(frozen=True)
class Settings:
    width: int = 5
    length_penalty: float = 0.0
    temperature: float = 1.0
    top_k: int = 0  # 0 keeps every token
    top_p: float = 1.0
    seed: int = 0
    budget: int = 300  # model calls for exhaustive search
    max_length: int = 0  # 0 suits the limit to the input

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            if not low <= getattr(self, name) <= high:
                raise InputError(f"{name} must be from {low} to {high:,}, and it is {getattr(self, name)}.")


def decode(
    text: str, model: Any = "translator", *, method: str = "beam", report: Report = ignore, **settings: Any
) -> Decoding:
    """Translate or continue `text` by one of METHODS. `settings` are the fields of `Settings`."""
    return decode_each(text, model, methods=[method], report=report, **settings)[0]


def compare_decoders(
    text: str, model: Any = "translator", *, report: Report = ignore, **settings: Any
) -> Decodings:
    """All four searches, on the same input and under the same length limit."""
    return Decodings(*decode_each(text, model, methods=METHODS, report=report, **settings))


def decode_each(
    text: str, model: Any, *, methods: Sequence[str], report: Report = ignore, **settings: Any
) -> list[Decoding]:
    """Several searches, for which the model reads the text once."""
    if not set(methods) <= set(METHODS):
        raise InputError(f"The method must be one of {', '.join(METHODS)}.")
    chosen, n = Settings(**settings), len(methods)
    report(Progress(0, "reading the text"))
    writer = writer_of(model, text, chosen.max_length)
    return [
        _run(writer, method, chosen, part(report, i / n, (i + 1) / n)) for i, method in enumerate(methods)
    ]


def draw_samples(
    text: str, model: Any = "translator", *, count: int = 6, report: Report = ignore, **settings: Any
) -> Samples:
    """Samples from `count` seeds in a row, with the working of the first."""
    if count < 1:
        raise InputError(f"count must be at least 1, and it is {count}.")
    chosen = Settings(**settings)
    writer = writer_of(model, text, chosen.max_length)
    found = [
        _run(
            writer,
            "sampling",
            replace(chosen, seed=chosen.seed + i),
            part(report, i / count, (i + 1) / count),
        )
        for i in range(count)
    ]
    y, draws = found[0].search.best.tokens, []
    for t, token in enumerate(y):
        log_p = writer.next_token([y[:t]])[0]
        q = reshaped(log_p, temperature=chosen.temperature, top_k=chosen.top_k, top_p=chosen.top_p)
        top = likeliest(log_p, 8).tolist()
        top = top if token in top else [*top[:-1], token]
        p_top, q_top = tuple(np.exp(log_p[top]).tolist()), tuple(q[top].tolist())
        draws.append(Draw(tuple(writer.labels(top)), p_top, q_top, top.index(token), int((q > 0).sum())))
    return Samples(tuple(s.text for s in found), tuple(s.log_p for s in found), tuple(draws), writer.note)


def _run(writer: Writer, method: str, settings: Settings, report: Report) -> Decoding:
    limit = writer.max_length

    def next_token(prefixes: Sequence[Prefix]) -> LogProbabilities:
        report(Progress(len(prefixes[0]) / limit, f"{method}, token {len(prefixes[0]) + 1}"))
        return writer.next_token(prefixes)

    search = _search(next_token, method, settings, end=writer.end, max_length=limit)
    seen = [search.best, *(h for step in search.steps for group in step for h in group)]
    tokens = sorted({h.tokens[-1] for h in seen}.union(search.best.tokens))
    return Decoding(
        method,
        search,
        labels=dict(zip(tokens, writer.labels(tokens), strict=True)),
        outputs={h.tokens: writer.text(h.tokens) for h in (search.best, *search.finished)},
        end=writer.end,
        length_penalty=settings.length_penalty if method == "beam" else 0.0,
        space=space_size(writer.vocabulary, limit),
        note=writer.note,
    )


def _search(next_token: NextToken, method: str, settings: Settings, **bounds: Any) -> Search:
    if method == "greedy":
        return greedy_search(next_token, **bounds)
    if method == "beam":
        return beam_search(next_token, width=settings.width, length_penalty=settings.length_penalty, **bounds)
    if method == "exhaustive":
        return exhaustive_search(next_token, budget=settings.budget, **bounds)
    return sample(
        next_token,
        random=np.random.default_rng(settings.seed),
        temperature=settings.temperature,
        top_k=settings.top_k,
        top_p=settings.top_p,
        **bounds,
    )

"""Run one search, or all four, on a model and a text."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import numpy as np

from nlpviz.core import topics
from nlpviz.core.errors import InputError
from nlpviz.core.limits import check_text
from nlpviz.core.progress import Progress, Report, ignore, part
from nlpviz.decoding.pretrained import prompt_hub_model
from nlpviz.decoding.prompted import Prompted, prompt_translator, prompt_word_model, with_cache
from nlpviz.decoding.table import TABLE, prompt_table
from nlpviz.decoding.traces import Decoding, Decodings, Draw, Samples
from nlpviz.io import hub, models
from nlpviz.io.files import Source, suffix_of
from nlpviz.nn.seq2seq import Seq2Seq
from nlpviz.text.subwords import choices_after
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
    chat: bool | None = None  # whether a hub model gets its chat template; by default a chat model does

    def __post_init__(self) -> None:
        for name, (low, high) in RANGES.items():
            if not low <= getattr(self, name) <= high:
                raise InputError(f"{name} must be from {low} to {high:,}, and it is {getattr(self, name)}.")


def decode(
    text: str,
    model: Any = "translator",
    *,
    method: str = "beam",
    with_greedy: bool = False,
    report: Report = ignore,
    **settings: Any,
) -> Decoding:
    """Translate or continue `text` by one of METHODS. `settings` are the fields of `Settings`.

    `with_greedy` runs greedy search as well, as `.greedy`, whose path the tree then marks.
    """
    if method not in METHODS:
        raise InputError(f"The method must be one of {', '.join(METHODS)}.")
    if not with_greedy or method == "greedy":
        return _decode_each(text, model, [method], Settings(**settings), report)[0]
    found, greedy = _decode_each(text, model, [method, "greedy"], Settings(**settings), report)
    return replace(found, greedy=greedy)


def compare_decoders(
    text: str, model: Any = "translator", *, report: Report = ignore, **settings: Any
) -> Decodings:
    """All four searches, on the same input and under the same length limit."""
    return Decodings(*_decode_each(text, model, METHODS, Settings(**settings), report))


def draw_samples(
    text: str, model: Any = "translator", *, count: int = 6, report: Report = ignore, **settings: Any
) -> Samples:
    """Samples from `count` seeds in a row, with the working of the first."""
    if count < 1:
        raise InputError(f"count must be at least 1, and it is {count}.")
    chosen = Settings(**settings)
    prompted = prompt(model, text, chosen.max_length, chosen.chat)
    seeded = enumerate(replace(chosen, seed=chosen.seed + i) for i in range(count))
    found = [_run(prompted, "sampling", each, part(report, i / count, (i + 1) / count)) for i, each in seeded]
    y, draws = found[0].search.best.tokens, []
    for t, token in enumerate(y):
        report(Progress(1, "the first sample's draws"))
        log_p = prompted.next_token([y[:t]])[0]
        q = reshaped(log_p, temperature=chosen.temperature, top_k=chosen.top_k, top_p=chosen.top_p)
        top = likeliest(log_p, 8).tolist()
        top = top if token in top else [*top[:-1], token]
        p_top, q_top = tuple(np.exp(log_p[top]).tolist()), tuple(q[top].tolist())
        labels = prompted.labels(top)
        if t or prompted.begins:
            labels = choices_after(prompted.labels([y[t - 1]])[0] if t else "", labels)
        draws.append(Draw(tuple(labels), p_top, q_top, top.index(token), int((q > 0).sum())))
    texts, scores, cut = zip(*((each.text, each.log_p, each.is_cut) for each in found), strict=True)
    return Samples(texts, scores, tuple(draws), prompted.note, cut)


def prompt(model: Any, text: str, max_length: int = 0, chat: bool | None = None) -> Prompted:
    """`model` is a translator or language model (itself, its name or its file), or a hub name or folder.

    With the model "table", the text is a table of probabilities. A `max_length` of 0 suits the limit to the input.
    """
    check_text(text)
    if isinstance(model, Source) and _is_stored(model):
        model = models.load(model)
    if model == TABLE:
        read = prompt_table(text)
    elif isinstance(model, str | Path):
        read = prompt_hub_model(model, text, max_length, chat)
    elif isinstance(model, Seq2Seq):
        read = prompt_translator(model, text)
    elif hasattr(model, "next_words"):
        read = prompt_word_model(model, text)
    else:
        raise InputError("This model writes no text: choose a translator or a language model.")
    return read._replace(next_token=with_cache(read.next_token), max_length=max_length or read.max_length)


def _is_stored(model: Source) -> bool:
    """Whether it is a bundled model or a file that nlpviz saved, and not the weights in a hub model's folder."""
    if model in topics.table("RECIPES"):
        return True
    return suffix_of(model) == ".safetensors" and not (isinstance(model, str | Path) and hub.find(model))


def _decode_each(
    text: str, model: Any, methods: Sequence[str], chosen: Settings, report: Report
) -> list[Decoding]:
    """Several searches, for which the model reads the text once."""
    report(Progress(0, "reading the text"))
    prompted, n = prompt(model, text, chosen.max_length, chosen.chat), len(methods)
    return [_run(prompted, each, chosen, part(report, i / n, (i + 1) / n)) for i, each in enumerate(methods)]


def _run(prompted: Prompted, method: str, settings: Settings, report: Report) -> Decoding:
    limit = prompted.max_length

    def next_token(prefixes: Sequence[Prefix]) -> LogProbabilities:
        report(Progress(len(prefixes[0]) / limit, f"{method}, token {len(prefixes[0]) + 1}"))
        return prompted.next_token(prefixes)

    search = _search(next_token, method, settings, end=prompted.end, max_length=limit)
    seen = [search.best, *(h for step in search.steps for group in step for h in group)]
    tokens = sorted({h.tokens[-1] for h in seen}.union(search.best.tokens))
    return Decoding(
        method,
        search,
        labels=dict(zip(tokens, prompted.labels(tokens), strict=True)),
        outputs={h.tokens: prompted.text(h.tokens) for h in (search.best, *search.finished)},
        end=prompted.end,
        length_penalty=settings.length_penalty if method == "beam" else 0.0,
        space=space_size(prompted.vocabulary, limit),
        note=prompted.note,
        begins=prompted.begins,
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

"""BLEU (Papineni, Roukos, Ward and Zhu, 2002), with sacreBLEU's conventions (Post, 2018)."""

from collections.abc import Mapping, Sequence

import numpy as np
import sacrebleu

from nlpviz.core.errors import InputError
from nlpviz.scoring.counting import count_ngrams, ngram_totals
from nlpviz.scoring.tokenising import suitable_tokeniser, word_tokens
from nlpviz.scoring.traces import Bleu, Floats, Integers, Settings, Tokens

# Each with its name in a signature.
SMOOTHINGS = {"exp": "exp", "floor": "floor[0.10]", "add-k": "add-k[1.00]", "none": "none"}
HIGHEST_ORDER = 9


def bleu(
    hypotheses: Sequence[str],
    references: Sequence[Sequence[str]],
    tokenize: str | None = None,
    *,
    lowercase: bool = False,
    order: int = 4,
    smoothing: str = "exp",
) -> Bleu:
    """Corpus BLEU. `references` has a list for each reference translation, as long as `hypotheses`."""
    check_parallel({"the hypothesis list": hypotheses}, references)
    settings = choose_settings(references, tokenize, lowercase, order, smoothing)
    statistics = segment_statistics(word_tokens([hypotheses, *references], settings), 1, order)
    return result(statistics.sum(0)[0], settings, len(references))


def clip(counts: Integers, systems: int) -> Integers:
    """Credit an n-gram at most as often as one reference has it. Rows are systems, then references."""
    clipped: Integers = np.minimum(counts[:systems], counts[systems:].max(0))
    return clipped


def segment_statistics(tokens: Tokens, systems: int, order: int) -> Integers:
    """(segment, system, [c, r, matches..., totals...]): summed over segments, all that BLEU needs."""
    c, lengths = tokens.lengths[:, :systems], np.sort(tokens.lengths[:, systems:])
    closest = np.abs(c[:, :, None] - lengths[:, None, :]).argmin(-1)  # the shorter of two equally close
    r = np.take_along_axis(lengths, closest, 1)
    matches = np.zeros((*c.shape, order), np.int64)
    for ngrams in count_ngrams(tokens, order):
        ngrams.add_by_segment(clip(ngrams.counts, systems), matches[..., ngrams.n - 1])
    return np.dstack([c, r, matches, ngram_totals(c, order)])


def formula(statistics: Integers | Floats, settings: Settings) -> tuple[Floats, Floats, Floats, Integers]:
    """BLEU, the precisions p_n, the brevity penalty and N, for statistics with any leading axes."""
    c, r = statistics[..., 0], statistics[..., 1]
    matches, totals = np.split(statistics[..., 2:].astype(float), 2, axis=-1)
    anything_matches = matches[..., :1] > 0

    # One p_n of 0 would make the whole product 0, so smooth it (Chen and Cherry, 2014).
    if settings.smoothing == "add-k":
        matches[..., 1:] += 1
        totals[..., 1:] += 1
    elif settings.smoothing == "floor":
        matches = np.where(matches == 0, 0.1, matches)
    elif settings.smoothing == "exp":
        matches = np.where(matches == 0, 0.5 ** np.cumsum(matches == 0, -1), matches)

    p = np.where((totals > 0) & anything_matches, matches / np.maximum(totals, 1), 0.0)
    used = totals > 0 if settings.effective_order else np.ones_like(totals, bool)
    N = np.maximum(used.sum(-1), 1)
    BP = np.where(c >= r, 1.0, np.exp(np.minimum(1 - r / np.maximum(c, 1), 0)) * (c > 0))
    score = BP * np.where(used, p, 1.0).prod(-1) ** (1 / N) * anything_matches[..., 0]
    return 100 * score, 100 * p, BP, N


def result(statistics: Integers, settings: Settings, references: int) -> Bleu:
    """One row of statistics as a score with its working."""
    score, precisions, penalty, used = formula(statistics, settings)
    c, r, *counts = statistics.tolist()
    return Bleu(
        score=float(score),
        precisions=tuple(precisions.tolist()),
        brevity_penalty=float(penalty),
        matches=tuple(counts[: settings.order]),
        totals=tuple(counts[settings.order :]),
        hypothesis_length=c,
        reference_length=r,
        orders_used=int(used),
        settings=settings,
        signature=signature(settings, references),
    )


def signature(settings: Settings, references: int) -> str:
    """The line with which sacreBLEU reproduces a score. Its format has no place for the order."""
    return (
        f"nrefs:{references}|case:{'lc' if settings.lowercase else 'mixed'}"
        f"|eff:{'yes' if settings.effective_order else 'no'}|tok:{settings.tokenize}"
        f"|smooth:{SMOOTHINGS[settings.smoothing]}|version:{sacrebleu.__version__}"
    )


def choose_settings(
    references: Sequence[Sequence[str]], tokenize: str | None, lowercase: bool, order: int, smoothing: str
) -> Settings:
    """Check the options, and pick the tokeniser if none is named."""
    if smoothing not in SMOOTHINGS:
        raise InputError(f"There is no smoothing {smoothing!r}; choose from {', '.join(SMOOTHINGS)}.")
    if not 1 <= order <= HIGHEST_ORDER:
        raise InputError(f"The order must be between 1 and {HIGHEST_ORDER}, not {order}.")
    return Settings(tokenize or suitable_tokeniser(references[0]), lowercase, order, smoothing)


def check_parallel(systems: Mapping[str, Sequence[str]], references: Sequence[Sequence[str]]) -> None:
    """Refuse texts that do not pair up segment by segment."""
    if not systems or not references:
        raise InputError("Scoring needs at least one system's output and one reference.")
    texts = [*systems.items(), *((f"reference {k}", text) for k, text in enumerate(references, 1))]
    first_name, first = texts[0]
    for name, text in texts:
        if isinstance(text, str):
            raise InputError(
                f"Give {name} as a list of segments, not one string: bleu([a, b], [[ref_a, ref_b]])."
            )
        if len(text) != len(first):
            longer = max(first, text, key=len)
            raise InputError(
                f"Segment counts differ: {first_name} has {len(first):,} and {name} has {len(text):,}."
                + " The longer one ends in an empty line, which counts as a segment." * (not longer[-1])
            )
    if len(first) == 0:
        raise InputError("There are no segments to score.")

"""Corpus BLEU as a public call: its checks, its settings and its signature. `textbook/bleu.py` has the formula."""

from collections.abc import Mapping, Sequence

import sacrebleu

from nlpviz.core.errors import InputError
from nlpviz.scoring.ngram_counts import segment_statistics
from nlpviz.scoring.tokens import suitable_tokeniser, word_tokens
from nlpviz.scoring.traces import Bleu, Integers, Settings
from nlpviz.textbook import bleu as textbook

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
    return scored(as_counts(statistics.sum(0)[0]), settings, len(references))


def as_counts(statistics: Integers) -> textbook.Counts:
    """One row of `segment_statistics`, or a sum of rows."""
    matches, totals = statistics[2:].reshape(2, -1).tolist()
    return textbook.Counts(int(statistics[0]), int(statistics[1]), matches, totals)


def scored(counts: textbook.Counts, settings: Settings, references: int) -> Bleu:
    """The score of these counts, with its working."""
    p, BP = textbook.precisions(counts, settings.smoothing), textbook.brevity_penalty(counts.c, counts.r)
    padded = p + [0.0] * (settings.order - len(p))  # the orders that the hypothesis is too short for
    used = p if settings.effective_order and p else padded
    return Bleu(
        score=textbook.bleu(used, BP),
        precisions=tuple(100 * p_n for p_n in padded),
        brevity_penalty=BP,
        matches=tuple(counts.matches),
        totals=tuple(counts.totals),
        hypothesis_length=counts.c,
        reference_length=counts.r,
        orders_used=max(len(p), 1) if settings.effective_order else settings.order,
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
            message = f"Segment counts differ: {first_name} has {len(first):,} and {name} has {len(text):,}."
            if not max(first, text, key=len)[-1]:
                message += " The longer one ends in an empty line, which counts as a segment."
            raise InputError(message)
    if len(first) == 0:
        raise InputError("There are no segments to score.")

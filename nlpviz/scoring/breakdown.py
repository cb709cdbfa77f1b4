"""One sentence's BLEU, with a verdict on each of its n-grams."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from nlpviz.scoring.bleu import check_parallel, choose_settings, scored
from nlpviz.scoring.chrf import chrf
from nlpviz.scoring.tokens import splitter
from nlpviz.scoring.traces import Breakdown, Ngram, Settings, Verdict
from nlpviz.textbook.bleu import Words, count, most_in_a_reference, ngrams


def sentence_bleu(
    hypothesis: str,
    references: Sequence[str],
    tokenize: str | None = None,
    *,
    lowercase: bool = False,
    order: int = 4,
    smoothing: str = "exp",
) -> Breakdown:
    """Score one hypothesis against its references, and say which n-grams earned the score."""
    texts = [[references]] if isinstance(references, str) else [[reference] for reference in references]
    check_parallel({"the hypothesis": [hypothesis]}, texts)
    settings = choose_settings(texts, tokenize, lowercase, order, smoothing)
    return break_down(hypothesis, [text for (text,) in texts], settings)


def break_down(hypothesis: str, references: Sequence[str], settings: Settings) -> Breakdown:
    split, order = splitter(settings), settings.order
    words, wanted = tuple(split(hypothesis)), tuple(tuple(split(text)) for text in references)
    counts = count(words, wanted, order)
    return Breakdown(
        hypothesis=words,
        references=wanted,
        ngrams=tuple(ngram for n in range(1, order + 1) for ngram in judge(words, wanted, n)),
        sentence=scored(counts, replace(settings, effective_order=True), len(references)),
        corpus=scored(counts, settings, len(references)),
        chrf=chrf([hypothesis], [[text] for text in references], lowercase=settings.lowercase),
    )


def judge(hypothesis: Words, references: Sequence[Words], n: int) -> Iterator[Ngram]:
    """Reading left to right, an n-gram matches until it has used up what any one reference allows."""
    places = defaultdict(list)
    for k, reference in enumerate(references):
        for start, ngram in enumerate(ngrams(reference, n)):
            places[ngram].append((k, start))

    found = {ngram: tuple(where) for ngram, where in places.items()}
    counts, allowed = Counter(ngrams(hypothesis, n)), most_in_a_reference(references, n)
    seen: Counter[Words] = Counter()
    for start, ngram in enumerate(ngrams(hypothesis, n)):
        seen[ngram] += 1
        verdict: Verdict = "missed"
        if allowed[ngram]:
            verdict = "matched" if seen[ngram] <= allowed[ngram] else "clipped"
        yield Ngram(start, n, verdict, counts[ngram], allowed[ngram], found.get(ngram, ()))

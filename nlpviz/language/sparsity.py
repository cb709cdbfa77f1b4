"""Why counting stops paying: longer n-grams are more numerous, rarer, and mostly never seen."""

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.language.ngrams import MAX_ORDER, NGrams, count_ngrams
from nlpviz.language.tables import UNSEEN
from nlpviz.language.traces import Sparsity
from nlpviz.text.tokenisers import wikitext_words

HELD_OUT = 0.1


def ngram_sparsity(
    text: str, smoothing: str = "kneser-ney", k: float = 1.0, report: Report = ignore
) -> Sparsity:
    """Count the first nine tenths of a text at every order, and test on the last tenth."""
    words = wikitext_words(text)
    cut = len(words) - int(len(words) * HELD_OUT)
    if cut == len(words):
        raise InputError("The corpus needs at least ten words, so that a tenth can be held out.")
    longest = count_ngrams(words[:cut], MAX_ORDER, "mle")
    vocabulary, tables = longest.vocabulary, longest.tables
    held_out, losses = vocabulary.encode(words[cut:]), []
    for n in range(1, MAX_ORDER + 1):
        report(Progress(n / (MAX_ORDER + 1), f"Order {n}"))
        losses.append(-NGrams(vocabulary, tables[:n], smoothing, k).log_probabilities(held_out).mean())
    return Sparsity(
        distinct=np.array([len(table.keys) for table in tables]),
        once=np.array([np.count_nonzero(table.counts == 1) for table in tables]),
        megabytes=np.cumsum([table.keys.nbytes + table.counts.nbytes for table in tables]) / 1e6,
        unseen=np.array([np.mean(grams == UNSEEN) for _, grams in longest.look_up(held_out)]),
        perplexity=np.exp(losses),
        tokens=cut,
        held_out=len(held_out),
    )

"""BLEU, chrF and the paired bootstrap beside sacreBLEU, on WMT22 German-English."""

import logging
import time

import numpy as np
import sacrebleu
from sacrebleu.significance import PairedTest
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from sacrebleu.tokenizers.tokenizer_re import TokenizerRegexp

from nlpviz import catalogue
from nlpviz.files import read_segments
from nlpviz.scoring.bleu import bleu
from nlpviz.scoring.breakdown import sentence_bleu
from nlpviz.scoring.chrf import chrf
from nlpviz.scoring.comparison import bleu_by_length, compare_systems, contrast_ngrams, word_accuracy


def read(name):
    return read_segments(catalogue.fetch(f"wmt22/generaltest2022.de-en.{name}.en"))


def timed(work, runs=3):
    """The least processor time of a few runs, none of which finds its sentences already tokenised."""
    times = []
    for _ in range(runs):
        for tokeniser in (Tokenizer13a, TokenizerRegexp):
            tokeniser.__call__.cache_clear()
        start = time.process_time()
        result = work()
        times.append(time.process_time() - start)
    return min(times), result


def main():
    logging.disable(logging.WARNING)
    systems = {name: read(f"hyp.{name}") for name in ("Lan-Bridge", "Online-W", "LT22")}
    references, one = [read("ref.A"), read("ref.B")], systems["LT22"]

    def our_test():
        test = compare_systems(systems, references).bootstrap
        return [*test.scores, *(test.high - test.low) / 2, *test.p_values[0, 1:]]

    def their_test():
        metrics = {"BLEU": sacrebleu.BLEU(references=references)}
        results = PairedTest(list(systems.items()), metrics, None, "bs", 1000)()[1]["BLEU"]
        return [*(r.score for r in results), *(r.ci for r in results), *(r.p_value for r in results[1:])]

    jobs = {
        "Paired bootstrap, 3 systems, 1,000 resamples": (our_test, their_test),
        "BLEU": (lambda: bleu(one, references).score, lambda: sacrebleu.corpus_bleu(one, references).score),
        "chrF": (lambda: chrf(one, references).score, lambda: sacrebleu.corpus_chrf(one, references).score),
    }
    print("| 1,984 segments, 2 references | nlpviz | sacreBLEU | Speed-up | Largest difference |")
    print("|---|---|---|---|---|")
    for name, (ours, theirs) in jobs.items():
        (a, found), (b, expected) = timed(ours), timed(theirs)
        print(
            f"| {name} | {a:.3f} s | {b:.3f} s | {b / a:.1f}x | {np.abs(np.subtract(found, expected)).max():.0e} |"
        )

    def grown(text):
        return (text * 51)[:100_000]

    large, wanted = {name: grown(text) for name, text in systems.items()}, list(map(grown, references))
    seconds, comparison = timed(lambda: compare_systems(large, wanted), 1)
    print(
        f"\n| The same, repeated to 100,000 segments | nlpviz |\n|---|---|\n| Paired bootstrap | {seconds:.2f} s |"
    )
    for name, work in {
        "chrF, one system": lambda: chrf(large["LT22"], wanted),
        "BLEU by length": lambda: bleu_by_length(comparison),
        "Word accuracy": lambda: word_accuracy(comparison),
        "Bigrams of two systems": lambda: contrast_ngrams(comparison, "LT22", "Online-W"),
        "One segment's breakdown": lambda: sentence_bleu(one[0], [text[0] for text in references]),
    }.items():
        print(f"| {name} | {timed(work, 1)[0]:.3f} s |")


if __name__ == "__main__":
    main()

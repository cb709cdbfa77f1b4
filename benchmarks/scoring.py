"""BLEU, chrF and the paired bootstrap beside sacreBLEU, on WMT22 system outputs."""

import logging

import numpy as np
import sacrebleu
from sacrebleu.significance import PairedTest
from sacrebleu.tokenizers.tokenizer_13a import Tokenizer13a
from sacrebleu.tokenizers.tokenizer_re import TokenizerRegexp
from sacrebleu.tokenizers.tokenizer_zh import TokenizerZh

from benchmarks.timing import seconds, timed
from nlpviz.io import catalogue
from nlpviz.io.reader import read_segments
from nlpviz.scoring.bleu import bleu
from nlpviz.scoring.breakdown import sentence_bleu
from nlpviz.scoring.chrf import chrf
from nlpviz.scoring.comparison import bleu_by_length, compare_systems, contrast_ngrams, word_accuracy


def read(name, languages="de-en"):
    return read_segments(catalogue.fetch(f"wmt22/generaltest2022.{languages}.{name}.{languages[-2:]}"))


def afresh(work):
    """The median processor time of three runs, none of which finds its sentences already tokenised."""
    runs = []
    for _ in range(3):
        for tokeniser in (Tokenizer13a, TokenizerRegexp, TokenizerZh):
            tokeniser.__call__.cache_clear()
        runs.append(timed(work))
    return sorted(runs, key=lambda run: run[1])[1]


def main():
    logging.disable(logging.WARNING)
    systems = {name: read(f"hyp.{name}") for name in ("Lan-Bridge", "Online-W", "LT22")}
    references, one = [read("ref.A"), read("ref.B")], systems["LT22"]
    chinese, *targets = (read(name, "en-zh") for name in ("hyp.Online-W", "ref.A", "ref.B"))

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
        "BLEU, English-Chinese (2,037 segments)": (
            lambda: bleu(chinese, targets).score,
            lambda: sacrebleu.corpus_bleu(chinese, targets, tokenize="zh").score,
        ),
        "chrF": (lambda: chrf(one, references).score, lambda: sacrebleu.corpus_chrf(one, references).score),
    }
    print("| 1,984 segments, 2 references | nlpviz | sacreBLEU | Speed-up | Largest difference |")
    print("|---|---|---|---|---|")
    for name, (ours, theirs) in jobs.items():
        (found, a), (expected, b) = afresh(ours), afresh(theirs)
        print(
            f"| {name} | {a:.3f} s | {b:.3f} s | {b / a:.1f}x | {np.abs(np.subtract(found, expected)).max():.0e} |"
        )

    def grown(text):
        return (text * 51)[:100_000]

    large, wanted = {name: grown(text) for name, text in systems.items()}, list(map(grown, references))
    comparison, took = timed(lambda: compare_systems(large, wanted))
    print(
        f"\n| The same, repeated to 100,000 segments | nlpviz |\n|---|---|\n| Paired bootstrap | {took:.2f} s |"
    )
    for name, work in {
        "chrF, one system": lambda: chrf(large["LT22"], wanted),
        "BLEU by length": lambda: bleu_by_length(comparison),
        "Word accuracy": lambda: word_accuracy(comparison),
        "Bigrams of two systems": lambda: contrast_ngrams(comparison, "LT22", "Online-W"),
        "One segment's breakdown": lambda: sentence_bleu(one[0], [text[0] for text in references]),
    }.items():
        print(f"| {name} | {seconds(work):.3f} s |")


if __name__ == "__main__":
    main()

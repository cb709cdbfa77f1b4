"""IBM Model 1 beside NLTK's, the bundled translators, and live training, in CPU seconds."""

import random
import time
from functools import partial

import torch
from nltk.translate import AlignedSent, IBMModel1

import nlpviz
from benchmarks.timing import seconds
from nlpviz.io.tatoeba import read_tatoeba
from nlpviz.translation.model1 import train_model1
from nlpviz.translation.tasks import task_pairs

SENTENCE = "Mon frère a acheté une voiture rouge la semaine dernière."


def learning(train, curve):
    """The seconds until a held-out curve passes one half, and until the end."""
    start, halfway = time.process_time(), []

    def report(progress):
        if progress.curves.get(curve, 0) > 0.5:
            halfway.append(time.process_time() - start)

    train(report=report)
    return halfway[0], time.process_time() - start


def main():
    torch.set_num_threads(1)
    data, translator = read_tatoeba(), nlpviz.load("translator")
    print("| Job | nlpviz | NLTK | Ratio |\n|---|---|---|---|")
    for every in (140, 14):
        pairs = [(f.lower().split(), e.lower().split()) for f, e in data.train[::every]]
        ours = seconds(partial(train_model1, pairs, 10), repeats=3)
        theirs = seconds(partial(IBMModel1, [AlignedSent(f, e) for f, e in pairs], 10))
        job = f"Model 1, 10 rounds, {len(pairs):,} pairs"
        print(f"| {job} | {ours:.3f} s | {theirs:.2f} s | {theirs / ours:.0f}x |")

    french = random.Random(0).sample([f for f, _ in data.test], 1000)  # the file is in order of length
    channel = partial(nlpviz.train_channel, data.train)
    for job, work, repeats in (
        (f"Model 1 and trigrams from raw text, {len(data.train):,} pairs", channel, 1),
        ("One sentence, traced and drawn", lambda: nlpviz.plot(nlpviz.trace_translation(SENTENCE)), 5),
        ("Translate one sentence, beam 5", partial(translator.translate, [SENTENCE]), 5),
        ("Translate 100 sentences, beam 5", partial(translator.translate, french[:100]), 1),
        ("Translate 1,000 sentences, beam 5", partial(translator.translate, french), 1),
    ):
        print(f"| {job} | {seconds(work, repeats=repeats):.3f} s | | |")

    nlpviz.train_translator("dates", steps=1)  # an optimiser's first step imports for seconds
    dates = partial(nlpviz.train_translator, "dates", attention="additive", bidirectional=True)
    reversal = partial(nlpviz.compare_positions, task_pairs("reverse", 10_000))
    print("\n| The Train tab's default | Half of the held-out characters right | Done |\n|---|---|---|")
    for page, train, curve in (
        ("translation", dates, "held-out accuracy"),
        ("attention", reversal, "with positions"),
    ):
        print("| {} | {:.1f} s | {:.1f} s |".format(page, *learning(train, curve)))


if __name__ == "__main__":
    main()

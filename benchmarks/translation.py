"""IBM Model 1 beside NLTK's, and the bundled translator on small and large inputs, in CPU seconds."""

import time
from collections.abc import Callable
from functools import partial

import torch
from nltk.translate import AlignedSent, IBMModel1

from nlpviz import models
from nlpviz.translation.channel import train_channel
from nlpviz.translation.figures.steps import translation_steps
from nlpviz.translation.ibm1 import train_model1
from nlpviz.translation.stepping import trace_translation
from nlpviz.translation.tatoeba import read_tatoeba

SENTENCE = "Mon frère a acheté une voiture rouge la semaine dernière."


def seconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def main() -> None:
    torch.set_num_threads(1)
    data, translator = read_tatoeba(), models.load("translator")
    print("| Job | nlpviz | NLTK | Ratio |\n|---|---|---|---|")
    for every in (140, 14):
        pairs = [(f.lower().split(), e.lower().split()) for f, e in data.train[::every]]
        ours = seconds(partial(train_model1, pairs, 10), 3)
        theirs = seconds(partial(IBMModel1, [AlignedSent(f, e) for f, e in pairs], 10))
        print(
            f"| Model 1, 10 rounds, {len(pairs):,} pairs | {ours:.3f} s | {theirs:.2f} s | {theirs / ours:.0f}x |"
        )
    french = [f for f, _ in data.test]
    alone: dict[str, tuple[Callable[[], object], int]] = {
        f"Model 1 and trigrams from raw text, {len(data.train):,} pairs": (
            partial(train_channel, data.train),
            1,
        ),
        "One sentence, traced and drawn": (lambda: translation_steps(trace_translation(SENTENCE)), 5),
        "Translate one sentence, beam 5": (partial(translator.translate, [SENTENCE]), 5),
        f"Translate {len(french):,} sentences, beam 5": (partial(translator.translate, french), 1),
    }
    for job, (work, repeats) in alone.items():
        print(f"| {job} | {seconds(work, repeats):.3f} s | | |")


if __name__ == "__main__":
    main()

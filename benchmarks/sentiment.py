"""Occlusion beside Captum's, on the same network: pip install captum; python -m benchmarks.sentiment"""

from functools import partial

import numpy as np
import torch
from captum.attr import FeatureAblation

import nlpviz
from benchmarks.recurrent import live
from benchmarks.timing import seconds
from nlpviz.text.tokenisers import sst_words
from nlpviz.textbook.word_importance import occlusion


def main():
    model, texts = nlpviz.load("sentiment"), nlpviz.read_reviews(nlpviz.fetch("sst/stsa.binary.test")).texts
    rows = [model.vocabulary.encode(sst_words(text)) for text in texts[:100]]
    peer = FeatureAblation(lambda ids: model(model.embed(ids))[0])

    def ours():
        vectors, blank = (
            (model.embed(torch.tensor(row)) for row in rows),
            model.embedding.weight[model.vocabulary.unknown],
        )
        return np.concatenate([occlusion(lambda x: model(x)[0], x, blank) for x in vectors])

    def theirs(batch):
        options = {"baselines": model.vocabulary.unknown, "perturbations_per_eval": batch}
        return np.concatenate([peer.attribute(torch.tensor(row)[None], **options)[0] for row in rows])

    print("| Occlusion of 100 sentences | Time | Largest difference |\n|---|---|---|")
    print(f"| nlpviz | {seconds(ours, repeats=5):.2f} s | |")
    for batch in (64, 1):
        taken, difference = seconds(partial(theirs, batch), repeats=5), np.abs(ours() - theirs(batch)).max()
        print(f"| Captum, {batch} at a time | {taken:.2f} s | {difference:.0e} |")

    print("\n| Job | Time |\n|---|---|")
    for copies in (1, 10):
        taken = seconds(partial(model.predict, texts * copies))
        print(f"| Score {copies * len(texts):,} sentences | {taken:.2f} s |")
    for length in (100, 1000, 10_000):
        taken = seconds(partial(nlpviz.verdict, " ".join(texts)[:length]), repeats=3)
        print(f"| A verdict with all its reasons, {length:,} characters | {1e3 * taken:.0f} ms |")

    gadgets = nlpviz.example("sentiment/gadgets.csv")
    nlpviz.train_sentiment(gadgets, steps=1)  # the optimiser's imports
    print("\n| Default training | Seconds | Held-out accuracy in the first 3 s |\n|---|---|---|")
    print(live("Gadget reviews", partial(nlpviz.train_sentiment, gadgets, steps=200)))


if __name__ == "__main__":
    main()

"""Occlusion beside Captum's, on the same network: pip install captum; python -m benchmarks.sentiment"""

from functools import partial

import numpy as np
import torch
from captum.attr import FeatureAblation

import nlpviz
from benchmarks.recurrent import live
from benchmarks.timing import seconds
from nlpviz.io import catalogue
from nlpviz.sentiment.adapting import train_sentiment
from nlpviz.sentiment.examples import gadget_reviews
from nlpviz.sentiment.reasons import occlusion, verdict
from nlpviz.sentiment.reviews import read_reviews
from nlpviz.text.tokenisers import sst_words


def main():
    model, texts = nlpviz.load("sentiment"), read_reviews(catalogue.fetch("sst/stsa.binary.test")).texts
    rows = [model.vocabulary.encode(sst_words(text)) for text in texts[:100]]
    peer = FeatureAblation(lambda ids: model(model.embed(ids))[0])

    def ours():
        return np.concatenate([occlusion(model, row) for row in rows])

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
        taken = seconds(partial(verdict, " ".join(texts)[:length]), repeats=3)
        print(f"| A verdict with all its reasons, {length:,} characters | {1e3 * taken:.0f} ms |")

    train_sentiment(gadget_reviews(), steps=1)  # the optimiser's imports
    print("\n| Default training | Seconds | Held-out accuracy in the first 3 s |\n|---|---|---|")
    print(live("Gadget reviews", partial(train_sentiment, gadget_reviews(), steps=200)))


if __name__ == "__main__":
    main()

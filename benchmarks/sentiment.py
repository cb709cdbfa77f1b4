"""Occlusion beside Captum's, on the same network: pip install captum; python -m benchmarks.sentiment"""

from functools import partial

import numpy as np
import torch
from captum.attr import FeatureAblation

import nlpviz
from benchmarks.language import timed
from nlpviz import catalogue
from nlpviz.sentiment.reasons import occlusion, verdict
from nlpviz.sentiment.reviews import read_reviews
from nlpviz.sentiment.tokens import tokenise


def main():
    model, texts = nlpviz.load("sentiment"), read_reviews(catalogue.fetch("sst/stsa.binary.test")).texts
    rows = [model.vocabulary.encode(tokenise(text)) for text in texts[:100]]
    peer = FeatureAblation(lambda ids: model(model.embed(ids))[0])
    ours, seconds = timed(lambda: np.concatenate([occlusion(model, row) for row in rows]), 2)
    print("| Occlusion of 100 sentences | Time | Largest difference |\n|---|---|---|")
    print(f"| nlpviz | {seconds:.2f} s | |")
    for batch in (1, 64):
        ablate = partial(peer.attribute, baselines=model.vocabulary.unknown, perturbations_per_eval=batch)
        theirs, seconds = timed(
            lambda f=ablate: np.concatenate([f(torch.tensor(row)[None])[0] for row in rows]), 2
        )
        print(f"| Captum, {batch} at a time | {seconds:.2f} s | {np.abs(ours - theirs).max():.0e} |")

    print("\n| Job | Time |\n|---|---|")
    for copies in (1, 10):
        seconds = timed(partial(model.predict, texts * copies))[1]
        print(f"| Score {copies * len(texts):,} sentences | {seconds:.2f} s |")
    for length in (100, 1000, 10_000):
        seconds = timed(partial(verdict, " ".join(texts)[:length]), 2)[1]
        print(f"| A verdict with all its reasons, {length:,} characters | {1e3 * seconds:.0f} ms |")


if __name__ == "__main__":
    main()

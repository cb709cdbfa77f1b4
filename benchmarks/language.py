"""Kneser-Ney n-grams beside nltk.lm, and the cost of the word models: python -m benchmarks.language"""

import time
import tracemalloc

from nltk.lm import KneserNeyInterpolated
from nltk.lm.preprocessing import padded_everygram_pipeline
from nltk.util import ngrams

import nlpviz
from nlpviz import catalogue
from nlpviz.files import read_text
from nlpviz.language.ngrams import train_ngrams
from nlpviz.language.opening import saving


def timed(work, repeats=1):
    """The result, and the least processor time."""
    seconds = []
    for _ in range(repeats):
        start = time.process_time()
        result = work()
        seconds.append(time.process_time() - start)
    return result, min(seconds)


def fit_nltk(path):
    model = KneserNeyInterpolated(3)
    lines = [line.split() for line in read_text(path).lower().splitlines() if line.strip()]
    model.fit(*padded_everygram_pipeline(3, lines))
    return model


def main():
    train, valid, test = (catalogue.fetch(f"wikitext-2/{part}.txt.gz") for part in ("train", "valid", "test"))
    text = read_text(test)
    ours, fit = timed(lambda: train_ngrams(valid), 3)
    trace, score = timed(lambda: ours.surprise(text), 3)
    peer, peer_fit = timed(lambda: fit_nltk(valid))
    _, peer_score = timed(lambda: peer.perplexity(ngrams(trace.tokens[:102], 3)))
    rate, peer_rate = len(trace.tokens) / score, 100 / peer_score
    print("| Kneser-Ney trigrams | nlpviz | nltk.lm | Ratio |\n|---|---|---|---|")
    print(f"| Read and fit 214,000 tokens | {fit:.2f} s | {peer_fit:.2f} s | {peer_fit / fit:.0f}x |")
    print(f"| Tokens scored a second | {rate:,.0f} | {peer_rate:,.0f} | {rate / peer_rate:,.0f}x |")

    _, seconds = timed(lambda: train_ngrams(train, 5))
    tracemalloc.start()
    train_ngrams(train, 5)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    print("\n| Job | Cost |\n|---|---|")
    print(f"| Five-grams on 2M tokens | {seconds:.1f} s, {peak:.0f} MB at the peak |")
    for name in ("lm-rnn", "lm", "lm-pointer"):
        model = nlpviz.load(name)
        short, long = (timed(lambda m=model, n=n: m.surprise(text[:n]), 3)[1] for n in (200, 10_000))
        print(f"| `{name}` scores 200 and 10,000 characters | {1e3 * short:.0f} and {1e3 * long:.0f} ms |")
    cost = saving(nlpviz.load("lm"), text[:12_000])
    print(
        f"| Output layer with gradients, {cost.tokens:,} tokens | {1e3 * cost.class_seconds:.0f} ms by "
        f"classes ({cost.class_scores:.0f} scores a token), {1e3 * cost.flat_seconds:.0f} ms flat |"
    )


if __name__ == "__main__":
    main()

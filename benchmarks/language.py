"""Kneser-Ney n-grams beside nltk.lm, and the cost of the word models: python -m benchmarks.language"""

import tracemalloc

from nltk.lm import KneserNeyInterpolated
from nltk.lm.preprocessing import padded_everygram_pipeline
from nltk.util import ngrams

import nlpviz
from benchmarks.timing import seconds, timed
from nlpviz.io import catalogue
from nlpviz.io.files import Upload
from nlpviz.io.reader import read_text
from nlpviz.language.ngrams import train_ngrams
from nlpviz.language.opening import time_softmax


def fit_nltk(path):
    model = KneserNeyInterpolated(3)
    lines = [line.split() for line in read_text(path).lower().splitlines() if line.strip()]
    model.fit(*padded_everygram_pipeline(3, lines))
    return model


def main():
    train, valid, test = (catalogue.fetch(f"wikitext-2/{part}.txt.gz") for part in ("train", "valid", "test"))
    text = read_text(test)
    ours = train_ngrams(valid)
    trace = ours.surprise(text)
    fit, score = (
        seconds(lambda: train_ngrams(valid), repeats=3),
        seconds(lambda: ours.surprise(text), repeats=3),
    )
    peer, peer_fit = timed(lambda: fit_nltk(valid))
    peer_score = seconds(lambda: peer.perplexity(ngrams(trace.tokens[:102], 3)))
    rate, peer_rate = len(trace.tokens) / score, 100 / peer_score
    print("| Kneser-Ney trigrams | nlpviz | nltk.lm | Ratio |\n|---|---|---|---|")
    print(f"| Read and fit 214,000 tokens | {fit:.2f} s | {peer_fit:.2f} s | {peer_fit / fit:.0f}x |")
    print(f"| Tokens scored a second | {rate:,.0f} | {peer_rate:,.0f} | {rate / peer_rate:,.0f}x |")

    five = seconds(lambda: train_ngrams(train, 5))
    tracemalloc.start()
    train_ngrams(train, 5)
    peak = tracemalloc.get_traced_memory()[1] / 1e6
    tracemalloc.stop()
    print("\n| Job | Cost |\n|---|---|")
    print(f"| Five-grams on 2M tokens | {five:.1f} s, {peak:.0f} MB at the peak |")
    whole = read_text(train)
    files = [Upload("part.txt", whole[:n].encode()) for n in (1_000_000, 10_000_000)]
    small, large = (seconds(lambda file=file: train_ngrams(file), repeats=3) for file in files)
    print(f"| Trigrams on 1 MB and on 10 MB | {small:.2f} and {large:.2f} s |")
    for name in ("lm-rnn", "lm", "lm-pointer"):
        model = nlpviz.load(name)
        short, long = (seconds(lambda m=model, n=n: m.surprise(text[:n]), repeats=3) for n in (200, 10_000))
        print(f"| `{name}` scores 200 and 10,000 characters | {1e3 * short:.0f} and {1e3 * long:.0f} ms |")
    cost = time_softmax(nlpviz.load("lm"), text[:12_000])
    print(
        f"| Output layer with gradients, {cost.tokens:,} tokens | {1e3 * cost.class_seconds:.0f} ms by "
        f"classes ({cost.class_scores:.0f} scores a token), {1e3 * cost.flat_seconds:.0f} ms flat |"
    )


if __name__ == "__main__":
    main()

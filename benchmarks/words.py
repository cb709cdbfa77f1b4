"""Training and loading word vectors, side by side with gensim: python -m benchmarks.words"""

import argparse
import itertools
import tempfile
import time
import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from gensim.models import KeyedVectors, Word2Vec

from nlpviz import catalogue
from nlpviz.words import wikipedia
from nlpviz.words.corpus import encode
from nlpviz.words.evaluation import analogies
from nlpviz.words.questions import Analogies, standard
from nlpviz.words.readers import read_vectors
from nlpviz.words.settings import Settings
from nlpviz.words.train import train_vectors
from nlpviz.words.vectors import Vectors


def timed(work: Callable[[], Any]) -> tuple[Any, float]:
    start = time.perf_counter()
    return work(), time.perf_counter() - start


def accuracy(vectors: Vectors) -> str:
    questions = standard("Analogies")
    assert isinstance(questions, Analogies)
    return f"{analogies(vectors, questions).accuracy:.1%}"


def training(path: Path, epochs: int, files: int) -> None:
    """Both start from one file of lower-case words, with gensim's default settings."""
    corpus = encode(itertools.islice(wikipedia.blocks("enwiki-2015/AA"), files))
    names = np.array([*(f"{word} " for word in corpus.words), "\n"], object)
    with path.open("w", encoding="utf-8") as file:
        file.writelines("".join(names[ids]) for ids in corpus.slices())
    train_vectors(catalogue.fetch("enwiki-2015/AA/wiki_00.gz"), epochs=1)  # compiles

    print(
        f"| {corpus.size:,} words, epochs: {epochs} | nlpviz | gensim | Ratio | Analogies, nlpviz | gensim |"
    )
    print("|---|---|---|---|---|---|")
    for method, threads in itertools.product(("skipgram", "cbow"), (1, 2)):
        alpha = Settings(method).alpha
        ours, seconds = timed(partial(train_vectors, path, method, epochs=epochs, threads=threads))
        options = {"sg": method == "skipgram", "alpha": alpha, "epochs": epochs, "workers": threads}
        model, peer = timed(partial(Word2Vec, corpus_file=str(path), **options))
        theirs = Vectors(tuple(model.wv.index_to_key), model.wv.vectors)
        times = f"{seconds:.1f} s | {peer:.1f} s | {peer / seconds:.1f}x"
        print(f"| {method}, threads: {threads} | {times} | {accuracy(ours)} | {accuracy(theirs)} |")


def loading(path: Path, count: int = 400_000) -> None:
    rows = [
        " ".join(f"{x:.5f}" for x in row) for row in np.random.default_rng(0).normal(0, 0.4, (5_000, 100))
    ]
    with path.open("w", encoding="utf-8") as file:
        file.write(f"{count} 100\n")
        file.writelines(f"word{i} {rows[i % len(rows)]}\n" for i in range(count))
    ours, seconds = timed(partial(read_vectors, path))
    theirs, peer = timed(partial(KeyedVectors.load_word2vec_format, path))
    print(f"\n| {count:,} x 100, as text | nlpviz | gensim | Ratio |\n|---|---|---|---|")
    print(f"| Load | {seconds:.1f} s | {peer:.1f} s | {peer / seconds:.1f}x |")
    near = partial(ours.neighbours, "word1"), partial(theirs.most_similar, "word1")
    sums = (
        partial(ours.analogy, "word1", "word2", "word3"),
        partial(theirs.most_similar, ["word2", "word3"], ["word1"]),
    )
    for name, calls in (("First neighbours", near), ("Neighbours", near), ("Analogy", sums)):
        seconds, peer = (timed(call)[1] for call in calls)
        print(f"| {name} | {1000 * seconds:.0f} ms | {1000 * peer:.0f} ms | {peer / seconds:.1f}x |")


def memory(path: Path) -> None:
    """One text repeated, so that the vocabulary stays the same and only the corpus grows."""
    text = next(wikipedia.blocks())
    print("\n| Text | Peak of Python's and NumPy's memory |\n|---|---|")
    for copies in (10, 30):
        path.write_text(text * copies, encoding="utf-8")
        tracemalloc.start()
        train_vectors(path, "cbow", epochs=1)
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        print(f"| {copies * len(text.split()):,} words | {peak / 1e6:.0f} MB |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=1)
    parser.add_argument("--only", nargs="+", default=["loading", "memory", "training"])
    parser.add_argument("--files", type=int, default=12, help="of the 100 in enwiki-2015/AA")
    arguments = parser.parse_args()
    parts = {
        "loading": loading,
        "memory": memory,
        "training": partial(training, epochs=arguments.epochs, files=arguments.files),
    }
    encode(["finishes the imports"])
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.only:
            parts[name](Path(folder, "text"))

"""Training and loading word vectors, side by side with gensim: python -m benchmarks.words"""

import argparse
import itertools
import tempfile
import time
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
from gensim.models import KeyedVectors, Word2Vec

from benchmarks import timing
from nlpviz import (
    Vectors,
    VectorSettings,
    evaluate,
    named_corpus,
    read_vectors,
    train_vectors,
    watch_training,
)
from nlpviz.io import catalogue, wikipedia
from nlpviz.pages.word2vec.inputs import EPOCHS
from nlpviz.textbook import cbow, cooccurrence, skip_gram
from nlpviz.words import kernels, rows
from nlpviz.words.cooccurrence import count
from nlpviz.words.corpus import encode

timed = partial(timing.timed, clock=time.perf_counter)  # threads need the wall clock


def accuracy(vectors: Vectors) -> str:
    return f"{evaluate(vectors).accuracy:.1%}"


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
        alpha = VectorSettings(method).alpha
        ours, seconds = timed(partial(train_vectors, path, method, epochs=epochs, threads=threads))
        options = {"sg": method == "skipgram", "alpha": alpha, "epochs": epochs, "workers": threads}
        model, peer = timed(partial(Word2Vec, corpus_file=str(path), **options))
        theirs = Vectors(tuple(model.wv.index_to_key), model.wv.vectors)
        times = f"{seconds:.1f} s | {peer:.1f} s | {peer / seconds:.1f}x"
        print(f"| {method}, threads: {threads} | {times} | {accuracy(ours)} | {accuracy(theirs)} |")


def loading(path: Path, size: int = 400_000) -> None:
    lines = [
        " ".join(f"{x:.5f}" for x in row) for row in np.random.default_rng(0).normal(0, 0.4, (5_000, 100))
    ]
    with path.open("w", encoding="utf-8") as file:
        file.write(f"{size} 100\n")
        file.writelines(f"word{i} {lines[i % len(lines)]}\n" for i in range(size))
    ours, seconds = timing.timed(partial(read_vectors, path))
    theirs, peer = timing.timed(partial(KeyedVectors.load_word2vec_format, path))
    print(f"\n| {size:,} x 100, as text | nlpviz | gensim | Ratio |\n|---|---|---|---|")
    print(f"| Load | {seconds:.1f} s | {peer:.1f} s | {peer / seconds:.1f}x |")
    near = partial(ours.neighbours, "word1"), partial(theirs.most_similar, "word1")
    sums = (
        partial(ours.analogy, "word1", "word2", "word3"),
        partial(theirs.most_similar, ["word2", "word3"], ["word1"]),
    )
    for name, calls, repeats in (
        ("First neighbours", near, 1),
        ("Neighbours", near, 9),
        ("Analogy", sums, 9),
    ):
        seconds, peer = (timing.seconds(call, repeats=repeats) for call in calls)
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


def live(_: Path) -> None:
    """The word2vec page's default run on each corpus, reading included, in CPU seconds."""
    print("\n| Train live | First picture | Done |\n|---|---|---|")
    train_vectors(named_corpus("Synthetic news"), dim=48, epochs=1)  # compiles
    for name in ("Synthetic news", "Novels", "Wikipedia 3M", "Wikipedia 16M"):
        start, pictures = time.process_time(), []

        def report(progress, pictures=pictures):
            if progress.snapshot is not None:
                pictures.append(time.process_time())

        watch_training(named_corpus(name), VectorSettings(dim=48, epochs=EPOCHS[name]), report=report)
        print(f"| {name} | {pictures[0] - start:.1f} s | {pictures[-1] - start:.1f} s |")


def twins(_: Path) -> None:
    """One pass over the synthetic news by the textbook and by its tuned twin, in CPU seconds."""
    corpus, random = named_corpus("Synthetic news").commonest(min_count=5), np.random.default_rng(0)
    size, n = len(corpus.words), len(corpus.ids)
    U, V, room = rows.padded(size, 48), rows.padded(size, 48), rows.padded(10, 48)
    V += random.normal(0, 0.01, V.shape)
    text = (
        corpus.ids,
        random.integers(1, 6, n, np.int32),
        random.integers(0, size, (n, 5), np.int32),
        np.float32(0.025),
    )
    kernel = partial(kernels.descend, U, V, room, rows.width(V), *text)
    print("\n| One pass over the synthetic news | Textbook | Tuned | Ratio |\n|---|---|---|---|")
    for name, textbook, tuned in (
        (
            "Co-occurrence counts",
            lambda: list(cooccurrence.count(corpus.ids, size, 5)),
            partial(count, corpus, 5),
        ),
        ("Skip-gram", partial(skip_gram.train, U, V, *text), partial(kernel, False)),
        ("CBOW", partial(cbow.train, U, V, *text), partial(kernel, True)),
    ):
        slow, fast = timing.seconds(textbook), timing.seconds(tuned, repeats=5)
        print(f"| {name} | {slow:.2f} s | {fast:.3f} s | {slow / fast:.0f}x |")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--epochs", type=int, default=1)
    parser.add_argument("--only", nargs="+", default=["loading", "memory", "live", "twins", "training"])
    parser.add_argument("--files", type=int, default=12, help="of the 100 in enwiki-2015/AA")
    arguments = parser.parse_args()
    parts = {
        "loading": loading,
        "memory": memory,
        "live": live,
        "twins": twins,
        "training": partial(training, epochs=arguments.epochs, files=arguments.files),
    }
    encode(["finishes the imports"])
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.only:
            parts[name](Path(folder, "text"))

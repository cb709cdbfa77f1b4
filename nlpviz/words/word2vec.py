"""Train skip-gram or CBOW: thin the text, draw windows and noise, and hand them to the kernel."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor

import numpy as np

from nlpviz.core.errors import InputError
from nlpviz.core.progress import Progress, Report, ignore
from nlpviz.textbook.skip_gram import keep_chance, noise_distribution
from nlpviz.words.corpus import Corpus
from nlpviz.words.kernels import descend
from nlpviz.words.rows import padded, width
from nlpviz.words.settings import REPORTS, State, VectorSettings

PIECE = 20_000  # tokens that a thread takes at a time
WORK = 400_000_000  # the most of tokens × dimension × window × (k + 1) in a piece: about 0.1 s


def train(corpus: Corpus, settings: VectorSettings, report: Report = ignore) -> Iterator[State]:
    """The matrices as training goes on. Threads share them without locks (Hogwild)."""
    random = np.random.default_rng(settings.seed)
    dim, k, size = settings.dim, settings.negatives, len(corpus.words)
    U, V = padded(size, dim), padded(size, dim)  # the padding is zero, and its gradient too
    V[:, :dim] = (2 * random.random((size, dim), np.float32) - 1) / dim

    keep = np.ones(size + 1, np.float32)  # the last is for BREAK, which is -1
    if settings.subsample:
        keep[:-1] = keep_chance(corpus.counts, settings.subsample)
    if keep[:-1] @ corpus.counts < min(0.02 * corpus.size, 1_000):
        raise InputError(
            "Subsampling leaves almost none of this small corpus: raise subsample, or set it to 0."
        )
    piece = int(np.clip(len(corpus.ids) * settings.epochs // REPORTS, 1_000, PIECE))
    piece = min(piece, max(WORK // (dim * settings.window * (k + 1)), 200))
    shares = noise_distribution(corpus.counts) * max(4 * piece * k, 32 * size)
    urn = np.repeat(np.arange(size, dtype=np.int32), np.ceil(shares).astype(int))
    random.shuffle(urn)  # any stretch of it is now a sample of noise

    starts = np.arange(0, len(corpus.ids), piece)
    plan = np.concatenate([random.permutation(starts) for _ in range(settings.epochs)])

    def learn(step: int) -> tuple[float, int]:
        random = np.random.default_rng((settings.seed, step))
        text = corpus.ids[plan[step] : plan[step] + piece]
        text = np.compress(random.random(len(text), np.float32) < keep.take(text), text)
        # A random reach makes near words count for more than far ones.
        reaches = random.integers(1, settings.window + 1, len(text), np.int32)
        noise = urn[random.integers(len(urn) - piece * k) :][: len(text) * k].reshape(-1, k)
        alpha = np.float32(settings.alpha * (1 - step / len(plan)))
        room = padded(2 * settings.window, dim)
        return descend(U, V, room, width(V), text, reaches, noise, alpha, settings.method == "cbow")

    reports = int(np.clip(len(plan) // settings.threads, 1, max(REPORTS, len(plan) // 200)))
    before = np.zeros(2)
    with ThreadPoolExecutor(settings.threads) as pool:
        for steps in np.array_split(np.arange(len(plan)), reports):
            now = np.zeros(2)
            # A few pieces at a time, or a cancelled run would wait for all that the pool still holds.
            for some in np.array_split(steps, -(-len(steps) // (2 * settings.threads))):
                report(Progress(some[0] / len(plan)))
                now += np.sum(list(pool.map(learn, some)), axis=0)
            (loss, terms), before = now + before, now  # of two stretches: the text's last piece may be tiny
            if terms or steps[-1] + 1 == len(plan):
                yield State((steps[-1] + 1) / len(plan), loss / max(terms, 1), U[:, :dim], V[:, :dim])

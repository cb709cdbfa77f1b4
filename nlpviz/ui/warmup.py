"""Getting the slow imports and the models loaded before a page needs them."""

import gc
import importlib
import os
import pkgutil
import time
from collections.abc import Callable
from functools import cache, partial

from nlpviz import draw, models, tokens
from nlpviz.files import Upload
from nlpviz.jobs import QUEUE, Job
from nlpviz.progress import Progress, Report
from nlpviz.ui import views

# The bundled models that pages open on.
FIRST_MODELS = (
    "vectors",
    "char-lstm",
    "parser",
    "ner",
    "lm",
    "sentiment",
    "translator",
    "transformer",
    "elmo",
    "digits",
    "trigger",
)

# What pages import only inside a function. An optimiser's first step imports the last.
LATE_IMPORTS = ("sklearn.metrics", "torch._dynamo")


@cache
def start() -> None:
    """Once the first page is on screen, get the others ready. NLPVIZ_COLD turns this off."""
    if not os.environ.get("NLPVIZ_COLD"):
        QUEUE.add(Job(_warm, "warm-up"), at_once=True)


def _warm(report: Report) -> None:
    steps: list[Callable[[], object]] = [
        *(
            partial(importlib.import_module, m.name)
            for m in pkgutil.walk_packages(views.__path__, "nlpviz.ui.views.")
        ),
        *(partial(models.load, name) for name in FIRST_MODELS),
        partial(tokens.words, "warm"),
        lambda: draw.heatmap([[0]], alt="").to_plotly_json(),
        *(partial(importlib.import_module, name) for name in LATE_IMPORTS),
        _load_kernel,
        gc.freeze,  # later collections skip the million objects that the imports made
    ]
    time.sleep(1)
    for i, step in enumerate(steps):
        report(Progress(i / len(steps)))
        step()
        time.sleep(0.002)  # a page that waits to import gets its turn


def _load_kernel() -> None:
    """The word2vec page opens on a training run, whose kernel is compiled for its dimension."""
    from nlpviz import train_vectors

    train_vectors(Upload("warm.txt", b"one two three four five six\n" * 200), dim=48, epochs=1, subsample=0)

"""Each page's default live training, with AVX2 forced as on most laptops: `python -m benchmarks.training [PAGE ...]`.

The page itself says what its button would run. Times are CPU seconds on one thread. The budget is to be
visibly learning in 3 s, and done in about 20 s.
"""

import os
import sys
import time
from pathlib import Path
from unittest.mock import patch

# These are read when the libraries load.
os.environ.update(ATEN_CPU_CAPABILITY="avx2", ONEDNN_MAX_CPU_ISA="AVX2", MKL_ENABLE_INSTRUCTIONS="AVX2")
os.environ.update(NLPVIZ_COLD="1", OMP_NUM_THREADS="1", MKL_NUM_THREADS="1", OPENBLAS_NUM_THREADS="1")

import torch
from streamlit.testing.v1 import AppTest

from benchmarks.timing import timed
from nlpviz.ui.streamlit_internals import allow_running_without_a_session

ENTRY = Path(__file__).parents[1] / "tests/entry.py"
VIEWS = [
    ("word2vec", "Train"),
    ("word2vec", "Four methods"),
    ("window_classifier", "Train"),
    ("parser", "Train"),
    ("gates", "Train"),
    ("gradients", "Race"),
    ("sentiment", "Your file"),
    ("translation", "Train"),
    ("attention", "Train"),
]


def default_work(page, view):
    """The call behind the view's button."""
    app, found = AppTest.from_file(ENTRY, default_timeout=120), []
    app.session_state["page under test"], app.query_params["view"] = page, view
    app.query_params.update({"do": "train"} if page == "sentiment" else {})
    with patch("nlpviz.ui.job", lambda label, work, **_: found.append(work)):
        app.run()
        while not found and app.session_state["nlpviz"].run.waiting:
            time.sleep(0.2)
            app.run()
    assert found, f"{page}?view={view} offers no training"
    return found[0]


def measure(work):
    """The seconds until a curve has moved by a tenth (with no curve, until the first picture), and until the end."""
    start, first, moved = time.process_time(), {}, []

    def report(progress):
        if progress.snapshot is not None and not first and not progress.curves:
            moved.append(time.process_time() - start)
        for name, value in progress.curves.items():
            if abs(value - first.setdefault(name, value)) > 0.1 * abs(first[name]):
                moved.append(time.process_time() - start)

    _, total = timed(lambda: work(report=report))
    return min(moved, default=None), total


if __name__ == "__main__":
    assert torch.backends.cpu.get_cpu_capability() != "AVX512"
    allow_running_without_a_session()
    torch.optim.AdamW([torch.nn.Parameter(torch.zeros(1))]).step()  # the app's warm-up makes these imports
    print("| Page | View | Learning after, s | Done after, s |\n|---|---|--:|--:|")
    for page, view in VIEWS:
        if page in (sys.argv[1:] or [page]):
            learning, total = measure(default_work(page, view))
            print(
                f"| {page} | {view} | {'' if learning is None else f'{learning:.1f}'} | {total:.1f} |",
                flush=True,
            )

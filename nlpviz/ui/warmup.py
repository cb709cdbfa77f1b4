"""Getting every page's first view ready before anyone opens it.

Rehearsing a page makes its imports, loads its models and leaves its results in the cache for good.
"""

import gc
import importlib
import os
import time
from functools import cache

from nlpviz.core.progress import Progress, Report
from nlpviz.course.guides import PAGES
from nlpviz.ui.cache import CACHE
from nlpviz.ui.jobs import Job
from nlpviz.ui.rehearsal import rehearse
from nlpviz.ui.visitors import NOBODY


@cache
def start() -> None:
    """Once the first page is on screen, get the others ready. NLPVIZ_COLD turns this off."""
    if not os.environ.get("NLPVIZ_COLD"):
        Job().start(warm)


def warm(report: Report) -> None:
    time.sleep(1)
    for i, page in enumerate(PAGES):
        report(Progress(i / len(PAGES)))
        rehearse(page, patience=60)
        CACHE.make_lasting(NOBODY.account)
    report(Progress(1))
    _make_late_imports()
    gc.freeze()  # later collections skip the million objects that the imports made


def _make_late_imports() -> None:
    """What other tabs import only inside a function. An optimiser's first step imports much of torch."""
    import torch

    importlib.import_module("sklearn.metrics")
    torch.optim.SGD([torch.zeros(1, requires_grad=True)]).step()

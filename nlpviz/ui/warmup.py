"""Getting every page's first view ready before anyone opens it.

Outside a visitor's session Streamlit draws nothing and each control gives its default. So running a
page there makes its imports, loads its models and leaves its results in the cache for good.
"""

import gc
import importlib
import os
import runpy
import time
from functools import cache

import streamlit as st

from nlpviz.core.places import SITE
from nlpviz.core.progress import Progress, Report
from nlpviz.course.guides import PAGES
from nlpviz.ui.cache import CACHE
from nlpviz.ui.jobs import Job
from nlpviz.ui.messages import explained_errors
from nlpviz.ui.session import Run, session
from nlpviz.ui.streamlit_internals import allow_running_without_a_session
from nlpviz.ui.visitors import NOBODY


@cache
def start() -> None:
    """Once the first page is on screen, get the others ready. NLPVIZ_COLD turns this off."""
    if not os.environ.get("NLPVIZ_COLD"):
        Job().start(warm)


def warm(report: Report) -> None:
    allow_running_without_a_session()
    time.sleep(1)
    for i, page in enumerate(PAGES):
        report(Progress(i / len(PAGES)))
        _rehearse(page)
        CACHE.make_lasting(NOBODY.account)
    report(Progress(1))
    _make_late_imports()
    gc.freeze()  # later collections skip the million objects that the imports made


def _make_late_imports() -> None:
    """What other tabs import only inside a function. An optimiser's first step imports much of torch."""
    import torch

    importlib.import_module("sklearn.metrics")
    torch.optim.SGD([torch.zeros(1, requires_grad=True)]).step()


def _rehearse(page: str) -> None:
    state = session()
    state.page, state.run = page, Run(settings=st.container())
    with explained_errors():
        runpy.run_path(str(SITE / f"pages/{page}.py"))
    if state.run.waiting and all(job.done.wait(60) and job.succeeded for job in list(NOBODY.jobs.values())):
        _rehearse(page)

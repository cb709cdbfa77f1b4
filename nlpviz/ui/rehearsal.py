"""Running a view with no visitor. Outside a session Streamlit draws nothing, and each control gives its setting."""

import runpy
from collections.abc import Mapping

import streamlit as st

from nlpviz.core.places import SITE
from nlpviz.course.guides import guide
from nlpviz.ui import address, anatomy
from nlpviz.ui.messages import explained_errors
from nlpviz.ui.session import Run, session
from nlpviz.ui.streamlit_internals import allow_running_without_a_session
from nlpviz.ui.visitors import NOBODY


def rehearse(page: str, link: Mapping[str, str] = {}, *, patience: float | None = None) -> Run:
    """What a new visitor sees at this link, once its background work is done or `patience` seconds have passed."""
    allow_running_without_a_session()
    NOBODY.held.clear()
    state = session()
    while True:
        state.page, state.run = page, Run(settings=st.container())
        address.visit(page, dict(link))
        anatomy.header(guide(page))
        with explained_errors():
            runpy.run_path(str(SITE / f"pages/{page}.py"))
        jobs = list(NOBODY.jobs.values())
        if not (state.run.waiting and all(job.done.wait(patience) and not job.cancelled for job in jobs)):
            return state.run

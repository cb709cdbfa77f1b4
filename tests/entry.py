"""The script that AppTest runs: one page inside the shell."""

import runpy
from types import SimpleNamespace

import streamlit as st

from nlpviz.core.places import SITE
from nlpviz.ui import bridge, shell

bridge._component.clear()  # each AppTest run has a runtime of its own
name = st.session_state["page under test"]
shell.run(
    SimpleNamespace(url_path=name, title=name, run=lambda: runpy.run_path(str(SITE / f"pages/{name}.py")))
)

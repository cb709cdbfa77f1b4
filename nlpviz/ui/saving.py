"""Files that the app hands to the user."""

from collections.abc import Callable
from functools import partial
from typing import Any

import streamlit as st

from nlpviz.io.tables import as_bytes, write_file
from nlpviz.ui.controls import widget_key
from nlpviz.ui.expressions import Expression, public
from nlpviz.ui.scheduler import SCHEDULER, Lane
from nlpviz.ui.session import session
from nlpviz.ui.visitors import visitor


def download(label: str, make: partial, name: str) -> None:
    """A button that saves the text, bytes or columns that a public call returns. It runs only on the click."""
    record = session().run.record
    content = record.call(make.func, make.args, make.keywords)
    program = Expression((record.express(write_file), "(", content, f", {name!r})"))
    save_button(label, lambda: as_bytes(make()), name, program=program)


def save_button(
    label: str, make: Callable[[], str | bytes], name: str, *, program: Expression | None = None, **more: Any
) -> None:
    """`make` must not touch Streamlit. `program` is the Python that writes the same file."""
    if program:
        session().run.saved[name] = public(program), make
    key = widget_key(f"save-{name}")
    turn = visitor().turn

    def in_turn() -> str | bytes:
        with SCHEDULER.taking(turn(Lane.QUICK), check=lambda: None):
            return make()

    st.download_button(label, in_turn, name, key=key, on_click="ignore", icon=":material/download:", **more)

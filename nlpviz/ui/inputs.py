"""The user's own text: typed, from an example, or from a file."""

from collections.abc import Mapping
from typing import Any

import streamlit as st

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.reader import read_text
from nlpviz.ui import controls
from nlpviz.ui.address import navigate
from nlpviz.ui.file_summary import read
from nlpviz.ui.slots import in_use, upload


def text_source(
    examples: Mapping[str, str],
    *,
    key: str = "text",
    label: str = "Text",
    lines: int = 1,
    files: bool = False,
) -> str:
    """A row with a text box and a menu of titled examples; the first is the default. `files` adds an upload.

    Typed text is within the limit and not empty. A file's text may be of any length.
    """
    default = next(iter(examples.values()))
    menu, file_key = controls.widget_key(f"{key}-examples"), f"{key}-file"

    def use_example() -> None:
        example = examples[st.session_state[menu]]
        navigate(**{key: None if example == default else example, file_key: None})

    with controls.row(vertical_alignment="top"):
        hidden: dict[str, Any] = {"placeholder": label, "label_visibility": "collapsed"}
        if files and (chosen := in_use(file_key, "")):
            typed = st.text_input(label, f"The text of {chosen[0].name}", disabled=True, **hidden)
        else:
            typed = controls.text(label, default, key=key, lines=lines, **hidden)
        st.menu_button("Examples", list(examples), key=menu, on_click=use_example)
        file = upload("Upload", key=file_key, help="A plain text file.") if files else None
    if file is None:
        return limits.check_text(typed)
    if not (text := read(read_text, file, key=file_key)) or text.isspace():
        raise InputError(f"{file.name} has no text.")
    return text

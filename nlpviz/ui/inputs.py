"""The user's own text, files and recordings. Files are kept in memory only."""

from collections.abc import Mapping, Sequence
from typing import Any

import streamlit as st

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.files import Upload, read_text
from nlpviz.ui import controls
from nlpviz.ui.address import navigate, remember, setting
from nlpviz.ui.calls import call
from nlpviz.ui.messages import ask, note, plain
from nlpviz.ui.session import session
from nlpviz.ui.streamlit_internals import release_upload
from nlpviz.ui.visitors import held, is_guest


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
        if files and (chosen := _in_use(file_key, "")):
            typed = st.text_input(label, f"The text of {chosen[0].name}", disabled=True, **hidden)
        else:
            typed = controls.text(label, default, key=key, lines=lines, **hidden)
        st.menu_button("Examples", list(examples), key=menu, on_click=use_example)
        file = upload("Upload", key=file_key, help="A plain text file.") if files else None
    if file is None:
        return limits.check_text(typed)
    if not (text := call(read_text, file)) or text.isspace():
        raise InputError(f"{file.name} has no text.")
    return text


def upload(label: str, *, key: str, help: str = "", shared: str = "") -> Upload | None:
    """A button that takes one file. See `uploads`."""
    return next(iter(uploads(label, key=key, help=help, shared=shared, several=False)), None)


def uploads(label: str, *, key: str, help: str = "", shared: str = "", several: bool = True) -> list[Upload]:
    """A button that takes files, which outlast a page switch or a reload. `help` names the formats.

    The address holds their names, so a link asks for them again. Pages that give the same `shared`
    name offer each other's files.
    """
    slot, name = _slot(key, shared), controls.widget_key(key)
    widget = f"{name}-{st.session_state.get(f'{name}-round', 0)}"
    session().run.uploads[key] = shared
    files, wanted = _in_use(key, shared), setting(key, "")

    def receive() -> None:
        value = st.session_state[widget]
        _keep(key, slot, [file for file in (value if several else [value]) if file])

    title = plain(wanted if len(wanted) <= 26 else f"{wanted[:23]}…") if files else label
    with st.popover(title, icon=f":material/{'description' if files else 'upload'}:", key=name):
        st.file_uploader(
            help or label,
            accept_multiple_files=several,
            key=widget,
            on_change=receive,
            max_upload_size=_limit() // 10**6,
        )
        if files:
            st.button("Put the file aside", key=f"{name}-aside", on_click=remember, kwargs={key: None})
        elif earlier := _names(held().get(slot, [])):
            st.button(f"Use {plain(earlier)}", key=f"{name}-again", on_click=remember, kwargs={key: earlier})
    if wanted and not files:
        session().run.awaits_file = True
        ask(f"This view was made with {wanted}: upload it under “{label}”.")
    return _checked(files)


def recording(label: str, *, key: str, shared: str = "") -> Upload | None:
    """A button that records from the microphone. With the `key` of an `upload`, the two fill one slot."""
    name = controls.widget_key(f"{key}-microphone")
    widget = f"{name}-{st.session_state.get(f'{controls.widget_key(key)}-round', 0)}"

    def receive() -> None:
        if file := st.session_state[widget]:
            _keep(key, _slot(key, shared), [file])

    with st.popover(label, icon=":material/mic:", key=name):
        if is_guest():
            note(
                "Browsers allow the microphone only on localhost or HTTPS. Record on your device and upload the file."
            )
        else:
            st.audio_input(label, key=widget, on_change=receive, label_visibility="collapsed")
    return next(iter(_checked(_in_use(key, shared))), None)


def _slot(key: str, shared: str) -> str:
    return f"files {shared or controls.widget_key(key)}"


def _limit() -> int:
    return limits.VISITOR_FILE_BYTES if is_guest() else limits.FILE_BYTES


def _names(files: Sequence[Upload]) -> str:
    return ", ".join(file.name for file in files)


def _in_use(key: str, shared: str) -> list[Upload]:
    files = held().get(_slot(key, shared), [])
    return files if _names(files) == setting(key, "") else []


def _keep(key: str, slot: str, files: Sequence[Any]) -> None:
    """Move files from the widget to the visitor, and start the widget afresh."""
    if not files:
        return
    held()[slot] = [Upload(file.name, file.getvalue(), _limit()) for file in files]
    remember(**{key: _names(held()[slot])})
    rounds = f"{controls.widget_key(key)}-round"
    st.session_state[rounds] = st.session_state.get(rounds, 0) + 1
    for file in files:
        release_upload(file)


def _checked(files: list[Upload]) -> list[Upload]:
    for file in files:
        session().run.needs.append(f"the file {file.name}")
        if len(file.data) > file.limit:
            raise InputError(f"{file.name} is larger than the limit of {file.limit // 10**6} MB.")
    return files

"""Slots for the user's files and recordings, which are kept in memory only."""

import itertools
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial, reduce
from typing import Any

import streamlit as st

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.files import Upload
from nlpviz.ui import controls, memory
from nlpviz.ui.address import remember, setting
from nlpviz.ui.messages import ask, error, note, plain
from nlpviz.ui.session import session
from nlpviz.ui.streamlit_internals import release_upload
from nlpviz.ui.visitors import held, is_guest, visitor

MOST_SHOWN = 20  # files of a slot that get a button of their own


def upload(label: str, *, key: str, help: str = "", shared: str = "") -> Upload | None:
    """A button that takes one file. See `uploads`."""
    return next(iter(uploads(label, key=key, help=help, shared=shared, several=False)), None)


def uploads(label: str, *, key: str, help: str = "", shared: str = "", several: bool = True) -> list[Upload]:
    """A button that takes files, which outlast a page switch or a reload. `help` names the formats.

    The address holds their names, so a link asks for them again. Pages that give the same `shared`
    name offer each other's files. A further upload adds to those in use.
    """
    slot, name = _slot(key, shared), controls.widget_key(key)
    widget = f"{name}-{st.session_state.get(f'{name}-round', 0)}"
    session().run.uploads[key] = shared
    files, wanted = in_use(key, shared), setting(key, "")

    def receive() -> None:
        value = st.session_state[widget]
        _keep(key, shared, [file for file in (value if several else [value]) if file], add=several)

    title = plain(wanted if len(wanted) <= 26 else f"{wanted[:23]}…") if files else label
    with st.popover(title, icon=f":material/{'description' if files else 'upload'}:", key=name):
        st.file_uploader(
            help or label,
            accept_multiple_files=several,
            key=widget,
            on_change=receive,
            max_upload_size=_limit() // 10**6,
        )
        for i, file in enumerate(files[-MOST_SHOWN:] if len(files) > 1 else []):
            rest = [each for each in files if each is not file]
            st.button(
                f"Remove {plain(file.name)}",
                f"{name}-remove-{i}",
                on_click=partial(_hold, key, shared, rest),
                type="tertiary",
            )
        if files:
            aside = "Put the files aside" if len(files) > 1 else "Put the file aside"
            st.button(aside, key=f"{name}-aside", on_click=remember, kwargs={key: None})
        elif earlier := _names(held().get(slot, [])):
            st.button(f"Use {plain(earlier)}", key=f"{name}-again", on_click=remember, kwargs={key: earlier})
    if refusal := st.session_state.pop(f"{name}-refusal", ""):
        error(refusal)
    if wanted and not files:
        session().run.awaits_file = True
        ask(f"This view was made with {wanted}: upload it under “{label}”.")
    return _checked(files)


def recording(label: str, *, key: str, shared: str = "", add: bool = False) -> Upload | None:
    """A button that records from the microphone. With the `key` of an `upload`, the two fill one slot.

    With `add`, a recording joins the files in use.
    """
    name = controls.widget_key(f"{key}-microphone")
    widget = f"{name}-{st.session_state.get(f'{controls.widget_key(key)}-round', 0)}"

    def receive() -> None:
        if file := st.session_state[widget]:
            _keep(key, shared, [file], add=add)

    with st.popover(label, icon=":material/mic:", key=name):
        if not is_secure_context(st.context.url):
            note(
                "Browsers allow the microphone only on localhost or HTTPS. Record on your device and upload the file."
            )
        else:
            st.audio_input(label, key=widget, on_change=receive, label_visibility="collapsed")
    return next(iter(_checked(in_use(key, shared))), None)


def is_secure_context(address: str | None) -> bool:
    """Whether browsers allow the microphone at this address. Outside a browser there is no address."""
    if not address:
        return not is_guest()
    return bool(re.match(r"https:|http://(([\w.-]+\.)?localhost|127(\.\d+){3}|\[::1\])(:\d+)?(/|$)", address))


def _slot(key: str, shared: str) -> str:
    return f"files {shared or controls.widget_key(key)}"


def _limit() -> int:
    return limits.VISITOR_FILE_BYTES if is_guest() else limits.FILE_BYTES


def _names(files: Sequence[Upload]) -> str:
    return ", ".join(file.name for file in files)


def in_use(key: str, shared: str) -> list[Upload]:
    files = held().get(_slot(key, shared), [])
    return files if _names(files) == setting(key, "") else []


def _hold(key: str, shared: str, files: list[Upload]) -> None:
    held()[_slot(key, shared)] = files
    remember(**{key: _names(files)})


def _added(files: list[Upload], new: Upload) -> list[Upload]:
    """Another file of the same name is numbered, so that neither is lost."""
    if new in files:
        return files
    stem, dot, ending = new.name.partition(".")
    names = (f"{stem} ({n}){dot}{ending}" if n > 1 else new.name for n in itertools.count(1))
    return [
        *files,
        replace(new, name=next(name for name in names if all(name != file.name for file in files))),
    ]


def _keep(key: str, shared: str, files: Sequence[Any], *, add: bool) -> None:
    """Move files from the widget to the visitor, and start the widget afresh."""
    if not files:
        return
    try:
        new = [memory.take(file.name, file.getvalue(), _limit()) for file in files]
        together = reduce(_added, new, in_use(key, shared) if add else [])
        if is_guest():
            memory.check_total(together)
        _hold(key, shared, together)
    except InputError as refusal:
        st.session_state[f"{controls.widget_key(key)}-refusal"] = str(refusal)
    if is_guest():
        memory.bound_files(visitor(), _slot(key, shared))
    rounds = f"{controls.widget_key(key)}-round"
    st.session_state[rounds] = st.session_state.get(rounds, 0) + 1
    for file in files:
        release_upload(file)


def _checked(files: list[Upload]) -> list[Upload]:
    for file in files:
        session().run.needs.append(f"the file {file.name}")
        if len(file.data) > file.limit:
            raise InputError(f"{file.name} is larger than the limit of {file.limit // 10**6} MB.")
    if files and sum(len(file.data) for file in files) > files[0].limit:
        raise InputError(f"Together these files pass the limit of {files[0].limit // 10**6} MB: remove one.")
    return files

"""All that nlpviz's Python needs from Streamlit beyond its public API. pyproject.toml bounds the version.

Its page structure is known only to `bridge.js`, `connection.js` and `app.css` in `draw/js/`.
"""

import logging
import re
from pathlib import Path
from typing import Any

import streamlit
from streamlit import config
from streamlit.runtime.scriptrunner import get_script_run_ctx


def in_a_session() -> bool:
    return get_script_run_ctx(suppress_warning=True) is not None


def allow_running_without_a_session() -> None:
    """Silence the warnings that each control gives there."""
    config.set_option("global.showWarningOnDirectExecution", False)
    for name in ("scriptrunner_utils.script_run_context", "state.session_state_proxy"):
        logging.getLogger(f"streamlit.runtime.{name}").disabled = True


def release_upload(file: Any) -> None:
    """Free the copy that Streamlit would keep of an upload until the session ends."""
    if context := get_script_run_ctx():
        context.uploaded_file_mgr.remove_file(context.session_id, file.file_id)  # type: ignore[attr-defined]


def text_fonts() -> dict[str, Path]:
    """The files of Source Sans, the app's typeface, by their CSS font-style."""
    folder = Path(streamlit.__file__).parent / "static/static/media"
    styles = {"normal": "Upright", "italic": "Italic"}
    return {
        style: file for style, name in styles.items() for file in folder.glob(f"SourceSansVF-{name}*.woff2")
    }


def script_addresses(elements: str) -> list[str]:
    """Where the browser finds the scripts of these elements, such as "Slider", and the scripts that they import."""
    folder = Path(streamlit.__file__).parent / "static/static/js"
    files = [file for name in elements.split() for file in folder.glob(f"{name}.*.js")]
    imported = [name for file in files for name in re.findall(r'from"\./(.+?)"', file.read_text("utf-8"))]
    return [f"static/js/{name}" for name in dict.fromkeys([file.name for file in files] + imported)]

"""The one Streamlit component. It hands its data to a function of `js/bridge.js`."""

import json
from collections.abc import Callable
from typing import Any

import streamlit as st

from nlpviz.ui import address
from nlpviz.ui.server import STATIC


@st.cache_resource(show_spinner=False)
def _component() -> Callable[..., Any]:
    # The loader runs from a blob: address, against which a relative import cannot be resolved.
    # It must not await at its top level: Safari would let a second figure use it before it is ready.
    loader = f"""
    const bridge = import(new URL("{STATIC}/js/bridge.js", location.href));
    import(new URL("{STATIC}/js/connection.js", location.href));
    export default function (component) {{
      const received = bridge.then(({{ receive }}) => receive(component));
      return () => received.then((cleanUp) => cleanUp?.());
    }}
    """
    return st.components.v2.component("nlpviz", js=loader, isolate_styles=False)


def mount(
    part: str, data: dict[str, Any], *, key: str, on_event: Callable[[Any], None], figure: str = ""
) -> None:
    """A figure is JSON already. It follows the data as a second line, so that Streamlit need not quote it."""

    def changed() -> None:
        # The component may have left the page while its event was on the way.
        if (event := st.session_state.get(key, {}).get("event")) is not None:
            on_event(event)

    head = json.dumps({"part": part, "address": address.browser_side(), **data})
    _component()(key=key, data=f"{head}\n{figure}".encode(), on_event_change=changed)

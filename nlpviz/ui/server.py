"""What stands between the network and Streamlit: the door, and the app's own static files."""

import mimetypes
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import plotly
import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nlpviz.core import apart, threads
from nlpviz.core.places import ASSETS
from nlpviz.course import search
from nlpviz.draw.export import FOR_FILES, SCRIPTS, plotly_script
from nlpviz.ui.door import Door
from nlpviz.ui.pdf import pdf
from nlpviz.ui.scheduler import SCHEDULER
from nlpviz.ui.streamlit_internals import script_addresses

# The address changes with the files, so browsers may keep them for good.
_STAMP = zlib.crc32(
    str([plotly.__version__, *(path.stat().st_mtime for path in sorted(SCRIPTS.iterdir()))]).encode()
)
# Addresses that go to the browser have no leading slash, so that they hold under any base path or proxy.
STATIC = f"nlpviz/{_STAMP:x}"
BASE = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")


def _scripts(ours: str, streamlits: str) -> list[str]:
    """The addresses of scripts by their names, and of those that Streamlit's import."""
    return [f"{STATIC}/js/{name}.js" for name in ours.split()] + script_addresses(streamlits)


# What every page needs is fetched while it waits for its first run, and the rest once the gallery is up.
FIRST_ELEMENTS = "Html BidiComponent"
LATER_ELEMENTS = (
    "Button ButtonGroup Checkbox DownloadButton MenuButton NumberInput Selectbox Slider TextArea TextInput"
)
PRELOAD = ", ".join(
    f"<{address}>; rel=modulepreload"
    for address in _scripts(
        "bridge connection figure lecture legible notices save search shelf stage tabs", FIRST_ELEMENTS
    )
)
LATER_SCRIPTS = _scripts(
    " ".join(path.stem for path in SCRIPTS.glob("*.js") if path.stem not in FOR_FILES),
    LATER_ELEMENTS,
)


class Caching:
    """Tells browsers which files to keep, and which to fetch early."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                if scope["path"].startswith(f"{BASE}/{STATIC}") and message["status"] == 200:
                    headers["cache-control"] = "private, max-age=31536000, immutable"
                if headers.get("content-type", "").startswith("text/html"):
                    headers["link"] = PRELOAD
            await send(message)

        await self.app(scope, receive, stamped)


def _plotly(request: Request) -> Response:
    return Response(plotly_script(), media_type="text/javascript")


def _search(request: Request) -> Response:
    return JSONResponse(search.entries(), headers={"cache-control": "no-store"})


@asynccontextmanager
async def lifespan(app: object) -> AsyncIterator[None]:
    mimetypes.add_type("text/javascript", ".js")  # Windows may have it registered as plain text
    threads.prepare()
    yield
    SCHEDULER.close()
    apart.close()  # a server that a signal stops runs no exit handlers


MIDDLEWARE = [Middleware(Door, base=BASE), Middleware(Caching)]
ROUTES = [
    Route(f"{BASE}/{STATIC}/plotly.js", _plotly),
    Route(f"{BASE}/nlpviz/search.json", _search),
    Route(f"{BASE}/nlpviz/pdf", pdf, methods=["POST"]),
    Mount(f"{BASE}/{STATIC}/js", StaticFiles(directory=SCRIPTS)),
    Mount(f"{BASE}/nlpviz/gallery", StaticFiles(directory=ASSETS / "gallery")),
]

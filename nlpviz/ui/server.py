"""What stands between the network and Streamlit: who may come in, and the app's own static files."""

import ipaddress
import mimetypes
import os
import secrets
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from urllib.parse import urlencode, urlsplit

import plotly
import streamlit as st
from starlette.datastructures import MutableHeaders
from starlette.middleware import Middleware
from starlette.requests import HTTPConnection, Request
from starlette.responses import JSONResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nlpviz.core import limits, threads
from nlpviz.core.places import ASSETS
from nlpviz.course import search
from nlpviz.draw.export import SCRIPTS, plotly_script
from nlpviz.ui import visitors
from nlpviz.ui.scheduler import SCHEDULER
from nlpviz.ui.streamlit_internals import script_addresses

# The address changes with the files, so browsers may keep them for good.
_STAMP = zlib.crc32(
    str([plotly.__version__, *(path.stat().st_mtime for path in sorted(SCRIPTS.iterdir()))]).encode()
)
# Addresses that go to the browser have no leading slash, so that they hold under any base path or proxy.
STATIC = f"nlpviz/{_STAMP:x}"
BASE = f"/{st.get_option('server.baseUrlPath').strip('/')}".rstrip("/")
POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'self'"
KEY_COOKIE = "nlpviz-key"
LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")


def _scripts(ours: str, streamlits: str) -> list[str]:
    """The addresses of scripts by their names, and of those that Streamlit's import."""
    return [f"{STATIC}/js/{name}.js" for name in ours.split()] + script_addresses(streamlits)


# What every page needs is fetched while it waits for its first run, and the rest once the gallery is up.
FIRST_ELEMENTS = "Html BidiComponent"
LATER_ELEMENTS = (
    "Button ButtonGroup Checkbox DownloadButton MenuButton NumberInput Selectbox Slider TextArea TextInput"
)
PRELOAD = ", ".join(
    f"<{address}>; rel=modulepreload" for address in _scripts("bridge figure search tabs", FIRST_ELEMENTS)
)
LATER_SCRIPTS = _scripts(
    " ".join(path.stem for path in SCRIPTS.glob("*.js") if path.stem != "slides"),
    LATER_ELEMENTS,
)


class Door:
    """Checks every request and WebSocket, gives each browser its cookie, and sets the page's policy.

    With NLPVIZ_KEY set (by `nlpviz --share`), nothing is served without that key.
    """

    def __init__(self, app: ASGIApp) -> None:
        self.app, self.key = app, os.environ.get("NLPVIZ_KEY", "")

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        connection = HTTPConnection(scope)
        refusal, name = self._refusal(connection), connection.cookies.get(visitors.COOKIE)
        if scope["type"] == "http":
            return await (refusal or self.app)(scope, receive, self._stamping(connection, send))
        if refusal or not name:
            return await send({"type": "websocket.close", "code": 1008})
        visitors.connect(name, guest=not _at_the_machine(connection))
        try:
            return await self.app(scope, receive, send)
        finally:
            visitors.disconnect(name)

    def _refusal(self, connection: HTTPConnection) -> Response | None:
        host, origin = connection.headers.get("host", ""), connection.headers.get("origin")
        if origin and urlsplit(origin).netloc != host:
            return PlainTextResponse("Requests from other sites are refused.", 403)
        if not self.key and connection.url.hostname not in LOOPBACK_NAMES:
            return PlainTextResponse("Open the app at localhost, or start it with --share.", 403)
        if self.key and self._is_key(connection.query_params.get("key", "")):
            # The key moves to a cookie, so that it is not shown on a projector or copied with a view's link.
            rest = urlencode([item for item in connection.query_params.multi_items() if item[0] != "key"])
            onward = RedirectResponse(f"/{connection.url.path.lstrip('/')}?{rest}".removesuffix("?"), 303)
            onward.set_cookie(KEY_COOKIE, self.key, httponly=True)
            return onward
        if self.key and not self._is_key(connection.cookies.get(KEY_COOKIE, "")):
            return PlainTextResponse(
                "This app is shared by a link with a key: ask its host for the link.", 403
            )
        most = limits.FILE_BYTES if _at_the_machine(connection) else limits.VISITOR_FILE_BYTES
        # The margin is for the form's own framing. A body of no stated length could be of any length.
        if (
            int(connection.headers.get("content-length", 0)) > most + 10**5
            or "transfer-encoding" in connection.headers
        ):
            return PlainTextResponse(f"The limit for an upload is {most // 10**6} MB.", 413)
        return None

    def _is_key(self, given: str) -> bool:
        return secrets.compare_digest(given.encode(), self.key.encode())

    def _stamping(self, connection: HTTPConnection, send: Send) -> Send:
        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["content-security-policy"] = POLICY
                if connection.url.path.startswith(f"{BASE}/{STATIC}") and message["status"] == 200:
                    headers["cache-control"] = "private, max-age=31536000, immutable"
                if headers.get("content-type", "").startswith("text/html"):
                    headers["link"] = PRELOAD
                if visitors.COOKIE not in connection.cookies and message["status"] < 400:
                    cookie = f"{visitors.COOKIE}={secrets.token_urlsafe(18)}; Path=/; HttpOnly; SameSite=Lax"
                    headers.append("set-cookie", cookie)
            await send(message)

        return stamped


def _at_the_machine(connection: HTTPConnection) -> bool:
    """Whether the browser runs where the app does. A proxy's or a tunnel's visitors ask for another name."""
    local = connection.client is not None and ipaddress.ip_address(connection.client.host).is_loopback
    return local and connection.url.hostname in LOOPBACK_NAMES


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


MIDDLEWARE = [Middleware(Door)]
ROUTES = [
    Route(f"{BASE}/{STATIC}/plotly.js", _plotly),
    Route(f"{BASE}/nlpviz/search.json", _search),
    Mount(f"{BASE}/{STATIC}/js", StaticFiles(directory=SCRIPTS)),
    Mount(f"{BASE}/nlpviz/gallery", StaticFiles(directory=ASSETS / "gallery")),
]

"""Who may come in, and as whom. Every request and WebSocket passes here before Streamlit sees it."""

import hashlib
import ipaddress
import logging
import secrets
from functools import lru_cache
from typing import Literal
from urllib.parse import parse_qs, quote, urlencode

from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.responses import PlainTextResponse, RedirectResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from nlpviz.core import limits
from nlpviz.core.hosting import hosting
from nlpviz.ui import visitors
from nlpviz.ui.key_page import key_page

Role = Literal["owner", "guest"]
POLICY = "default-src 'self' data: blob: 'unsafe-inline' 'unsafe-eval'; frame-ancestors 'self'"
KEY_COOKIE, KEY_HEADER = "nlpviz-key", "x-nlpviz-key"
LOOPBACK_NAMES = ("127.0.0.1", "localhost", "::1")
TERM = 180 * 24 * 60 * 60  # seconds for which a browser keeps its name, and a student's key of `nlpviz serve`


class Door:
    """Checks keys, gives each browser its cookies, and sets the page's policy. `base` is "" or like "/nlp"."""

    def __init__(self, app: ASGIApp, base: str = "") -> None:
        self.app, self.base, self.hosting = app, base, hosting()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            return await self.app(scope, receive, send)
        if self.hosting.mode == "serve" and scope["path"] == f"{self.base}/_stcore/health":
            return await self.app(scope, receive, send)
        connection = HTTPConnection(scope)
        role = self._role(connection)
        answer = self._own_answer(connection, role)
        browser = connection.cookies.get(self._cookie_name(connection, visitors.COOKIE))
        name = f"{role}-{browser}"  # with the role in it, no guest's cookie can name the lecturer
        if scope["type"] == "http":
            connection.state.visitor = quote(name)
            return await (answer or self.app)(scope, receive, self._stamping(connection, send))
        if answer or not browser:
            return await send({"type": "websocket.close", "code": 1008})
        headers = MutableHeaders(scope=scope)
        headers["cookie"] = f"{visitors.COOKIE}={quote(name)}"
        del headers["origin"]  # it is checked; Streamlit's own check would ask the internet for our address
        visitors.connect(quote(name), guest=role == "guest")
        try:
            return await self.app(scope, receive, send)
        finally:
            visitors.disconnect(quote(name))

    def _role(self, connection: HTTPConnection) -> Role | None:
        """Who this is, by the key in their cookie or in the header that a trusted proxy adds."""
        if not self.hosting.has_guests:
            return "owner" if _at_the_machine(connection) else "guest"
        held = connection.cookies.get(self._cookie_name(connection, KEY_COOKIE), "")
        role = self._role_of(connection, _digest(connection.headers.get(KEY_HEADER, "")))
        return role or self._role_of(connection, held) or (None if self.hosting.key else "guest")

    def _role_of(self, connection: HTTPConnection, digest: str) -> Role | None:
        def is_of(key: str) -> bool:
            return bool(key) and secrets.compare_digest(digest.encode(), _digest(key).encode())

        if is_of(self.hosting.owner_key):
            # `--share` prints both links in a terminal that the room may see.
            return "owner" if self.hosting.mode != "share" or _at_the_machine(connection) else "guest"
        return "guest" if is_of(self.hosting.key) else None

    def _own_answer(self, connection: HTTPConnection, role: Role | None) -> Response | None:
        """A refusal or a redirection; or None, if the request may go on to the app."""
        if not self._is_from_our_page(connection):
            return PlainTextResponse("Requests from other sites are refused.", 403)
        if not self.hosting.has_guests and connection.url.hostname not in LOOPBACK_NAMES:
            return PlainTextResponse("Open the app at localhost, or start it with --share or serve.", 403)
        path, query = connection.scope["path"], connection.query_params
        if self.base and path in ("/", self.base):
            return RedirectResponse(f"{self.base}/?{query}".removesuffix("?"), 303)
        view = [item for item in query.multi_items() if item[0] != "key"]
        if self.hosting.has_guests and "key" in query:
            digest = _digest(_key_in(query["key"]))
            if not self._role_of(connection, digest):
                return key_page(view, wrong=True, admitted=role is not None)
            # The key moves to a cookie, so that it is not shown on a projector or copied with a view's link.
            onward = RedirectResponse(f"/{quote(path.lstrip('/'))}?{urlencode(view)}".removesuffix("?"), 303)
            if role != "owner":  # a lecturer who follows the students' link stays the lecturer
                lasting = self.hosting.mode == "serve" and self._role_of(connection, digest) == "guest"
                onward.headers["set-cookie"] = self._cookie(connection, KEY_COOKIE, digest, lasting=lasting)
            return onward
        if role is None:
            return key_page(view, wrong=self._cookie_name(connection, KEY_COOKIE) in connection.cookies)
        most = limits.FILE_BYTES if role == "owner" else limits.VISITOR_FILE_BYTES
        # The margin is for the form's own framing. A body of no stated length could be of any length.
        if (
            int(connection.headers.get("content-length", 0)) > most + 10**5
            or "transfer-encoding" in connection.headers
        ):
            return PlainTextResponse(f"The limit for an upload is {most // 10**6} MB.", 413)
        return None

    def _is_from_our_page(self, connection: HTTPConnection) -> bool:
        """Browsers name the page's site in every WebSocket and upload, and another site cannot forge that."""
        headers = connection.headers
        origin, host = headers.get("origin"), headers.get("host", "")
        if not origin or origin.partition("://")[2] == host:
            return True
        if not self.hosting.has_guests:
            return False
        if origin == self.hosting.origin or origin.partition("://")[2] == headers.get("x-forwarded-host"):
            return True
        if connection.scope["type"] == "websocket":
            _explain_refusal(origin, host)
        return False

    def _cookie_name(self, connection: HTTPConnection, kind: str) -> str:
        """A browser sends a host's cookies to all its ports, so each address of the app has its own names."""
        place = (
            connection.headers.get("host", ""),
            self.base,
            self._is_secure(connection),
            bool(self.hosting.embed),
        )
        return f"{kind}-{_digest(str(place))[:8]}"

    def _is_secure(self, connection: HTTPConnection) -> bool:
        schemes = connection.url.scheme, connection.headers.get("x-forwarded-proto", ""), self.hosting.origin
        return any(scheme.startswith(("https", "wss")) for scheme in schemes)

    def _cookie(self, connection: HTTPConnection, kind: str, value: str, *, lasting: bool = False) -> str:
        parts = [f"{self._cookie_name(connection, kind)}={value}", f"Path={self.base}/", "HttpOnly"]
        if not self._is_secure(connection):
            parts += ["SameSite=Lax"]
        elif self.hosting.embed:  # the only kind that browsers keep inside another site's frame
            parts += ["Secure", "SameSite=None", "Partitioned"]
        else:
            parts += ["Secure", "SameSite=Lax"]
        return "; ".join([*parts, f"Max-Age={TERM}"] if lasting else parts)

    def _stamping(self, connection: HTTPConnection, send: Send) -> Send:
        async def stamped(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["content-security-policy"] = " ".join([POLICY, *self.hosting.embed])
                is_new = self._cookie_name(connection, visitors.COOKIE) not in connection.cookies
                if (
                    is_new
                    and connection.scope["path"].startswith(f"{self.base}/")
                    and message["status"] < 400
                ):
                    # Closing the last tab often closes the browser, and a trained model must outlast that.
                    name = secrets.token_urlsafe(18)
                    headers.append(
                        "set-cookie", self._cookie(connection, visitors.COOKIE, name, lasting=True)
                    )
            await send(message)

        return stamped


def _digest(key: str) -> str:
    """What a cookie holds of a key. An address turns a key's + into a space, so the two count as one."""
    return hashlib.sha256(key.strip(" +").replace(" ", "+").encode(errors="replace")).hexdigest()


def _key_in(text: str) -> str:
    """The key itself, where someone has pasted the whole link."""
    return parse_qs(text.partition("?")[2]).get("key", [text])[0]


def _at_the_machine(connection: HTTPConnection) -> bool:
    """Whether the browser seems to run where the app does. A proxy can make anyone seem so."""
    try:
        local = connection.client is not None and ipaddress.ip_address(connection.client.host).is_loopback
    except ValueError:  # a proxy's header may hold anything
        return False
    return local and connection.url.hostname in LOOPBACK_NAMES


@lru_cache(maxsize=16)  # a browser tries again every second
def _explain_refusal(origin: str, host: str) -> None:
    logging.getLogger(__name__).warning(
        "A page at %r was refused, as it reached nlpviz as %r. If that is your own proxy, "
        "let it pass on the Host header, or give nlpviz serve that address with --origin.",
        origin,
        host,
    )

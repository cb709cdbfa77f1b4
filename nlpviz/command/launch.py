"""Starting the server, for one machine or for a room."""

import os
import secrets
import socket
import sys
import threading
import time
import webbrowser

from nlpviz.core import threads
from nlpviz.core.errors import InputError
from nlpviz.core.places import SITE

USUAL_PORTS = range(8501, 8601)


def launch(port: int | None, *, browser: bool, share: bool) -> None:
    port, options, query = free_port(port), {}, ""
    if share:
        import segno

        key, owner_key = secrets.token_urlsafe(16), secrets.token_urlsafe(16)
        os.environ.update(NLPVIZ_MODE="share", NLPVIZ_KEY=key, NLPVIZ_OWNER_KEY=owner_key)
        query = f"?key={owner_key}"
        # The key is the guard now, so any name for this machine will do.
        options = {"server.address": "0.0.0.0", "server.allowedHosts": "*"}
        link = f"http://{_network_address()}:{port}/?key={key}"
        segno.make(link).terminal(compact=True)
        print(f"For the room: {link}")
    else:  # keys that are set for `serve` must not lock a lecturer out of their own laptop
        for name in ("NLPVIZ_MODE", "NLPVIZ_KEY"):
            os.environ.pop(name, None)
    print(f"nlpviz is at http://localhost:{port}/{query}  (Ctrl-C stops it)")
    if browser:
        threading.Thread(target=_open_when_ready, args=(port, query), daemon=True).start()
    run(port, options)


def free_port(port: int | None) -> int:
    """This port if it is free; with none given, the first free one of the usual ports."""
    if port is not None and not 0 < port < 2**16:
        raise InputError("A port is a number from 1 to 65535.")
    free = next((each for each in ([port] if port else USUAL_PORTS) if not _listening(each)), None)
    if free is None:
        raise InputError(f"Port {port or USUAL_PORTS[0]} is in use: choose another with --port.")
    return free


def run(port: int, options: dict[str, str]) -> None:
    """Become the server, with these of Streamlit's options."""
    sys.stdout.flush()
    threads.prepare()
    from streamlit.web.cli import main

    options = {"server.port": str(port), "logger.hideWelcomeMessage": "true", **options}
    flags = [f"--{name}={value}" for name, value in options.items()]
    main(["run", str(SITE / "app.py"), *flags], prog_name="streamlit")


def _listening(port: int) -> bool:
    with socket.socket() as probe:
        probe.settimeout(0.2)
        return probe.connect_ex(("127.0.0.1", port)) == 0


def _open_when_ready(port: int, query: str) -> None:
    while not _listening(port):
        time.sleep(0.05)
    webbrowser.open(f"http://localhost:{port}/{query}")


def _network_address() -> str:
    """This machine's address on its network, read from its own interfaces."""
    import psutil

    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    addresses = [
        address.address
        for name, found in psutil.net_if_addrs().items()
        for address in found
        if name in up
        and address.family == socket.AF_INET
        and not address.address.startswith(("127.", "169.254."))
    ]
    # 172.x is most often a container's or a virtual machine's bridge.
    return min(addresses, key=lambda address: address.startswith("172."), default="127.0.0.1")

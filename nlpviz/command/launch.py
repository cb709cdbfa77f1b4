"""Starting the server, for one machine or for a room."""

import os
import secrets
import socket
import threading
import time
import webbrowser

from nlpviz.core import threads
from nlpviz.core.errors import InputError
from nlpviz.core.places import SITE

USUAL_PORTS = range(8501, 8601)


def launch(port: int | None, *, browser: bool, share: bool) -> None:
    if port is not None and not 0 < port < 2**16:
        raise InputError("A port is a number from 1 to 65535.")
    free = next((each for each in ([port] if port else USUAL_PORTS) if not _listening(each)), None)
    if free is None:
        raise InputError(f"Port {port or USUAL_PORTS[0]} is in use: choose another with --port.")
    options, query = ["--server.port", str(free), "--logger.hideWelcomeMessage", "true"], ""
    if share:
        import segno

        os.environ["NLPVIZ_KEY"] = key = secrets.token_urlsafe(16)
        query = f"?key={key}"
        # The key is the guard now, so any name for this machine will do.
        options += ["--server.address", "0.0.0.0", "--server.allowedHosts", "*"]
        link = f"http://{_network_address()}:{free}/{query}"
        segno.make(link).terminal(compact=True)
        print(f"For the room: {link}")
    print(f"nlpviz is at http://localhost:{free}/{query}  (Ctrl-C stops it)", flush=True)
    if browser:
        threading.Thread(target=_open_when_ready, args=(free, query), daemon=True).start()
    threads.prepare()
    from streamlit.web.cli import main

    main(["run", str(SITE / "app.py"), *options], prog_name="streamlit")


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

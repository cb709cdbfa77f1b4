"""Copies of `nlpviz serve` behind deploy/nginx.conf.template, with TLS, for tests and benchmarks."""

import http.client
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from tests.browser.driver import ROOT, serve

NGINX = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
SERVE = (sys.executable, "-m", "nlpviz", "serve", "--port")
KEY, OWNER_KEY = "the-students-key", "the-lecturers-key"
KEYS = {"NLPVIZ_KEY": KEY, "NLPVIZ_OWNER_KEY": OWNER_KEY}


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def ask(port, path, headers=None, method="GET", tls=None):
    """The response of this machine's `port`, with its `text`."""
    if tls:
        connection = http.client.HTTPSConnection("127.0.0.1", port, timeout=60, context=tls)
    else:
        connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    connection.request(method, path, headers=headers or {})
    response = connection.getresponse()
    response.text = response.read().decode(errors="replace")
    connection.close()
    return response


def admit(port, key, *, base="", headers=None, tls=None):
    """The Cookie header of a new browser that has opened the link with this key. It holds for that Host only."""
    cookies = ask(port, f"{base}/?key={key}", headers, tls=tls).headers.get_all("set-cookie", [])
    return "; ".join(cookie.split(";")[0] for cookie in cookies)


@dataclass
class Cluster:
    port: int
    base: str
    tls: ssl.SSLContext  # trusts the test's certificate
    copies: list  # of driver.Server
    folder: Path

    @property
    def url(self):
        return f"https://127.0.0.1:{self.port}{self.base}"

    def ask(self, path, headers=None, method="GET"):
        return ask(self.port, f"{self.base}{path}", headers, method, self.tls)

    def admit(self, key=KEY):
        return admit(self.port, key, base=self.base, tls=self.tls)

    def connect(self, cookie):
        """`async with cluster.connect(cluster.admit()) as connection` is one browser tab's WebSocket."""
        from websockets.asyncio.client import connect

        return connect(
            f"wss://127.0.0.1:{self.port}{self.base}/_stcore/stream",
            ssl=self.tls,
            additional_headers={"Cookie": cookie},
            subprotocols=["streamlit"],
            max_size=None,
            open_timeout=60,
            proxy=None,
        )

    def access_log(self):
        """One line a request, which ends with the address of the copy that answered."""
        return (self.folder / "access.log").read_text(encoding="utf-8").splitlines()


@contextmanager
def cluster(copies=2, *options, base="/nlp", **environment):
    """`options` and `environment` go to each copy's `nlpviz serve`."""
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        servers = [
            stack.enter_context(serve(f"--base-path={base}", *options, command=SERVE, **KEYS | environment))
            for _ in range(copies)
        ]
        port, tls = free_port(), certificate(folder)
        values = {
            "COPIES": " ".join(f"server 127.0.0.1:{server.port};" for server in servers),
            "BASE_PATH": base,
            "CERTIFICATES": str(folder),
            "LISTEN_HTTP": f"127.0.0.1:{free_port()}",
            "LISTEN_HTTPS": f"127.0.0.1:{port}",
        }
        configure(folder, values)
        stack.enter_context(running([NGINX, "-p", folder, "-c", "nginx.conf", "-e", "stderr"], port))
        yield Cluster(port, base, tls, servers, folder)


def certificate(folder):
    request = (
        "openssl req -x509 -nodes -days 2 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -subj /CN=test"
    )
    files = "-addext subjectAltName=IP:127.0.0.1,DNS:localhost -keyout privkey.pem -out fullchain.pem"
    subprocess.run([*request.split(), *files.split()], cwd=folder, check=True, capture_output=True)
    return ssl.create_default_context(cafile=folder / "fullchain.pem")


def configure(folder, values):
    """Fill in the template as nginx's image does, and keep nginx's own files in `folder`."""
    template = (ROOT / "deploy/nginx.conf.template").read_text(encoding="utf-8")
    site = re.sub(r"\$\{(\w+)\}", lambda name: values[name[1]], template).replace(
        "/var/log/nginx", str(folder)
    )
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    scratch = " ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; pid nginx.pid; events {{ worker_connections 1024; }}\n"
        f"http {{ access_log off; {scratch}\n{site}}}\n",
        encoding="utf-8",
    )


@contextmanager
def running(command, port, **options):
    """A program, from when it listens on this port."""
    with subprocess.Popen(command, **options) as process:
        try:
            while True:
                assert process.poll() is None, f"{command[0]} stopped"
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.02)
            yield process
        finally:
            process.terminate()

"""The catalogue and the hub, against a server on this machine."""

import errno
import gzip
import hashlib
import json
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from nlpviz.command import cli
from nlpviz.core.errors import InputError
from nlpviz.io import catalogue

BODY = b"some public text\n" * 100
COMMIT = "a" * 40


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        status, headers, body = 200, {}, BODY
        if "gated" in self.path:
            status, headers = 403, {"X-Error-Code": "GatedRepo"}
        elif "absent" in self.path:
            status, headers = 404, {"X-Error-Code": "RepoNotFound"}
        elif self.path.startswith("/api/"):
            files = [
                {"rfilename": name, "size": len(BODY)}
                for name in (
                    "config.json",
                    "model.safetensors",
                    "tokenizer.json",
                    "chat_template.jinja",
                    "run.py",
                )
            ]
            body = json.dumps({"id": "lab/model", "sha": COMMIT, "siblings": files}).encode()
        elif self.path.endswith(".safetensors"):  # the hub offers large files through Xet
            headers = {"X-Xet-Hash": "b" * 64, "X-Xet-Refresh-Route": f"{self.server.url}/absent-token"}
        self.send_response(status)
        etag = hashlib.sha1(self.path.encode()).hexdigest()
        for name, value in (
            headers | {"Content-Length": len(body), "X-Repo-Commit": COMMIT, "ETag": etag}
        ).items():
            self.send_header(name, str(value))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(body[:100] if self.server.breaking and body is BODY and status == 200 else body)

    do_HEAD = do_GET

    def log_message(self, *arguments):
        pass


@pytest.fixture
def site(monkeypatch, tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.breaking, server.url = False, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("NLPVIZ_CACHE", str(tmp_path))
        monkeypatch.delenv("NLPVIZ_DATA", raising=False)
        good = catalogue.Pinned(hashlib.sha256(BODY).hexdigest(), 2, f"{server.url}/a")
        pinned = {"tatoeba/a.txt.gz": good, "books/b.txt": good._replace(sha256="0" * 64)}
        monkeypatch.setattr(catalogue, "pinned", lambda: pinned)
        yield server
        server.shutdown()


def test_a_broken_download_leaves_nothing_and_a_retry_works(site, tmp_path):
    site.breaking = True
    with pytest.raises(InputError, match="try again"):
        catalogue.fetch("tatoeba/a.txt.gz")
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]
    site.breaking = False
    assert gzip.decompress(catalogue.fetch("tatoeba/a.txt.gz").read_bytes()) == BODY


@pytest.mark.parametrize("number", [errno.EROFS, errno.ENOSPC, errno.EDQUOT])
def test_a_read_only_or_full_cache_is_named(number, site, tmp_path, monkeypatch):
    def refuse(*arguments):
        raise OSError(number, os.strerror(number))

    monkeypatch.setattr("pathlib.Path.write_bytes", refuse)
    with pytest.raises(InputError, match=f"cannot be saved in .*{os.strerror(number)}.*NLPVIZ_CACHE"):
        catalogue.fetch("tatoeba/a.txt.gz")
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_a_cache_that_cannot_be_made_is_named(site, tmp_path):
    (tmp_path / "data").touch()
    with pytest.raises(InputError, match="cannot be saved in"):
        catalogue.fetch("tatoeba/a.txt.gz")


def test_fetch_keeps_to_the_models_that_the_host_names(site, monkeypatch, capsys):
    monkeypatch.setenv("NLPVIZ_MODELS", "lab/ours google-t5/t5-small openai/whisper-base")
    cli.main(["fetch", "--list", "translation"])
    listed = [line.split()[-1] for line in capsys.readouterr().out.splitlines()]
    assert listed == ["tatoeba", "lab/ours", "google-t5/t5-small"]


def test_a_wrong_checksum_is_refused(site):
    with pytest.raises(InputError, match="checksum"):
        catalogue.fetch("books/b.txt")
    assert catalogue.find("books/b.txt") is None


def test_fetch_lists_then_downloads(site, monkeypatch, capsys):
    monkeypatch.setattr("nlpviz.io.hub.OFFERED", {})
    cli.main(["fetch", "--list", "translation"])
    assert capsys.readouterr().out.split() == ["missing", "0.0", "MB", "tatoeba"]
    cli.main(["fetch", "translation"])
    assert capsys.readouterr().out.startswith("present")
    with pytest.raises(SystemExit, match="no chapter"):
        cli.main(["fetch", "poetry"])


def test_the_catalogue_describes_the_public_data(data):
    for path, pinned in list(catalogue.pinned().items())[:40]:
        content = data(path).read_bytes()
        assert (
            hashlib.sha256(gzip.decompress(content) if path.endswith(".gz") else content).hexdigest()
            == pinned.sha256
        )
        assert path.split("/")[0] in catalogue.DATASETS


def test_each_hub_failure_has_its_message_and_a_retry_works(site, tmp_path):
    program = """if True:
        import sys, time
        from nlpviz import InputError
        from nlpviz.core.progress import Cancelled
        from nlpviz.io import hub
        time.sleep = lambda seconds: None  # between the client's own retries
        def report(progress):
            if name == "lab/cancelled" and progress.fraction > 0.6:
                raise Cancelled
            fractions.append(progress.fraction)
        for name in sys.argv[1:]:
            try:
                fractions = []
                print(sorted(path.name for path in hub.download(name, report).iterdir()), fractions)
            except Cancelled:
                print("cancelled", hub.find(name))
            except InputError as error:
                print(error, hub.find(name))"""

    def download(*names):  # the hub's client reads its address once, on import
        environment = os.environ | {"HF_ENDPOINT": site.url, "HF_HOME": str(tmp_path), "PYTHONUTF8": "1"}
        environment.pop("HF_HUB_DISABLE_XET", None)
        return subprocess.check_output(
            [sys.executable, "-c", program, *names], env=environment, encoding="utf-8"
        )

    site.breaking = True
    absent, malformed, gated, broken = download(
        "lab/absent", "a b/c/d", "lab/gated", "lab/model"
    ).splitlines()
    assert "check the spelling" in absent and "check the spelling" in malformed
    assert "is gated" in gated
    assert broken.endswith("broke off: try again. None")
    site.breaking = False
    whole, cancelled = download("lab/whole", "lab/cancelled").splitlines()
    files = "['chat_template.jinja', 'config.json', 'model.safetensors', 'tokenizer.json']"
    assert whole == f"{files} [0.25, 0.5, 0.75, 1.0]" and cancelled == "cancelled None"
    next(tmp_path.glob("hub/*whole/snapshots/*/tokenizer.json")).unlink()  # it is fetched again
    assert all(line.startswith(files) for line in download("lab/whole", "lab/model").splitlines())

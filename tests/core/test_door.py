"""Who the server lets in. Each test talks to a server that it starts on this machine."""

import http.client
import re
import sys

import psutil

from tests.browser.driver import serve

SOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "bmxwdml6IHRlc3Qga2V5IQ==",
    "Sec-WebSocket-Protocol": "streamlit",
}


def ask(server, path, headers=None, method="GET"):
    connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    connection.request(method, path, headers=headers or {})
    response = connection.getresponse()
    connection.close()
    return response


def test_by_default_only_this_machine_is_served():
    with serve(command=(sys.executable, "-m", "streamlit", "run", "app.py", "--server.port")) as server:
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}
        page = ask(server, "/gates")
        assert page.status == 200 and "default-src 'self'" in page.getheader("content-security-policy")
        assert ask(server, "/", {"Host": "elsewhere.example"}).status == 403
        known = SOCKET | {"Cookie": "nlpviz-visitor=a"}
        assert ask(server, "/_stcore/stream", known).status == 101
        assert ask(server, "/_stcore/stream", known | {"Origin": "http://elsewhere.example"}).status == 403


def test_a_shared_app_serves_nothing_without_its_key():
    with serve("--share", PYTHONUTF8="1") as server:
        key = re.search(r"For the room: \S+key=(\S+)", server.log())[1]
        assert "█" in server.log()  # the QR code
        for cookie in ("nlpviz-visitor=a", "nlpviz-visitor=a; nlpviz-key=wrong"):
            for path in (
                "/",
                "/?key=wrong",
                "/_stcore/health",
                "/media/a.wav",
                "/nlpviz/gallery/bleu-light.webp",
            ):
                assert ask(server, path, {"Cookie": cookie}).status == 403
            assert ask(server, "/_stcore/upload_file/a/b", {"Cookie": cookie}, "PUT").status == 403
            assert ask(server, "/_stcore/stream", SOCKET | {"Cookie": cookie}).status == 403

        welcome = ask(server, f"/gates?gate=input&key={key}")
        assert (welcome.status, welcome.getheader("location")) == (303, "/gates?gate=input")
        guest = {"Cookie": f"nlpviz-visitor=a; nlpviz-key={key}", "Host": f"lecturer.local:{server.port}"}
        assert ask(server, "/gates", guest).status == 200
        assert ask(server, "/_stcore/stream", SOCKET | guest).status == 101
        assert (
            ask(server, "/_stcore/upload_file/a/b", guest | {"Content-Length": "26000000"}, "PUT").status
            == 413
        )


def test_a_guest_cannot_name_a_folder_start_a_download_or_record(open_page, tmp_path, monkeypatch):
    assert (
        "only the models that the page lists"
        in open_page("attention", {"model": "other", "name": tmp_path}, guest=True).errors[0]
    )
    monkeypatch.setattr("nlpviz.io.hub.find", lambda name: None)
    view = {"model": "google-bert/bert-base-uncased"}
    assert "only the host" in open_page("attention", view, guest=True).errors[0]
    assert any("microphone only on localhost" in note for note in open_page("spectrogram", guest=True).notes)

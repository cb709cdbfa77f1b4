"""Who the server lets in, and as whom. Each test talks to a server that it starts on this machine."""

import re
import sys

import psutil
import pytest

from nlpviz.command import cli, serve
from tests.browser import driver
from tests.hosting.cluster import KEY, KEYS, OWNER_KEY, SERVE, admit, ask

SOCKET = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": "bmxwdml6IHRlc3Qga2V5IQ==",
    "Sec-WebSocket-Protocol": "streamlit",
}


def is_owner(server, headers, base=""):
    """The door holds guests to a smaller upload, and says which limit it applied."""
    too_long = headers | {"Content-Length": "900000000"}
    answer = ask(server.port, f"{base}/_stcore/upload_file/a/b", too_long, "PUT")
    assert answer.status == 413
    return "500 MB" in answer.text


def listens_at(server):
    sockets = psutil.Process(server.process.pid).net_connections()
    return {each.laddr.ip for each in sockets if each.status == "LISTEN"}


def test_by_default_only_this_machine_is_served():
    with driver.serve(
        command=(sys.executable, "-m", "streamlit", "run", "app.py", "--server.port")
    ) as server:
        assert listens_at(server) == {"127.0.0.1"}
        page = ask(server.port, "/gates")
        assert page.status == 200 and "default-src 'self'" in page.getheader("content-security-policy")
        assert ask(server.port, "/", {"Host": "elsewhere.example"}).status == 403
        known, foreign = {"Cookie": admit(server.port, "")}, {"Origin": "http://elsewhere.example"}
        assert is_owner(server, known) and not is_owner(server, known | {"X-Forwarded-For": "192.0.2.1"})
        assert ask(server.port, "/_stcore/stream", SOCKET | known).status == 101
        assert ask(server.port, "/_stcore/stream", SOCKET | known | foreign).status == 403
        assert ask(server.port, "/_stcore/upload_file/a/b", known | foreign, "PUT").status == 403


def test_a_shared_app_serves_nothing_without_its_key():
    with driver.serve("--share", PYTHONUTF8="1") as server:
        port, (key, owner_key) = server.port, re.findall(r"key=(\S+)", server.log())
        assert "█" in server.log()  # the QR code
        for cookie in ("", re.sub(r"=[0-9a-f]{64}", "=old", admit(port, key))):
            for path in ("/", "/?key=wrong", "/_stcore/health", "/media/a.wav", "/nlpviz/gallery/a.webp"):
                assert ask(port, path, {"Cookie": cookie}).status == 403
            assert ask(port, "/_stcore/upload_file/a/b", {"Cookie": cookie}, "PUT").status == 403
            assert ask(port, "/_stcore/stream", SOCKET | {"Cookie": cookie}).status == 403

        welcome = ask(port, f"/gates?gate=input&key={key}")
        assert (welcome.status, welcome.getheader("location")) == (303, "/gates?gate=input")
        guest = {"Cookie": admit(port, key)}  # from loopback and by a local name, as through a proxy
        assert ask(port, "/gates", guest).status == 200
        assert ask(port, "/_stcore/stream", SOCKET | guest).status == 101
        assert not is_owner(server, guest) and is_owner(server, {"Cookie": admit(port, owner_key)})
        # Someone in the room has read the lecturer's link off the projector.
        room = {"Host": f"lecturer.local:{port}"}
        assert not is_owner(server, room | {"Cookie": admit(port, owner_key, headers=room)})


@pytest.fixture(scope="module")
def hosted():
    options = [
        "--base-path",
        "nlp/",
        "--embed",
        "Moodle.example.edu/course",
        "--origin",
        "https://nlp.example.edu",
    ]
    with driver.serve(*options, command=SERVE, **KEYS) as server:
        yield server


def test_only_the_owner_key_makes_the_lecturer(hosted):
    guest, owner = ({"Cookie": admit(hosted.port, key, base="/nlp")} for key in (KEY, OWNER_KEY))
    assert not is_owner(hosted, guest, "/nlp") and is_owner(hosted, owner, "/nlp")
    assert is_owner(hosted, {"X-Nlpviz-Key": OWNER_KEY}, "/nlp")
    assert ask(hosted.port, "/nlp/", {"X-Nlpviz-Key": "wrong"}).status == 403
    assert ask(hosted.port, f"/nlp/?key={KEY}", owner).getheader("set-cookie") is None  # still the lecturer
    assert KEY not in hosted.log() and OWNER_KEY not in hosted.log() and listens_at(hosted) == {"127.0.0.1"}


def test_the_health_check_alone_needs_no_key(hosted):
    assert ask(hosted.port, "/nlp/_stcore/health").text == "ok"
    for path in ("/nlp/", "/nlp/_stcore/host-config", "/nlp/_stcore/metrics", "/nlp/gates/_stcore/health"):
        assert ask(hosted.port, path).status == 403


def test_a_wrong_key_gets_a_page_that_keeps_the_view(hosted):
    page = ask(hosted.port, "/nlp/gates?key=old&text=%22%3E%3Cb%3E")
    assert page.status == 403 and "wrong or out of date" in page.text and "ask your lecturer" in page.text
    assert 'name="text" value="&quot;&gt;&lt;b&gt;"' in page.text and "go on without" not in page.text
    assert "needs a key" in ask(hosted.port, "/nlp/").text
    known = {"Cookie": admit(hosted.port, KEY, base="/nlp")}
    assert "go on without" in ask(hosted.port, "/nlp/?key=%C3%A9", known).text
    pasted = ask(hosted.port, f"/nlp/gates?key=https%3A%2F%2Fnlp.example.edu%2Fnlp%2F%3Fkey%3D{KEY}&a=1")
    assert pasted.getheader("location") == "/nlp/gates?a=1"


def test_the_base_path_the_embedding_site_and_the_origin(hosted):
    for path in ("/", "/nlp"):
        onward = ask(hosted.port, f"{path}?key={KEY}")
        assert (onward.getheader("location"), onward.getheader("set-cookie")) == (f"/nlp/?key={KEY}", None)
    welcome = ask(hosted.port, f"/nlp/?key={KEY}")
    assert welcome.getheader("content-security-policy").endswith("'self' https://moodle.example.edu")
    key, visitor = welcome.headers.get_all("set-cookie")
    assert all("Path=/nlp/; HttpOnly; Secure; SameSite=None; Partitioned" in each for each in (key, visitor))
    assert "Max-Age" in key and "Max-Age" in visitor and KEY not in key
    known = SOCKET | {"Cookie": admit(hosted.port, KEY, base="/nlp")}
    for origin, status in [
        ("https://nlp.example.edu", 101),
        ("https://moodle.example.edu", 403),
        ("null", 403),
    ]:
        assert ask(hosted.port, "/nlp/_stcore/stream", known | {"Origin": origin}).status == status
    assert "--origin" in hosted.log()


def test_a_public_app_has_only_guests():
    with driver.serve("--public", command=SERVE) as server:
        assert ask(server.port, "/", {"Host": "nlp.example.edu"}).status == 200
        assert not is_owner(server, {}) and not is_owner(server, {"X-Nlpviz-Key": ""})


@pytest.mark.parametrize(
    ("options", "variables", "message"),
    [
        ([], {}, "needs a key in the variable NLPVIZ_KEY"),
        ([], {"NLPVIZ_KEY": " ", "NLPVIZ_OWNER_KEY": "b"}, "add --public"),
        (["--public"], KEYS, "leave out one"),
        ([], {"NLPVIZ_KEY": "a", "NLPVIZ_OWNER_KEY": "a"}, "must differ"),
        ([], {"NLPVIZ_KEY": "a&b"}, "goes into a link"),
        (["--base-path", "/a b"], KEYS, "not a base path"),
        (["--base-path", "/../a"], KEYS, "not a base path"),
        (["--embed", "*"], KEYS, "not a site"),
        ([], KEYS | {"NLPVIZ_EMBED": "a.example; script-src"}, "not a site"),
        (["--lessons", "absent"], KEYS, "does not exist"),
        ([], KEYS | {"NLPVIZ_MEMORY_GB": "4G"}, "a number alone"),
        (["--port", "0"], KEYS, "from 1 to 65535"),
    ],
)
def test_wrong_settings_stop_it_before_it_listens(options, variables, message, monkeypatch):
    monkeypatch.setattr("os.environ", dict(variables))
    monkeypatch.setattr(serve, "run", lambda *_: pytest.fail("it started"))
    with pytest.raises(SystemExit, match=message):
        cli.main(["serve", *options])


def test_the_options_reach_the_app(monkeypatch, tmp_path):
    started, variables = [], KEYS | {"NLPVIZ_EMBED": "http://a.example:80, *.b.example:8443"}
    monkeypatch.setattr("os.environ", variables)
    monkeypatch.setattr(serve, "free_port", lambda port: port)
    monkeypatch.setattr(serve, "run", lambda port, options: started.append(port))
    monkeypatch.chdir(tmp_path)
    cli.main(["--port", "9000", "serve", "--lessons", ".", "--models", "a/b", "c/d"])
    assert started == [9000] and variables["NLPVIZ_LESSONS"] == str(tmp_path.resolve())
    assert serve.hosting().models == ("a/b", "c/d")
    assert serve.hosting().embed == ("http://a.example", "https://*.b.example:8443")

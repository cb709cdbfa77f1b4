"""The files in deploy/, run for real: two copies behind nginx with TLS and a base path, and one behind Jupyter."""

import asyncio
import importlib.util
import os
import re
import subprocess
import sys
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
import yaml

from tests.browser import driver
from tests.browser.driver import ROOT, Tab
from tests.conftest import unavailable
from tests.hosting.cluster import KEY, KEYS, NGINX, OWNER_KEY, SERVE, ask, cluster, free_port, running

CLIP = ROOT / "assets/examples/speech/digits.opus"
COLD = {"NLPVIZ_COLD": "1"}
MICROPHONE = ["--use-fake-device-for-media-stream", "--use-fake-ui-for-media-stream"]


class CoursePage(BaseHTTPRequestHandler):
    def do_GET(self):
        self.send_response(200)
        self.send_header("Content-Type", "text/html")
        self.end_headers()
        frame = f'<iframe src="{self.server.link}" allow="microphone" width="1260" height="700"></iframe>'
        self.wfile.write(frame.encode())

    def log_message(self, *arguments):
        pass


@pytest.fixture(scope="module")
def course():
    """Another site than the app's: it is at localhost, and the app at 127.0.0.1."""
    with ThreadingHTTPServer(("127.0.0.1", 0), CoursePage) as site:
        site.url = f"http://localhost:{site.server_port}"
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        yield site
        site.shutdown()


@pytest.fixture(scope="module")
def hosted(course):
    if not NGINX:
        unavailable("nginx is not installed")
    with cluster(2, "--embed", course.url, **COLD) as started:
        yield started
        assert not any("Traceback" in copy.log() for copy in started.copies)


@pytest.fixture(scope="module")
def with_microphone(browser):
    launched = browser.browser_type.launch(executable_path=driver.CHROMIUM, args=[*driver.QUIET, *MICROPHONE])
    yield launched
    launched.close()


def test_a_class_at_one_address_is_spread_and_each_browser_stays(hosted):
    def copies_for(cookies):
        page = f"/{uuid.uuid4().hex}"
        for cookie in cookies:
            assert hosted.ask(page, {"Cookie": cookie}).status == 200
        while len(lines := [line for line in hosted.access_log() if page in line]) < len(cookies):
            time.sleep(0.01)  # nginx writes a line after it has answered
        return Counter(line.split()[-1] for line in lines)

    browsers = [hosted.admit() for _ in range(100)]
    spread = copies_for(browsers)
    assert len(spread) == 2 and min(spread.values()) > 20  # by chance, fewer is one in a billion
    assert all(len(copies_for([cookie] * 8)) == 1 for cookie in browsers[:4])
    assert KEY not in str(hosted.access_log())

    async def opens():
        async with hosted.connect(browsers[0]) as connection:
            return connection.subprotocol

    with ThreadPoolExecutor() as thread:  # Playwright may have a loop running in this one
        assert thread.submit(asyncio.run, opens()).result() == "streamlit"


def test_long_links_pass_and_nobody_looks_local(hosted):
    view = f"/gates?text={'a' * 30_000}"
    assert hosted.ask(f"{view}&key={KEY}").getheader("location") == f"/nlp{view}"
    assert hosted.ask(f"?key={KEY}").getheader("location") == f"/nlp/?key={KEY}"
    assert hosted.ask("/_stcore/health").text == "ok"
    for key, status in [(KEY, 413), ("wrong", 403)]:
        upload = {"Cookie": hosted.admit(key), "Content-Length": "100000000"}
        assert hosted.ask("/_stcore/upload_file/a/b", upload, "PUT").status == status


def upload_and_record(page, where):
    """On the spectrogram page, in `where`: a tab or its frame."""
    where.get_by_role("button", name="Upload").first.click()
    where.locator("[data-testid=stPopoverBody] input[type=file]").set_input_files(CLIP)
    where.wait_for_url(re.compile(CLIP.name))
    page.keyboard.press("Escape")
    where.wait_for_function(driver.IDLE, arg=True)
    where.get_by_role("button", name="Record").first.click()
    where.get_by_test_id("stAudioInput").get_by_role("button", name="Record").click()
    stop = where.get_by_test_id("stAudioInput").get_by_role("button", name="Stop recording")
    stop.wait_for()
    page.wait_for_timeout(1200)
    stop.click()
    where.wait_for_url(re.compile(r"\.wav"))
    page.keyboard.press("Escape")
    where.wait_for_function(driver.IDLE, arg=True)
    assert where.locator("[data-drawn]").count() and not where.locator(".nlpviz-error").count()


def test_a_student_uses_it_behind_nginx(with_microphone, hosted):
    tab = Tab(with_microphone, hosted.url, ignore_https_errors=True)
    missing = []
    tab.page.on("response", lambda answer: answer.status >= 400 and missing.append(answer.url))
    tab.open("home", key=KEY)
    tile = tab.page.locator("a[data-page=spectrogram]").first
    assert tab.page.url.rstrip("?") == f"{hosted.url}/" and not missing
    assert tile.evaluate("link => link.href") == f"{hosted.url}/spectrogram"
    tile.click()
    upload_and_record(tab.page, tab.settle().page)

    link = tab.page.url  # the recording is on one copy only, so this finds it only if the browser stays there
    assert link.startswith(f"{hosted.url}/spectrogram?") and KEY not in link
    tab.page.reload()
    assert tab.settle().page.locator("[data-drawn]").count() and "upload it" not in tab.text

    with tab.open("parser").page.expect_download() as download:
        tab.page.get_by_test_id("stDownloadButton").locator("button:visible").first.click()
    assert "\troot\t" in Path(download.value.path()).read_text(encoding="utf-8")
    assert not tab.problems
    tab.context.close()


def test_the_named_site_embeds_it_and_no_other(with_microphone, hosted, course):
    tab = Tab(with_microphone, hosted.url, ignore_https_errors=True)
    course.link = f"{hosted.url}/spectrogram?key={KEY}"
    tab.page.goto(course.url)
    upload_and_record(tab.page, tab.page.frames[1])
    assert all(cookie.get("partitionKey") for cookie in tab.context.cookies())  # as browsers ask of a frame
    with tab.page.expect_console_message(lambda message: "frame-ancestors" in message.text):
        tab.page.goto(course.url.replace("localhost", "127.0.0.1"))
    tab.context.close()


def test_two_apps_in_one_browser_and_a_new_key(browser):
    with driver.serve(command=SERVE, NLPVIZ_KEY="the-other-apps-key", **COLD) as other:
        with driver.serve(command=SERVE, **KEYS, **COLD) as first:
            tab = Tab(browser, first.url).open("backprop", view="Check", key=OWNER_KEY)
            assert tab.context.request.get(f"{other.url}/?key=the-other-apps-key").ok
            assert tab.context.request.get(first.url).ok and tab.context.request.get(other.url).ok
        restart = [*SERVE, str(first.port)]
        environment = os.environ | COLD | {"NLPVIZ_KEY": "next+term="}
        with running(restart, first.port, env=environment, cwd=ROOT, stdout=subprocess.DEVNULL):
            tab.page.get_by_role("heading", name="This key is wrong or out of date").wait_for()
            tab.page.get_by_label("paste the link").fill(f"{first.url}/?key=next+term=")
            tab.page.keyboard.press("Enter")
            assert tab.settle().settings == {"view": "Check"} and "/backprop" in tab.page.url
            tab.context.close()


def test_work_goes_on_while_the_app_is_down_and_the_first_click_after_it_counts(browser):
    with driver.serve(command=SERVE, **KEYS, **COLD) as first:
        tab = Tab(browser, first.url).open("lessons", key=KEY).press("Add a text slide")
        other = Tab(browser, first.url).open("backprop", view="Flow", key=KEY)
        other.page.keyboard.press("Home")
        step = other.settle().settings["main.step"]
        first.process.kill()
    notice = tab.page.get_by_text("nlpviz does not answer")
    notice.wait_for()
    tab.page.get_by_label("Text 1").fill("Typed with no server")
    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Save", exact=True).click()
    assert "Typed with no server" in download.value.path().read_text("utf-8")
    restart, environment = [*SERVE, str(first.port)], os.environ | COLD | KEYS
    with running(restart, first.port, env=environment, cwd=ROOT, stdout=subprocess.DEVNULL):
        notice.wait_for(state="detached")
        tab.settle().press("Present").page.wait_for_url("**present=1**", timeout=20_000)
        assert "Typed with no server" in tab.settle().text
        other.page.wait_for_selector("[data-test-connection-state=CONNECTED]")
        assert other.settle().press("Present").settings.items() >= {("main.step", step), ("present", "1")}
        tab.context.close()
        other.context.close()


def test_the_jupyter_recipe(browser, tmp_path):
    if not importlib.util.find_spec("jupyter_server_proxy"):
        unavailable("jupyter-server-proxy is not installed")
    port, prefix = free_port(), "/user/ada"
    command = [sys.executable, "-m", "jupyter_server", f"--config={ROOT / 'deploy/jupyter_server_config.py'}"]
    options = (
        f"--ip=127.0.0.1 --port={port} --ServerApp.base_url={prefix} --IdentityProvider.token=t --allow-root"
    )
    options += " --ServerApp.jpserver_extensions=jupyter_server_proxy=True --log-level=ERROR"
    folders = {f"JUPYTER_{name}_DIR": str(tmp_path) for name in ("CONFIG", "DATA", "RUNTIME")}
    path = {"PATH": f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}"}
    with running([*command, *options.split()], port, cwd=tmp_path, env=os.environ | COLD | folders | path):
        assert "/login" in ask(port, f"{prefix}/nlpviz/").getheader("location")
        tab = Tab(browser, f"http://localhost:{port}{prefix}/nlpviz")
        tab.context.request.get(f"http://localhost:{port}{prefix}/api/status?token=t")  # logs in
        tab.open("home").page.locator("a[data-page=spectrogram]").first.click()
        tab.settle().upload("clip", CLIP)
        assert tab.page.url.startswith(f"{tab.url}/spectrogram?") and CLIP.name in tab.page.url
        assert tab.page.locator("[data-drawn]").count() and not tab.errors and not tab.problems
        tab.control("clip").locator("button:visible").first.click()
        tab.page.get_by_test_id("stPopoverBody").get_by_text("500MB").wait_for(timeout=20_000)  # not a guest
        tab.context.close()


def test_the_compose_file_fills_in_the_template_and_names_every_copy():
    services = yaml.safe_load((ROOT / "deploy/compose.yaml").read_text(encoding="utf-8"))["services"]
    nginx = services.pop("nginx")
    template = (ROOT / "deploy/nginx.conf.template").read_text(encoding="utf-8")
    assert set(re.findall(r"\$\{(\w+)\}", template)) == set(nginx["environment"])
    assert (
        re.findall(r"server (\w+):", nginx["environment"]["COPIES"])
        == list(services)
        == list(nginx["depends_on"])
    )
    assert not any("ports" in copy for copy in services.values())  # only nginx faces the network

"""The app in Chromium, for browser tests, benchmarks and the script that makes the pictures."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import parse_qsl, urlencode, urlsplit

from playwright.sync_api import sync_playwright

ROOT = Path(__file__).parents[2]
CHROMIUM = os.environ.get("NLPVIZ_CHROMIUM") or next(
    filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome", "chrome", "msedge"])),
    None,
)
QUIET = [
    "--disable-gpu-compositing",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
IDLE = """(jobs) => document.querySelector('[data-testid=stApp]')?.dataset.testScriptState === 'notRunning'
    && document.documentElement.dataset.theme && !document.querySelector('[data-busy], [data-testid=stSkeleton]')
    && [...document.querySelectorAll('[class*="-figure-"]')].every((part) => part.querySelector('[data-drawn]'))
    && !(jobs && document.querySelector('[data-testid=stProgress]'))"""


class Server:
    def __init__(self, port, process, log):
        self.port, self.process, self._log, self.url = port, process, log, f"http://localhost:{port}"

    def log(self):
        return Path(self._log).read_text(encoding="utf-8", errors="replace")


@contextmanager
def serve(
    *options, command=(sys.executable, "-m", "nlpviz", "--no-browser", "--port"), cwd=ROOT, **environment
):
    """A cold server on a free port."""
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        port = probe.getsockname()[1]
    with tempfile.TemporaryDirectory() as folder, Path(folder, "log").open("w") as log:
        arguments = [*command, str(port), *options]
        process = subprocess.Popen(arguments, cwd=cwd, env=os.environ | environment, stdout=log, stderr=log)
        server = Server(port, process, log.name)
        try:
            while True:
                assert process.poll() is None, server.log()
                with socket.socket() as probe:
                    if probe.connect_ex(("127.0.0.1", port)) == 0:
                        break
                time.sleep(0.02)
            yield server
        finally:
            process.terminate()
            try:
                process.wait(15)
            except subprocess.TimeoutExpired:
                process.kill()


@contextmanager
def chromium(*options):
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=[*QUIET, *options])


class Tab:
    """One visitor. `page` is Playwright's; `problems` gathers exceptions, console errors and outside requests."""

    def __init__(self, browser, url, *, dark=False, width=1280, height=720, **context):
        self.url, self.problems, self.name = url, [], ""
        size = {"width": width, "height": height}
        self.context = browser.new_context(viewport=size, color_scheme="dark" if dark else "light", **context)
        self.page = self.context.new_page()
        self.page.set_default_timeout(120_000)
        self.page.on("pageerror", lambda error: self.problems.append(f"{error} {error.stack}"))
        self.page.on("console", self._console)
        self.page.on("request", self._request)

    def _console(self, message):
        # Opened at /page, Streamlit first looks for its endpoints under /page/, and the browser logs the miss.
        if message.type == "error" and not re.search(r"/\w+/_stcore/", message.location["url"]):
            self.problems.append(f"{message.text} {message.location['url']}")

    def _request(self, request):
        if not request.url.startswith((self.url, "data:", "blob:", "file:")):
            self.problems.append(f"outside request: {request.url}")

    def open(self, name, settings=None, **more):
        self.name = name
        query = urlencode({**(settings or {}), **more})
        self.page.goto(f"{self.url}/{'' if name == 'home' else name}{'?' * bool(query)}{query}")
        return self.settle()

    def settle(self, jobs=True):
        """Wait until the page has run, its figures are drawn and (with `jobs`) its background work is done."""
        for _ in range(2):
            self.page.wait_for_timeout(250)
            self.page.wait_for_function(IDLE, arg=jobs, polling=50)
        self.problems += self.page.get_by_test_id("stException").all_inner_texts()
        return self

    def control(self, key):
        """The control, table ("table-KEY") or figure ("figure-KEY") with this key."""
        name = urlsplit(self.page.url).path.rpartition("/")[2] or "home"
        return self.page.locator(f".st-key-{name}-{key}")

    def figure(self, key="main"):
        return self.control(f"figure-{key}")

    def view(self, name):
        """Open a tab by its `view` in the address, from the strip or from under "More"."""
        strip = self.page.locator(".nlpviz-tabs")
        button = strip.locator(f'button[data-views*="|{name}|"]')
        if not button.is_visible():
            strip.locator("summary").click()
        button.click()
        if self.settle().settings["view"] != name:  # it shares its tab with others
            strip.locator(f'button[data-value="{name}"]').click()
        return self.settle()

    def press(self, label, jobs=True):
        """A button, or an option of a `choice`, by its label."""
        self.page.locator("button:visible", has=self.page.get_by_text(label, exact=True)).first.click()
        return self.settle(jobs)

    def type(self, key, text):
        box = self.control(key).locator("input, textarea").first
        box.fill(text)
        box.blur()
        return self.settle()

    def select(self, key, label):
        self.control(key).locator("input").click()
        self.page.get_by_role("option", name=label, exact=True).click()
        return self.settle()

    def upload(self, key, *paths):
        self.control(key).locator("button:visible").first.click()
        with self.page.expect_response(re.compile("upload_file")):
            self.page.locator("[data-testid=stPopoverBody] input[type=file]").set_input_files(paths)
        self.page.wait_for_timeout(400)
        self.settle(jobs=False)
        self.page.keyboard.press("Escape")
        return self.settle()

    def click(self, key, x, y):
        """Click a figure at shares of its width and height."""
        self.figure(key).scroll_into_view_if_needed()
        box = self.figure(key).bounding_box()
        self.page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=2)
        self.page.wait_for_timeout(150)
        self.page.mouse.down()
        self.page.mouse.up()
        return self.settle()

    def save(self, key, kind):
        """A figure's "SVG", "PNG", "PDF" or "CSV" export, as bytes."""
        with self.page.expect_download() as download:
            self.figure(key).get_by_role("button", name=kind, exact=True).dispatch_event("click")
        return Path(download.value.path()).read_bytes()

    @property
    def settings(self):
        return dict(parse_qsl(urlsplit(self.page.url).query, keep_blank_values=True))

    @property
    def errors(self):
        return self.page.locator(".nlpviz-error").all_inner_texts()

    @property
    def text(self):
        return self.page.get_by_test_id("stMain").text_content()

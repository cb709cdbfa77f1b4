"""The app in Chromium, Firefox and WebKitGTK, through Selenium.

Playwright, which the other tests use, needs its own builds of Firefox and WebKit.
"""

import os
import shutil
import subprocess
import tempfile
from base64 import b64decode
from contextlib import contextmanager
from urllib.parse import parse_qsl, urlencode, urlsplit

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.browser.driver import CHROMIUM, IDLE, QUIET

os.environ |= {"SE_OFFLINE": "true", "SE_AVOID_STATS": "true"}  # Selenium fetches and reports nothing

PATIENCE = 90  # seconds to wait for a condition
FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PROGRAMS = {
    "chromium": [CHROMIUM or "chromium", "chromedriver"],
    "firefox": [FIREFOX or "firefox-esr", "geckodriver", "pulseaudio"],
    "webkit": ["WebKitWebDriver", "Xvfb"],
}
# geckodriver itself turns off updates, telemetry and the lists of unsafe sites.
QUIET_FIREFOX = {
    "network.dns.disabled": True,  # localhost needs no look-up
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "dom.push.connection.enabled": False,
    "media.gmp-manager.updateEnabled": False,
    "browser.region.network.url": "",
}
FOR_WEBKIT = {
    "GDK_BACKEND": "x11",
    "LC_ALL": "C",  # it would take C.UTF-8 for a language named "C", on which Streamlit fails
    "NO_AT_BRIDGE": "1",
    "WEBKIT_DISABLE_COMPOSITING_MODE": "1",
}
WATCH = """window.problems = [];
    addEventListener('error', ({message}) => problems.push(message));
    addEventListener('unhandledrejection', ({reason}) => problems.push(`${reason} ${reason?.stack}`));
    // WebKitGTK would ask where to put a download, so a file is read from the link that offers it.
    const {click} = HTMLElement.prototype;
    HTMLAnchorElement.prototype.click = async function () {
        if (!this.download) return click.call(this);
        const reader = Object.assign(new FileReader(), {onload: () => (window.saved = reader.result)});
        reader.readAsDataURL(await (await fetch(this.href)).blob());
    };"""
# An element's place once it has stood still for ten frames, as presenter mode fits a page in several rounds.
STILL = """const [selector, nth, done] = arguments;
    (function look(before, frames) {
        const element = document.querySelectorAll(selector)[nth], box = element?.getBoundingClientRect();
        if (!box?.width) return done(null);
        if (box.top < 0) element.scrollIntoView({block: 'center'});
        const place = [box.x, box.y, box.width, box.height];
        if (frames === 10) done(place);
        else requestAnimationFrame(() => look(place, `${place}` === `${before}` ? frames + 1 : 0));
    })(null, 0);"""


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = CHROMIUM
    as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
    for argument in ["--headless", *QUIET, *as_root]:
        options.add_argument(argument)
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


@contextmanager
def helper(*command, **options):
    """A program that runs beside a browser."""
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox():
    """Firefox plays nothing where there is no loudspeaker, so it gets a sound server with a silent one."""
    options = webdriver.FirefoxOptions()
    options.binary_location = FIREFOX
    options.add_argument("--headless")
    for name, value in QUIET_FIREFOX.items():
        options.set_preference(name, value)
    with tempfile.TemporaryDirectory() as folder:
        modules = ["null-sink", f"native-protocol-unix auth-anonymous=1 socket={folder}/sound"]
        sound = [
            "pulseaudio",
            "-n",
            "--exit-idle-time=-1",
            "--log-level=error",
            *(f"--load=module-{each}" for each in modules),
        ]
        environment = os.environ | {"PULSE_SERVER": f"unix:{folder}/sound"}
        service = webdriver.FirefoxService(shutil.which("geckodriver"), env=environment)
        with (
            helper(*sound, env={"PATH": os.environ["PATH"], "HOME": folder, "XDG_RUNTIME_DIR": folder}),
            webdriver.Firefox(options, service) as browser,
        ):
            yield browser


@contextmanager
def webkit():
    """WebKitGTK's MiniBrowser. It has no headless mode, so it gets a virtual screen."""
    with helper("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24") as screen:
        environment = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"} | FOR_WEBKIT
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            yield browser


@contextmanager
def launch(engine):
    """That browser, with a page of 1280x720."""
    with {"chromium": chromium, "firefox": firefox, "webkit": webkit}[engine]() as browser:
        frame = browser.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
        browser.set_window_size(1280 + frame[0], 720 + frame[1])
        yield browser


class Window:
    """One visitor, with a real mouse and keyboard. Elements are named by CSS selectors, and every method waits."""

    def __init__(self, browser, url):
        self.browser, self.url, self.run = browser, url, browser.execute_script
        self._problems = []

    def until(self, condition, what="the condition"):
        return WebDriverWait(self.browser, PATIENCE, 0.05).until(
            lambda _: condition(), f"Waited in vain for {what}"
        )

    def wait(self, expression, *arguments):
        """The value of some JavaScript, once it is true."""
        return self.until(lambda: self.run(f"return {expression}", *arguments), f"{expression} {arguments}")

    def go(self, address):
        self._problems = self.problems
        self.browser.get(address)
        self.run(WATCH)

    def open(self, name, settings=None, **more):
        self.go(f"{self.url}/{name}?{urlencode({**(settings or {}), **more})}")
        self.settle()

    def settle(self):
        self.wait(f"Boolean(({IDLE})(true))")

    def text(self, selector, holding=""):
        """The text of the first such element, once it holds these words."""
        texts = "[...document.querySelectorAll(arguments[0])].map((each) => each.textContent)"
        return self.wait(f"{texts}.find((text) => text.includes(arguments[1]))", selector, holding)

    def setting(self, key):
        """A setting, once it is in the address."""
        return self.until(lambda: dict(parse_qsl(urlsplit(self.browser.current_url).query)).get(key), key)

    def box(self, selector, nth=0):
        return self.until(lambda: self.browser.execute_async_script(STILL, selector, nth), selector)

    def click(self, selector, x=0.5, y=0.5, nth=0):
        """Click at shares of an element's width and height."""
        left, top, width, height = self.box(selector, nth)
        actions = webdriver.ActionChains(self.browser, duration=0)
        mouse = actions.w3c_actions.pointer_action
        for nudge in (2, 0):
            mouse.move_to_location(round(left + x * width) + nudge, round(top + y * height))
        mouse.click()
        actions.perform()

    def keys(self, *keys):
        webdriver.ActionChains(self.browser).send_keys(*keys).perform()

    def upload(self, key, path):
        self.click(f".st-key-{key} button")
        self.wait("document.querySelector('[data-testid=stPopoverBody] input[type=file]')").send_keys(
            str(path)
        )
        self.text(f".st-key-{key}", path.stem)
        self.keys(webdriver.Keys.ESCAPE)
        self.settle()

    def save(self, selector):
        """The file that this button gives, as bytes."""
        self.run("window.saved = null")
        self.box(selector)
        self.run("arguments[0].click()", self.browser.find_element(By.CSS_SELECTOR, selector))
        return b64decode(self.wait("window.saved").partition("base64,")[2])

    @property
    def problems(self):
        """The errors of scripts, on this page and those before it."""
        return self._problems + self.run("return window.problems ?? []")

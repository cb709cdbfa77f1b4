"""Every page's first view and click, in Chromium, beside a bare Streamlit page: `python -m benchmarks.app`.

A time runs from the browser's message to the server until the last figure is painted. Each click types a
new input, so that no cache answers it.
"""

import statistics
import sys
import time
from functools import partial

import psutil

from nlpviz.course.guides import CHAPTERS, PAGES
from tests.browser.driver import Tab, chromium, serve

BARE = (
    *(sys.executable, "-m", "streamlit", "run", "benchmarks/bare.py", "--server.address", "127.0.0.1"),
    *("--server.headless", "true", "--browser.gatherUsageStats", "false", "--server.port"),
)
PROBE = """
const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (message) { window.sent ??= performance.now(); send.call(this, message); };
const drawn = () => requestAnimationFrame(() => setTimeout(() => (window.painted = performance.now())));
new MutationObserver(drawn).observe(document, {subtree: true, attributeFilter: ['data-drawn']});
const set = Element.prototype.setAttributeNS;  // how the bare page's heatmap gets its picture
Element.prototype.setAttributeNS = function (...given) {
  if (this.closest('.stPlotlyChart .hm')) drawn();
  set.apply(this, given);
};
"""
NOUNS = ("river", "garden", "window", "letter", "market")
ENGLISH = ("text", [f"My sister saw the old {noun} in Paris last year." for noun in NOUNS])
FRENCH = [
    f"Ma sœur a vu {thing} hier soir." for thing in ("la mer", "le pont", "un film", "la lune", "ton chien")
]
# The text box that each page's click types in. The other pages' click moves their first slider.
TYPED = dict.fromkeys(
    ("word_counts", "window_classifier", "levels", "parser", "language_models"), ENGLISH
) | {
    "gates": ENGLISH,
    "sentiment": ENGLISH,
    "word_vectors": ("word", NOUNS),
    "word2vec": (
        "watch",
        [f"police, government, said, fire, {word}" for word in ("day", "man", "test", "new", "two")],
    ),
    "backprop": ("values", [f"x = {n}, y = 5, z = -4" for n in range(5)]),
    "translation": ("text", FRENCH),
    "decoding": ("text", FRENCH),
    "attention": ("text", FRENCH),
    "bleu": ("hypothesis", ENGLISH[1]),
    "contextual": ("word", ["play", "bank"] * 2),
}


def timed(tab, action):
    tab.page.evaluate("window.sent = window.painted = undefined")
    action()
    tab.page.wait_for_function("window.painted > window.sent", polling=100, timeout=30_000)
    tab.page.wait_for_timeout(300)
    if "/chart" not in tab.page.url:
        tab.settle()
    return tab.page.evaluate("window.painted - window.sent")


def slide(tab, i):
    tab.page.locator(".stSlider :is([role=slider], input)").first.press(
        "ArrowRight" if i < 3 else "ArrowLeft"
    )


def example(tab, n):
    tab.page.locator("button:visible", has_text="Examples").click()
    tab.page.get_by_role("menuitem").nth(n).click()


def type_in(tab, key, text):
    box = tab.control(key).locator("input, textarea").first
    box.fill(text)
    box.blur()


def start_up(browser, landmark, **how):
    """Seconds from the command until the home page's heading is on screen."""
    tab, start = Tab(browser, ""), time.perf_counter()
    with serve(**how) as server:
        tab.page.goto(server.url)
        tab.page.get_by_role("heading", name=landmark).wait_for()
        seconds = time.perf_counter() - start
        tab.context.close()
    return seconds


def probed(browser, url):
    tab = Tab(browser, url)
    tab.page.add_init_script(PROBE)
    tab.page.set_default_timeout(30_000)
    return tab


def floor(tab):
    """One opening of the bare page, and the median of three clicks."""
    tab.page.get_by_role("link", name="home").click()
    tab.page.get_by_role("heading", name="Bare").wait_for()
    tab.page.wait_for_timeout(300)
    opening = timed(tab, tab.page.get_by_role("link", name="chart").click)
    return opening, statistics.median(timed(tab, lambda i=i: slide(tab, i)) for i in range(3))


def visit(tab, page):
    """A page's first opening from the menu, and the median of its clicks."""
    chapter = next(name for name, names in CHAPTERS.items() if page in names)
    tab.page.get_by_test_id("stHeader").get_by_text(chapter, exact=True).click()
    tab.page.wait_for_timeout(300)
    first = timed(tab, tab.page.locator(f"a[href$='/{page}']:not([data-page]):visible").click)
    if page == "ctc":  # it has no box or slider; another clip is new work
        clicks = [partial(example, tab, n) for n in (0, 2)]
    elif page in TYPED:
        key, texts = TYPED[page]
        clicks = [partial(type_in, tab, key, text) for text in texts]
    else:
        clicks = [partial(slide, tab, i) for i in range(3)]
    usual = statistics.median(timed(tab, click) for click in clicks)
    tab.page.get_by_role("link", name="Home").click()
    tab.settle()
    return first, usual


def compare_start_up(browser):
    runs = [(start_up(browser, "Bare", command=BARE), start_up(browser, "Neural NLP")) for _ in range(5)]
    bare, ours = map(statistics.median, zip(*runs, strict=True))
    print(f"Command to home page: {ours:.2f} s; bare Streamlit {bare:.2f} s ({ours / bare:.2f}x).\n")


def compare_pages(browser, pages):
    with serve(command=BARE) as bare_server, serve() as server:
        bare, tab = probed(browser, bare_server.url), probed(browser, server.url).open("home")
        process = psutil.Process(server.process.pid)
        while process.cpu_percent(1.5) > 5:  # until the app is warm
            pass
        bare.page.goto(bare_server.url)
        floor(bare)  # its first opening loads Plotly
        # A machine's speed drifts, so the floor is timed again before every page.
        floors, times = zip(*((floor(bare), visit(tab, page)) for page in pages), strict=True)
        tab.open("gates")
        texts = [(text * 50)[:2000] for text in ENGLISH[1]]
        long = statistics.median(timed(tab, partial(type_in, tab, "text", text)) for text in texts)
        opening, click = map(statistics.median, zip(*floors, strict=True))
        print("| Page | First view, ms | x floor | Click, ms | x floor |\n|---|--:|--:|--:|--:|")
        print(f"| *floor* | {opening:.0f} | | {click:.0f} | |")
        for page, (first, usual) in zip(pages, times, strict=True):
            print(f"| {page} | {first:.0f} | {first / opening:.1f} | {usual:.0f} | {usual / click:.1f} |")
        print(f"| gates, 2,000 characters | | | {long:.0f} | {long / click:.1f} |")
        print(f"\nServer memory after these pages: {process.memory_info().rss / 1e6:,.0f} MB.")
        assert not tab.problems, tab.problems


if __name__ == "__main__":
    with chromium() as browser:
        if not sys.argv[1:]:
            compare_start_up(browser)
        compare_pages(browser, sys.argv[1:] or PAGES)

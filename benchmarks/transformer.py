"""The attention page beside BertViz's model view: bytes to the browser, and time to the screen.

    pip install bertviz ipython
    npm install --prefix peers requirejs@2.3.6 d3@5.7.0 jquery@2.1.1
    python -m benchmarks.transformer peers/node_modules

BertViz fetches those three scripts from a CDN; here the browser is handed the local copies.
Both sides start from text, with bert-base-uncased already in memory.
"""

import argparse
import tempfile
import time
from pathlib import Path
from urllib.parse import urlencode

import torch
from playwright.sync_api import TimeoutError as BrowserTimeout
from transformers import AutoModel, AutoTokenizer

from nlpviz.pages.attention.guide import BERT, ENGLISH
from tests.browser.driver import Tab, chromium, serve

SCRIPTS = {
    "require": "requirejs/require.js",
    "d3": "d3/dist/d3.min.js",
    "jquery": "jquery/dist/jquery.min.js",
}
PAINTED = "() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
DRAWN = """(text) => [...document.querySelectorAll('.nlpviz-figure[data-drawn]:not([data-busy])')]
    .some((figure) => figure.ariaLabel.includes(text))"""
# Playwright asks once a frame, so the second frame with lines in it comes after a paint.
BERTVIZ_PAINTED = "() => document.querySelector('svg line') && (window.seen = (window.seen ?? 0) + 1) > 1"
SWITCH = """async () => {
    const start = performance.now();
    for (const key of [...Array(11).fill("ArrowUp"), ...Array(11).fill("ArrowDown")]) {
        document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        await new Promise(requestAnimationFrame);
    }
    return (performance.now() - start) / 22;
}"""


def text_of(tokenizer, tokens):
    pieces = tokenizer.tokenize(ENGLISH["A paragraph"]) * 6
    return tokenizer.convert_tokens_to_string(pieces[: tokens - 2])


class Meter:
    """Counts what a page receives, unpacked: responses and WebSocket messages."""

    def __init__(self, page):
        self.responses, self.frames = [], []
        page.on("response", lambda response: self.responses.append(response))
        page.on(
            "websocket", lambda socket: socket.on("framereceived", lambda frame: self.frames.append(frame))
        )

    def take(self):
        fetched = [response for response in self.responses if response.ok and response.url.startswith("http")]
        total = sum(len(response.body()) for response in fetched) + sum(map(len, self.frames))
        self.responses, self.frames = [], []
        return total


def wait_for(page, tokens):
    page.wait_for_function(DRAWN, arg=f"from {tokens} queries", polling=10)
    page.evaluate(PAINTED)


def ours(browser, tokenizer, lengths):
    with serve(NLPVIZ_COLD="1") as server:
        Tab(browser, server.url).open("attention", model=BERT).context.close()  # loads the model
        tab = Tab(browser, server.url)
        meter, start = Meter(tab.page), time.perf_counter()
        tab.page.goto(f"{server.url}/attention?{urlencode({'model': BERT, 'text': text_of(tokenizer, 128)})}")
        wait_for(tab.page, 128)
        seconds = time.perf_counter() - start
        tab.settle()
        yield "nlpviz, a link in a new browser (all of Streamlit too)", 128, meter.take(), seconds, ""
        for tokens in lengths:
            box = tab.control("text").locator("input")
            box.fill(text_of(tokenizer, tokens).replace("ferry", "boat"))  # so that nothing is cached
            start = time.perf_counter()
            box.press("Enter")
            wait_for(tab.page, tokens)
            seconds = time.perf_counter() - start
            tab.settle()
            size = meter.take()
            tab.figure().get_by_label("All heads").focus()
            yield (
                "nlpviz, new text in the open page",
                tokens,
                size,
                seconds,
                f"{tab.page.evaluate(SWITCH):.0f} ms",
            )
        tab.context.close()


def bertviz(browser, tokenizer, tokens, scripts, patience):
    """Its page's size, the seconds until it is drawn, and whether it was drawn within `patience`."""
    from bertviz import model_view

    model = AutoModel.from_pretrained(BERT, attn_implementation="eager")
    page = browser.new_page()
    for name, path in SCRIPTS.items():
        page.route(
            f"https://*/**/{name}.min.js", lambda route, _, file=scripts / path: route.fulfill(path=file)
        )
    with tempfile.TemporaryDirectory() as folder, torch.no_grad():
        start, file = time.perf_counter(), Path(folder, "view.html")
        inputs = tokenizer(text_of(tokenizer, tokens), return_tensors="pt")
        weights = model(**inputs, output_attentions=True).attentions
        size = file.write_bytes(model_view(weights, inputs.tokens(), html_action="return").data.encode())
        page.goto(file.as_uri(), wait_until="commit")
        try:
            page.wait_for_function(BERTVIZ_PAINTED, timeout=patience * 1000)
        except BrowserTimeout:
            return size, time.perf_counter() - start, False
        return size, time.perf_counter() - start, True


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("scripts", type=Path, help="the node_modules folder")
    parser.add_argument("--patience", type=float, default=30, help="seconds to wait for BertViz's page")
    options = parser.parse_args()
    tokenizer = AutoTokenizer.from_pretrained(BERT)
    print("| View | Tokens | MB | Seconds to screen | Switching head |\n|---|---|---|---|---|")
    with chromium() as browser:
        for name, tokens, size, seconds, switch in ours(browser, tokenizer, (32, 128, 512)):
            print(f"| {name} | {tokens} | {size / 1e6:.2f} | {seconds:.2f} | {switch} |")
        for tokens in (32, 128):
            size, seconds, drawn = bertviz(browser, tokenizer, tokens, options.scripts, options.patience)
            took = f"{seconds:.2f}" if drawn else f"not drawn after {seconds:.0f}"
            print(f"| BertViz model view | {tokens} | {size / 1e6:.2f} | {took} | |")


if __name__ == "__main__":
    main()

"""Thirty guests on a shared app, over loopback: `python -m benchmarks.classroom [SECONDS]`.

Each guest speaks Streamlit's protocol and types a new input every 2 to 6 seconds. Two of them keep a
network training. A click's time runs from the message until the page has run.
"""

import asyncio
import random
import re
import sys
import time

import numpy as np
import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import connect

from benchmarks.app import TYPED
from tests.browser.driver import serve
from tests.hosting.cluster import admit

VISITED = ("gates", "parser", "bleu", "word_vectors", "translation", "attention", "backprop", "sentiment")
STARTS = []  # for each visit of a training guest, whether the last run had ended


class Guest:
    def __init__(self, connection, page, errors):
        self.connection, self.page, self.errors, self.widgets = connection, page, errors, {}

    async def run(self, query="", key=None, **value):
        """Run the page, with one widget changed, and return the seconds that it took."""
        message = BackMsg()
        message.rerun_script.page_name, message.rerun_script.query_string = self.page, query
        if key:
            message.rerun_script.widget_states.widgets.add(id=self.widgets[f"{self.page}-{key}"], **value)
        start = time.perf_counter()
        await self.connection.send(message.SerializeToString())
        self.widgets = {}
        while True:
            answer = ForwardMsg.FromString(await asyncio.wait_for(self.connection.recv(), 120))
            if answer.WhichOneof("type") == "script_finished" and answer.script_finished == 0:
                return time.perf_counter() - start
            element = answer.delta.new_element
            kind = element.WhichOneof("type")
            if kind == "exception" or (kind == "html" and 'class="nlpviz-error"' in element.html.body):
                self.errors.append(str(element)[:300])
            elif kind in ("text_input", "text_area", "button"):
                identity = getattr(element, kind).id
                self.widgets[identity.split("-", 2)[2]] = identity


async def visit(server, key, number, page, seconds, errors, *, pause=(2, 6), trains=False):
    cookie, clicks, chance = await asyncio.to_thread(admit, server.port, key), [], random.Random(number)
    async with connect(
        f"ws://127.0.0.1:{server.port}/_stcore/stream",
        additional_headers={"Cookie": cookie},
        subprotocols=["streamlit"],
        max_size=None,
        proxy=None,
    ) as connection:
        guest, end = Guest(connection, page, errors), time.monotonic() + seconds
        await asyncio.sleep(chance.uniform(0, pause[1]))
        await guest.run("view=Train" if trains else "")
        while time.monotonic() < end:
            await asyncio.sleep(chance.uniform(*pause))
            if trains:
                STARTS.append("gates-train" in guest.widgets)
                await guest.run(key="train" if "gates-train" in guest.widgets else None, trigger_value=True)
            else:
                box, texts = TYPED[page]
                clicks.append(await guest.run(key=box, string_value=texts[len(clicks) % len(texts)]))
    return clicks


async def main(seconds):
    with serve("--share", PYTHONUTF8="1") as server:
        key, errors, process = (
            re.search(r"key=(\S+)", server.log())[1],
            [],
            psutil.Process(server.process.pid),
        )
        for page in VISITED:  # to warm the app
            await visit(server, key, 100, page, 0, errors, pause=(0, 0))
        while process.cpu_percent(1.5) > 5:
            pass
        alone = [
            t for page in VISITED for t in await visit(server, key, 101, page, 2, errors, pause=(0.1, 0.2))
        ]
        pages = [VISITED[n % len(VISITED)] for n in range(28)]
        room = asyncio.gather(
            *(visit(server, key, n, page, seconds, errors) for n, page in enumerate(pages)),
            *(visit(server, key, n, "gates", seconds, errors, trains=True) for n in (28, 29)),
        )
        memory = []
        for _ in range(5):
            await asyncio.sleep(seconds / 5)
            memory.append(f"{process.memory_info().rss / 1e6:,.0f}")
        together = [t for clicks in await room for t in clicks]
        errors += re.findall("Traceback", server.log())
    print("| | Clicks | Median, ms | 95th percentile, ms |\n|---|--:|--:|--:|")
    for name, clicks in (("One guest", alone), ("Thirty guests", together)):
        print(
            f"| {name} | {len(clicks):,} | {np.median(clicks) * 1e3:.0f} | {np.percentile(clicks, 95) * 1e3:.0f} |"
        )
    ratio = np.percentile(together, 95) / np.percentile(alone, 95)
    print(
        f"\nRatio of the 95th percentiles: {ratio:.1f}. Training runs: {sum(STARTS)}. Errors: {len(errors)}.",
        *errors[:3],
    )
    print(f"Server memory after each fifth of {seconds} s: {', '.join(memory)} MB.")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else 300))

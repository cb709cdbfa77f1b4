"""A browser tab without the browser: it speaks Streamlit's protocol to `nlpviz serve` behind nginx."""

import asyncio
import http.client
import itertools
import random
import time
from contextlib import asynccontextmanager

import psutil
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg

from tests.hosting.cluster import KEY

FRUIT = ["apples", "pears", "plums", "lemons", "cherries", "grapes", "melons", "figs", "peaches", "oranges"]
TYPED_PAGES = ("gates", "parser", "bleu", "levels", "translation", "attention", "backprop", "sentiment")
FINISHED = (ForwardMsg.FINISHED_SUCCESSFULLY, ForwardMsg.FINISHED_FRAGMENT_RUN_SUCCESSFULLY)
NUMBERS = itertools.count(2)


def new_input(page):
    """A box of the page, and a text that nobody has typed before, so that no cache can answer."""
    n = next(NUMBERS)
    if page == "backprop":
        return "values", f"x = {n}, y = 5, z = -4"
    if page in ("translation", "attention"):
        return "text", f"Elle a acheté {n} pommes au marché."
    sentence = f"The farmer sold {n} {random.choice(FRUIT)} at the market on Friday."
    return "hypothesis" if page == "bleu" else "text", sentence


class Client:
    def __init__(self, cluster, cookie, connection):
        self.cluster, self.cookie, self.connection = cluster, cookie, connection
        self.page, self.query, self.session, self.errors = "", "", "", []
        self.widgets, self.figures, self.poll, self.page_hash = {}, 0, None, ""

    async def open(self, page, query=""):
        self.page, self.query, self.page_hash = page, query, ""
        return await self.run()

    async def type_something(self):
        box, text = new_input(self.page)
        return await self.run(box, string_value=text)

    async def run(self, key=None, fragment="", **value):
        """Run the page, with one widget changed, and return the seconds that it took."""
        message = BackMsg()
        state = message.rerun_script
        state.page_name, state.query_string, state.fragment_id = self.page, self.query, fragment
        state.page_script_hash, state.is_auto_rerun = self.page_hash, bool(fragment)
        if key:
            state.widget_states.widgets.add(id=self.widgets[f"{self.page}-{key}"], **value)
        start = time.perf_counter()
        await self.connection.send(message.SerializeToString())
        while not (
            (answer := await self._next()).HasField("script_finished") and answer.script_finished in FINISHED
        ):
            pass
        return time.perf_counter() - start

    async def wait_for_jobs(self):
        """As a browser does, run the progress bar's fragment until the page has none."""
        while self.poll:
            await asyncio.sleep(self.poll.interval)
            await self.run(fragment=self.poll.fragment_id)

    async def upload(self, key, name, content):
        message = BackMsg()
        request = message.file_urls_request
        request.request_id, request.session_id, request.file_names[:] = "1", self.session, [name]
        await self.connection.send(message.SerializeToString())
        while not (answer := await self._next()).HasField("file_urls_response"):
            pass
        [urls] = answer.file_urls_response.file_urls
        await asyncio.to_thread(self._put, urls.upload_url, name, content)
        file = {"name": name, "size": len(content), "file_id": urls.file_id, "file_urls": urls}
        widget = next(each for each in self.widgets if each.removeprefix(f"{self.page}-{key}-").isdigit())
        await self.run(
            widget.removeprefix(f"{self.page}-"), file_uploader_state_value={"uploaded_file_info": [file]}
        )

    def _put(self, path, name, content):
        start = f'--edge\r\nContent-Disposition: form-data; name="file"; filename="{name}"\r\n\r\n'.encode()
        headers = {"Cookie": self.cookie, "Content-Type": "multipart/form-data; boundary=edge"}
        connection = http.client.HTTPSConnection("127.0.0.1", self.cluster.port, context=self.cluster.tls)
        connection.request("PUT", self.cluster.base + path, start + content + b"\r\n--edge--\r\n", headers)
        if (status := connection.getresponse().status) >= 300:
            self.errors.append(f"The upload got {status}.")
        connection.close()

    async def _next(self):
        answer = ForwardMsg.FromString(await asyncio.wait_for(self.connection.recv(), 300))
        match answer.WhichOneof("type"):
            case "new_session" if not answer.metadata.run.fragment_ids:
                self.session = answer.new_session.initialize.session_id
                self.widgets, self.figures, self.poll = {}, 0, None
            case "navigation":
                self.page_hash = answer.navigation.page_script_hash
            case "auto_rerun":
                self.poll = answer.auto_rerun
            case "page_info_changed":
                self.query = answer.page_info_changed.query_string
            case "delta":
                self._note(answer.delta.new_element)
        return answer

    def _note(self, element):
        kind = element.WhichOneof("type")
        if kind == "exception" or (kind == "html" and 'class="nlpviz-error"' in element.html.body):
            self.errors.append(str(element)[:300])
        elif kind in ("text_input", "text_area", "button", "file_uploader"):
            identity = getattr(element, kind).id
            self.widgets[identity.split("-", 2)[2]] = identity
        elif kind == "bidi_component":
            self.figures += "-figure-" in element.bidi_component.id


@asynccontextmanager
async def visit(cluster, key=KEY):
    cookie = await asyncio.to_thread(cluster.admit, key)
    async with cluster.connect(cookie) as connection:
        yield Client(cluster, cookie, connection)


async def warm(cluster):
    """Each copy gets its pages ready after its first visitor."""
    processes = [psutil.Process(copy.process.pid) for copy in cluster.copies]
    for _ in range(6 * len(processes) - 5):
        async with visit(cluster) as client:
            for page in TYPED_PAGES:
                await client.open(page)
    while any(process.cpu_percent(1.5) > 5 for process in processes):
        pass


def megabytes(copy):
    """Of a server and the processes that it has started."""
    process = psutil.Process(copy.process.pid)
    return sum(each.memory_info().rss for each in (process, *process.children(recursive=True))) / 1e6

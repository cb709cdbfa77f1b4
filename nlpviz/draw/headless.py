"""A figure's SVG or PNG, made by the page's own scripts in a browser that has no window."""

import asyncio
import base64
import json
import os
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from nlpviz.core.errors import InputError

SECONDS = 120
# `file` is what js/figure.js gives to a figure once it is drawn.
SAVE = """async (kind, panel) => {
  const figure = () => document.querySelector(".nlpviz-figure");
  while (!figure()?.file) await new Promise((done) => setTimeout(done, 20));
  const reader = new FileReader();
  reader.readAsDataURL(await figure().file(kind, panel));
  await new Promise((done) => (reader.onload = done));
  return reader.result.split(",")[1];
}"""


def picture(page: str, kind: str, panel: int) -> bytes:
    """The "SVG" or "PNG" of the figure in `page`, which is an exported HTML file's text. "PDF" gives an SVG too."""
    script = f"({SAVE})({json.dumps(kind)}, {panel})"
    with ThreadPoolExecutor(1) as thread:  # a notebook's own thread has an event loop already
        return base64.b64decode(thread.submit(asyncio.run, _evaluate(page, script)).result())


async def _evaluate(page: str, script: str) -> str:
    from choreographer import Browser
    from choreographer.errors import BrowserClosedError, BrowserFailedError, ChromeNotFoundError

    is_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium's sandbox does not start for root
    try:
        browser = Browser(
            os.environ.get("NLPVIZ_CHROMIUM"), enable_sandbox=not is_root, enable_extensions=False
        )
        async with browser, asyncio.timeout(SECONDS):
            tab = await browser.create_tab("about:blank")
            await _send(tab, "Page.setDocumentContent", frameId=tab.target_id, html=page)
            answer = await _send(tab, "Runtime.evaluate", expression=script, awaitPromise=True)
    except ChromeNotFoundError as error:
        raise InputError(
            "Saving a figure from Python needs Chrome, Edge or Chromium, and none was found: "
            "install one, or set NLPVIZ_CHROMIUM to its path."
        ) from error
    except (BrowserClosedError, BrowserFailedError, TimeoutError) as error:
        raise InputError(
            "The browser that draws the figure did not start or did not finish: "
            "set NLPVIZ_CHROMIUM to the path of another Chrome, Edge or Chromium."
        ) from error
    if "exceptionDetails" in answer:
        raise RuntimeError(f"The figure could not be drawn: {answer['result'].get('description')}")
    return answer["result"]["value"]


async def _send(tab: Any, command: str, **parameters: Any) -> dict[str, Any]:
    response = await tab.send_command(command, parameters)
    if "error" in response:
        raise RuntimeError(f"The browser refused {command}: {response['error']}")
    return response["result"]

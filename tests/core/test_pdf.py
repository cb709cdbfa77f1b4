"""From a figure's SVG to its PDF, in the library and at the app's address for it."""

import asyncio
import base64
import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image
from pypdf import PdfReader
from starlette.requests import Request

from nlpviz.core import limits
from nlpviz.core.errors import InputError
from nlpviz.io.pdf import svg_to_pdf
from nlpviz.ui import pdf as route
from nlpviz.ui.scheduler import Lane, Scheduler
from nlpviz.ui.visitors import Visitor


def svg(body, before="", size='width="400" height="100"'):
    names = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'{before}<svg {names} {size} font-family="DejaVu Sans">{body}</svg>'.encode()


def png():
    Image.new("RGB", (3, 2), "red").save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def data(content):
    return f"data:image/png;base64,{base64.b64encode(content).decode()}"


def test_the_page_has_the_figures_size_vector_lines_and_real_text():
    words = ["naïve", "λόγος", "слово", '#read("a")']
    texts = "".join(f'<text x="5" y="{20 + 20 * i}">{word}</text>' for i, word in enumerate(words))
    (page,) = PdfReader(io.BytesIO(svg_to_pdf(svg(texts + '<path d="M0 0L9 9" stroke="red"/>')))).pages
    assert (page.mediabox.width, page.mediabox.height) == (300, 75)
    assert page.extract_text().split() == words
    assert not page.images and b"S" in [operator for _, operator in page.get_contents().operations]


def test_a_picture_inside_the_figure_is_kept():
    made = svg_to_pdf(svg(f'<image width="30" height="20" href="{data(png())}"/>'))
    assert [each.image.size for each in PdfReader(io.BytesIO(made)).pages[0].images] == [(3, 2)]


def test_a_character_that_no_font_has_is_named_and_not_drawn_as_a_box():
    with pytest.raises(InputError, match="no font"):
        svg_to_pdf(svg('<text y="20">a\U0010fff0</text>'))


@pytest.mark.parametrize(
    "make",
    [
        lambda file: svg(f'<image width="9" height="9" href="{file}"/>'),
        lambda file: svg(f'<image width="9" height="9" xlink:href="{file.as_uri()}"/>'),
        lambda file: svg(f'<image width="9" height="9" href="{data(svg(""))}"/>'),
        lambda file: svg(f'<rect width="9" height="9" style="fill: url({file})"/>'),
        lambda file: svg("<text>&a;</text>", f'<!DOCTYPE svg [<!ENTITY a SYSTEM "{file.as_uri()}">]>'),
        lambda file: svg(f'<style>@import "{file}";</style>'),
        lambda file: svg('<g id="a"/><use href="#a"/>'),
        lambda file: svg('<pattern id="a"><rect fill="url(#b)"/></pattern>'),
        lambda file: svg("", size='width="nan" height="1"'),
        lambda file: png(),
    ],
)
def test_only_a_figure_that_holds_all_its_parts_is_taken(make, tmp_path):
    (file := tmp_path / "own.png").write_bytes(png())
    with pytest.raises(InputError, match="not a figure that nlpviz can make"):
        svg_to_pdf(make(file))


def test_the_limits(monkeypatch):
    monkeypatch.setattr(limits, "FIGURE_PIXELS", 11)
    with pytest.raises(InputError, match="pictures are too large"):
        svg_to_pdf(svg(2 * f'<image href="{data(png())}"/>'))
    monkeypatch.setattr(limits, "FIGURE_BYTES", 50)
    with pytest.raises(InputError, match="too large for a PDF"):
        svg_to_pdf(svg(""))


def test_a_guest_waits_for_a_turn_and_has_one_pdf_at_a_time(monkeypatch):
    scheduler, guest, other = Scheduler(1), Visitor(guest=True), Visitor(guest=True)
    monkeypatch.setattr(route, "SCHEDULER", scheduler)
    monkeypatch.setattr(route, "VISITORS", {"guest": guest})

    def ask(name):
        async def receive():
            return {"type": "http.request", "body": svg('<text y="20">a</text>')}

        return route.pdf(Request({"type": "http", "state": {"visitor": name}}, receive))

    async def visit():
        assert (await ask("stranger")).status_code == 403
        with scheduler.taking(other.turn(Lane.SLOW), check=lambda: None):
            first = asyncio.create_task(ask("guest"))
            assert not (await asyncio.wait([first], timeout=1))[0]
            assert (await ask("guest")).status_code == 429
        assert (await first).body.startswith(b"%PDF")

    with ThreadPoolExecutor() as thread:  # Playwright may have an event loop in this one
        thread.submit(asyncio.run, visit()).result()

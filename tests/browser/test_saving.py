"""A figure or one panel as a file for a paper, from the page and from Python."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from pypdf import PdfReader

import nlpviz
from nlpviz.draw import Canvas, Panels, Stepper, bars
from tests.browser.driver import CHROMIUM, Tab

TEXT = "Le chat dort."


@pytest.fixture(autouse=True)
def same_chromium(browser, monkeypatch):
    monkeypatch.setenv("NLPVIZ_CHROMIUM", CHROMIUM)


def labels(svg):
    return ["".join(text.itertext()) for text in ElementTree.fromstring(svg).iterfind(".//{*}text")]


def size(svg):
    return [float(ElementTree.fromstring(svg).get(side)) for side in ("width", "height")]


def two_panels():
    canvas = Canvas()
    canvas.text(100, 20, "first", steps=0)
    canvas.text(100, 20, "שלום <b>", steps=1, tip="A tip")
    canvas.text(100, 50, "Click me", hint=True)
    left = canvas.drawing(400, 200, alt="Words", table={})
    right = bars(["λόγος", "слово"], [0.25, 0.75], alt="Bars", value="weight")
    return Stepper(Panels([left, right]), ["At the start", "At the end"])


def test_one_attention_panel_is_the_same_from_a_dark_phone_and_from_python(browser, server, tmp_path):
    tab = Tab(browser, server.url, dark=True, width=400).open("attention", text=TEXT, kind="encoder")
    tab.figure().get_by_label("All heads").focus()
    tab.page.keyboard.press("ArrowDown")
    layer, head = map(int, tab.settle().settings["main.head"].split("-"))
    whole = labels(tab.save("main", "SVG"))
    assert {"All heads, by layer", "As lines"} < set(whole) and "Click" not in " ".join(whole)

    tab.figure().get_by_label("Part to save").select_option("Panel 2")
    svg, png, pdf = (tab.save("main", kind) for kind in ("SVG", "PNG", "PDF"))
    tab.context.close()
    assert not tab.problems
    assert {f"Layer {layer}, head {head}", "weight", "Model: transformer (bundled)"} < set(labels(svg))
    assert not {"All heads, by layer", "As lines"} & set(labels(svg))

    width, height = size(svg)
    pixels = np.asarray(Image.open(io.BytesIO(png)).convert("RGBA"))
    assert width < 470 and pixels.shape[:2] == (4 * height, 4 * width)
    assert (pixels[:8] == 255).all() and (pixels == (0x1C, 0x23, 0x30, 255)).all(
        -1
    ).any()  # the light theme's ink
    (page,) = PdfReader(io.BytesIO(pdf)).pages
    assert [page.mediabox.width, page.mediabox.height] == pytest.approx([0.75 * width, 0.75 * height])
    assert "Model: transformer (bundled)" in page.extract_text() and not page.images

    nlpviz.save_figure(nlpviz.attention(TEXT), tmp_path / "a.svg", panel=2, head=(layer - 1, head - 1))
    assert (tmp_path / "a.svg").read_bytes() == svg


def test_a_gates_panel_has_the_step_and_unit_on_screen(tab):
    tab.open("gates", text="To be, or not", view="Cell")
    tab.figure().get_by_label("Unit", exact=True).fill("41")
    tab.figure().get_by_label("Step back").click()
    caption = tab.figure().locator(".nlpviz-caption").text_content()
    tab.figure().get_by_label("Part to save").select_option("Panel 2")
    words = " ".join(labels(tab.save("main", "SVG")))
    assert "Unit 41" in words and " ".join(caption.split()) in words and "Next character" not in words
    assert "C̃" in PdfReader(io.BytesIO(tab.save("main", "PDF"))).pages[0].extract_text()


def test_python_saves_a_chart_panel_at_its_step_as_a_pdf(tmp_path):
    nlpviz.save_figure(two_panels(), tmp_path / "a.PDF", panel=2, step=-1, model="my <own>")
    (page,) = PdfReader(tmp_path / "a.PDF").pages
    text = page.extract_text()
    assert all(word in text for word in ("λόγος", "слово", "0.750", "At the end", "Model: my <own>"))
    assert "<b>" not in text and page.mediabox.width < 0.75 * 480


def test_a_saved_html_file_leaves_hints_out_and_prints_its_pdf(tab, tmp_path):
    two_panels().write_html(tmp_path / "a.html")
    page = tab.page
    page.add_init_script("window.print = () => (parent.printed = document.documentElement.outerHTML)")
    page.goto((tmp_path / "a.html").as_uri())
    page.get_by_label("Step on").click()
    page.get_by_label("Part to save").select_option("Panel 1")
    with page.expect_download() as download:
        page.get_by_role("button", name="SVG").dispatch_event("click")
    svg = download.value.path().read_bytes()
    assert labels(svg) == ["שלום <b>", "At the end"] and b"A tip" not in svg
    assert download.value.suggested_filename == "figure-panel-1.svg"

    page.get_by_role("button", name="PDF").dispatch_event("click")
    page.set_content(f"<!doctype html>{page.wait_for_function('window.printed').json_value()}")
    (printed,) = PdfReader(io.BytesIO(page.pdf(prefer_css_page_size=True))).pages
    assert "At the end" in printed.extract_text()
    assert printed.mediabox.width == pytest.approx(0.75 * size(svg)[0], abs=1.5)


def test_mistakes_are_named_and_write_nothing(tmp_path, monkeypatch):
    with pytest.raises(nlpviz.InputError, match=r"must end in \.svg, \.png or \.pdf"):
        nlpviz.save_figure(two_panels(), tmp_path / "a.jpg")
    with pytest.raises(nlpviz.InputError, match=r"no panel 3\. It has 1: Words; 2: Bars"):
        nlpviz.save_figure(two_panels(), tmp_path / "a.svg", panel=3)
    monkeypatch.setenv("NLPVIZ_CHROMIUM", str(tmp_path / "missing"))
    with pytest.raises(nlpviz.InputError, match="needs Chrome, Edge or Chromium"):
        nlpviz.save_figure(two_panels(), tmp_path / "a.svg")
    assert not list(tmp_path.iterdir())

"""The core of the app in each browser engine: open, click a mark, step, present, play and export."""

import io
import json
import shutil
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from selenium.webdriver import Keys

import nlpviz
from nlpviz.course import library
from nlpviz.speech.audio import encode
from tests.browser import engines
from tests.conftest import unavailable

SCALE = "Number(document.documentElement.style.getPropertyValue('--scale'))"
# For each subscript, how far it stands below its line. And the same for the last letter, if that is no subscript.
SUBSCRIPTS = """return [...document.querySelectorAll('.nlpviz-figure tspan[font-size]')].map((sub) => {
    const line = sub.closest('text'), last = [...line.childNodes].findLast((part) => part.textContent);
    const drop = (part, i) => part.getStartPositionOfChar(i).y - line.getStartPositionOfChar(0).y;
    return [drop(sub, 0), last.matches?.('[font-size]') ? 0 : drop(line, line.getNumberOfChars() - 1)];
})"""
# Safari lets sound start only while a click or a key is being handled. This gives every browser that rule.
LISTEN = """const Usual = AudioContext, {connect} = AudioNode.prototype;
    window.loudest = 0;
    window.AudioContext = class extends Usual {
        constructor() { super(); this.suspend(); }
        resume() { return window.event?.isTrusted && window.event instanceof UIEvent ? super.resume() : null; }
    };
    AudioNode.prototype.connect = function (speakers) {
        const meter = new AnalyserNode(this.context, {fftSize: 32768}), samples = new Float32Array(32768);
        setInterval(() => {
            meter.getFloatTimeDomainData(samples);
            window.loudest = samples.reduce((a, b) => Math.max(a, b), window.loudest);
        }, 50);
        connect.call(this, meter);
        return connect.call(this, speakers);
    };"""


@pytest.fixture(scope="module", params=engines.PROGRAMS)
def engine(request):
    if missing := [name for name in engines.PROGRAMS[request.param] if not shutil.which(name)]:
        unavailable(f"Not on the PATH: {', '.join(missing)}")
    with engines.launch(request.param) as launched:
        yield launched


@pytest.fixture
def window(engine, server):
    visitor = engines.Window(engine, server.url)
    yield visitor
    problems = visitor.problems
    visitor.go("about:blank")
    assert problems == []


def present(window, page, **settings):
    window.open(page, settings, present=1)
    window.wait(f"{SCALE} > 1.1")  # so that a click which ignores the scale would miss


def leave(window):
    window.keys(Keys.ESCAPE)
    window.wait(f"!{SCALE}")
    window.settle()


def export(window, file, button="[data-action=export]"):
    file.write_bytes(window.save(button))
    return file.as_uri()


def test_a_presented_drawing_steps_plays_takes_a_click_and_saves(window):
    present(window, "backprop", expression="x x + y")
    window.keys(Keys.HOME, Keys.ARROW_RIGHT)
    window.text(".nlpviz-caption", "Forward: v1 = x × x = (−2) × (−2) = 4")
    window.click("[aria-label=Play]")
    window.text(".nlpviz-count", "3 / ")
    window.keys(Keys.END)
    window.click("[data-pick='0']")
    assert window.setting("node") == "0"
    window.text(".st-key-page", "(−2) × 1 + (−2) × 1 = −4")

    window.settle()
    svg = ElementTree.fromstring(window.save("[title='Save as SVG']"))
    assert "−4" in "".join(svg.itertext())
    png = Image.open(io.BytesIO(window.save("[title='Save as PNG']"))).convert("L")
    assert png.width / png.height == pytest.approx(float(svg.get("width")) / float(svg.get("height")), 0.01)
    assert (np.array(png) < 100).mean() > 0.001  # it has ink
    assert b"-4" in window.save("[title='Save as CSV']")


def test_a_click_finds_its_attention_weight_when_presented_and_exported(window, tmp_path):
    weights = nlpviz.attention("Le chat dort.").maps["cross"].weights
    (layers, heads, _, keys), cells = weights.shape, "[data-panel=heatmap] rect"
    present(window, "attention", text="Le chat dort.")
    window.click("[data-panel=overview] image", 1.5 / layers, 2.5 / heads)
    assert window.setting("main.head") == "2-3"
    window.click(cells, nth=keys + 2)
    assert window.setting("cell") == "2-3"
    window.text("[class*=-figure-working]", f"= {weights[1, 2, 1, 2]:.3f}")

    leave(window)
    address = export(window, tmp_path / "view.html")
    window.click(".nlpviz-tabs summary")
    window.click(".nlpviz-tabs details button")
    window.text(".nlpviz-tabs summary", "More: ")

    window.go(address)
    window.click(cells, nth=2 * keys + 2)
    window.text("[data-key=working]", f"= {weights[1, 2, 2, 2]:.3f}")
    window.wait("scrollY > 100")  # to the working


def test_a_click_finds_its_unit_and_the_cell_has_subscripts(window):
    text = "the dog saw a cat"
    units = nlpviz.gates(text).values["cell"].shape[1]
    present(window, "gates", text=text)
    window.click("[data-part]", 9.5 / len(text), 0.75)
    assert window.setting("main.step") == "9"
    assert int(window.setting("main.unit")) == pytest.approx(0.75 * units, abs=2)  # a row is under a pixel

    leave(window)
    window.click(".nlpviz-tabs [data-value=Cell]")
    window.text(".nlpviz-figure", "tanh(")
    drops, afterwards = np.transpose(window.run(SUBSCRIPTS))
    assert len(drops) > 20 and drops.min() > 2 and afterwards == pytest.approx(0, abs=0.1)
    window.wait("!document.querySelector('.nlpviz-tip').offsetWidth")  # the pointer has left


def test_a_click_finds_its_cell_in_a_presented_chart(window):
    present(window, "word_counts", view="TF-IDF", text="red fox runs\nthe fox naps\nthe hen runs")
    window.click(".nsewdrag", 4.5 / 6, 2.5 / 3)  # six terms and three documents
    assert (window.setting("weight-row"), window.setting("weight-column")) == ("2", "4")


def test_the_first_play_is_heard_even_if_its_sound_has_yet_to_come(window, tmp_path):
    (file := tmp_path / "noise.flac").write_bytes(encode(nlpviz.make_sound("noise", seconds=60), "flac"))
    window.open("spectrogram")
    window.upload("spectrogram-clip", file)
    window.run(LISTEN)
    window.click("[data-action=present]")
    window.wait(f"{SCALE} > 1.1")
    window.settle()
    window.click(".nsewdrag", 0.75)
    assert float(window.setting("main.playhead")) == pytest.approx(45, abs=0.3)
    window.click("[aria-label=Play]")
    window.wait("loudest > 0.01 && document.querySelector('.nlpviz-count').textContent > '0:45.5'")

    window.keys(Keys.SPACE)
    leave(window)
    window.go(export(window, tmp_path / "view.html"))
    window.box("[data-drawn]")
    window.run(LISTEN)
    window.keys(Keys.SPACE)
    window.wait("loudest > 0.01")


def test_search_leads_to_a_tour_with_maths(window):
    window.open("")
    window.click(".nlpviz-search input")
    window.keys("back-propagation")
    window.wait("document.querySelector('[role=option]')?.dataset.page === 'backprop'")
    window.click("[role=option]")
    window.box(".nlpviz-figure")
    window.settle()
    window.click("[data-action=tour]")
    window.text(".nlpviz-tour", library.tour("backprop")[0].title)
    assert window.box(".nlpviz-tour math")[3] < 30  # within its line
    window.wait("getComputedStyle(document.querySelector('.nlpviz-term')).textDecorationLine === 'underline'")


def test_a_lesson_is_stored_in_the_browser_and_exported(window, tmp_path):
    window.open("lessons")
    window.click("[data-do=append]")
    window.keys("Why?")
    window.click(".nlpviz-card textarea")
    window.keys("$x^2$")
    window.text("[data-part=preview] msup")
    window.text(".nlpviz-editor [role=status]", "Kept in this browser")

    window.browser.delete_all_cookies()  # to the server, as after a restart, this is a new visitor
    window.open("lessons")
    window.text("[data-part=preview] msup")
    assert json.loads(window.save("[data-do=save]"))["views"] == [{"title": "Why?", "text": "$x^2$"}]
    window.settle()
    window.go(export(window, tmp_path / "lesson.html", "[data-do=export]"))
    (left, top, _, height), (right, raised, _, small) = window.box("msup mi"), window.box("msup mn")
    assert right > left and raised + small < top + height

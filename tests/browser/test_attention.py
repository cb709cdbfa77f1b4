import csv
from xml.etree import ElementTree

import numpy as np
import pytest
from playwright.sync_api import expect

import nlpviz
from nlpviz.pages.attention.guide import ENGLISH
from nlpviz.transformer.attention import attention
from nlpviz.transformer.traces import AttentionMap, Token

DISTILBERT = "distilbert/distilbert-base-uncased"


def readout(tab):
    return tab.figure().locator("[aria-live] text").text_content()


def count_messages(tab):
    sent = []
    tab.page.on("websocket", lambda socket: socket.on("framesent", lambda frame: sent.append(frame)))
    return sent


def saved_weights(tab):
    header, *rows = csv.reader(tab.save("main", "CSV").decode("utf-8-sig").splitlines())
    return header[0], np.array([row[1:] for row in rows], float)


def test_the_python_and_the_csv_follow_a_head_picked_in_the_browser(tab):
    tab.open("attention", text="Le chat dort.", head="3-4").press("Show the Python")
    tab.figure().get_by_label("All heads").focus()
    tab.page.keyboard.press("ArrowDown")
    assert tab.settle().settings["main.head"] == "3-5"
    assert "head=(2, 4)" in tab.text
    name, weights = saved_weights(tab)
    assert name.startswith("Layer 3, head 5: weight")
    np.testing.assert_allclose(weights, attention("Le chat dort.").maps["cross"].weights[2, 4], rtol=1e-4)


def test_from_overview_to_head_to_cell(tab):
    sent, text = count_messages(tab), "x < y <b> & le chat"
    tab.open("attention", text=text, kind="encoder")
    before = len(sent)
    tab.click("main", 0.06, 0.17)
    tab.figure().get_by_label("One head's weights").focus()
    for key in ("ArrowDown", "ArrowRight", "ArrowRight"):
        tab.page.keyboard.press(key)
    assert tab.settings["main.head"] == "1-1"
    assert len(sent) == before
    expected = attention(text)
    assert float(readout(tab).split(" puts ")[1].split()[0]) == pytest.approx(
        expected.weights[0, 0, 1, 2], abs=0.0051
    )

    tab.page.keyboard.press("Enter")
    tab.settle()
    assert (tab.settings["head"], tab.settings["cell"]) == ("1-1", "2-3")
    assert f"= {expected.weights[0, 0, 1, 2]:.3f}" in tab.figure("working").text_content()
    assert set(expected.tokens) <= set(ElementTree.fromstring(tab.save("main", "SVG")).itertext())
    assert len(tab.save("main", "CSV").splitlines()) == 1 + len(expected.tokens)


def test_a_long_upload_comes_one_layer_at_a_time(tab, hub_model, tmp_path):
    sent, file = count_messages(tab), tmp_path / "ferry.txt"
    file.write_text(ENGLISH["A paragraph"], encoding="utf-16")
    tab.open("attention", model=hub_model(DISTILBERT), head="1-1").upload("text-file", file)
    tab.figure().get_by_label("All heads").focus()
    before = len(sent)
    tab.page.keyboard.press("ArrowDown")
    assert "Layer 1, head 2" in tab.settle().figure().text_content()
    assert len(sent) == before
    tab.page.keyboard.press("ArrowRight")
    assert "Layer 2, head 2" in tab.settle().figure().text_content()
    assert tab.settings["head"] == "2-2"
    tab.page.keyboard.press("ArrowDown")  # the browser has this head only rounded, and asks for it
    expected = attention(ENGLISH["A paragraph"], DISTILBERT).weights[1, 2]
    np.testing.assert_allclose(saved_weights(tab)[1], expected, rtol=1e-3, atol=1e-9)


def test_the_ranking_follows_a_head_picked_below_it(tab):
    tab.open("attention", view="Find heads", found="2-3").press("Show the Python")
    tab.figure("found").get_by_label("All heads").focus()
    tab.page.keyboard.press("ArrowDown")
    assert tab.settle().settings["found"] == "2-4"
    assert "chosen=(1, 3)" in tab.text and "head=(1, 3)" in tab.text


def test_sixty_tokens_are_all_labelled_and_thirty_layers_can_be_paged(tab, tmp_path):
    tokens = tuple(Token(f"w{t}", f"w{t}") for t in range(60))
    weights = np.random.default_rng(0).dirichlet([0.3] * 60, (30, 9, 60)).astype(np.float32)
    nlpviz.plot(AttentionMap("encoder", tokens, tokens, weights, group=3)).write_html(tmp_path / "heads.html")
    page = tab.page
    page.goto((tmp_path / "heads.html").as_uri())
    expect(page.get_by_text("w59", exact=True)).to_have_count(2)  # as a query and as a key
    assert int(float(page.get_by_text("w30", exact=True).first.get_attribute("font-size"))) >= 11
    for _ in range(5):
        page.get_by_label("Later layers").click()
    tiles = page.get_by_label("All heads").locator("image")
    tiles.click(position={"x": tiles.bounding_box()["width"] - 10, "y": 10})
    expect(page.get_by_text("Layer 30, head 1", exact=True)).to_be_visible()


def test_a_click_chooses_the_row_or_the_entry_that_is_worked_out(tab):
    tab.open("attention", view="By hand", **{"hand.step": 5})
    tab.figure("hand").locator("[data-pick='2']").click()
    assert "token 3 is its share" in tab.settle().figure("hand").text_content()
    tab.view("Positions").click("waves", 0.2, 0.5)
    assert f"P[{tab.settings['t']}, {tab.settings['j']}]" in tab.figure("entry").text_content()

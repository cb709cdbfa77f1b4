import numpy as np
import pytest

from nlpviz.speech import examples
from nlpviz.speech.audio import encode
from nlpviz.speech.traces import Audio


def drag(tab, key, start, end):
    box, mouse = tab.figure(key).bounding_box(), tab.page.mouse
    mouse.move(box["x"] + start[0] * box["width"], box["y"] + start[1] * box["height"])
    mouse.down()
    mouse.move(box["x"] + end[0] * box["width"], box["y"] + end[1] * box["height"], steps=4)
    mouse.up()
    tab.settle()


def position(tab):
    minutes, seconds = tab.figure().locator(".nlpviz-count").first.inner_text().split(":")
    return 60 * int(minutes) + float(seconds)


def test_seek_play_zoom_and_select_in_a_long_clip(tab, tmp_path):
    path = tmp_path / "lecture.flac"
    path.write_bytes(encode(Audio(np.resize(examples.clip("digits").samples, 16_000 * 200), 16_000), "flac"))
    tab.open("spectrogram").upload("clip", path).click("main", 0.5, 0.6)
    sought = position(tab)
    assert sought == pytest.approx(100, abs=15)

    tab.figure().get_by_role("button", name="Play", exact=True).click()  # this sound has yet to be sent
    tab.figure().get_by_role("button", name="Pause").wait_for()
    while position(tab) == sought:
        tab.page.wait_for_timeout(100)
    tab.page.keyboard.press("Space")
    assert position(tab) > sought

    drag(tab, "main", (0.4, 0.6), (0.5, 0.6))
    assert float(tab.settings["end"]) - float(tab.settings["start"]) == pytest.approx(24, abs=4)
    assert b" Hz," in tab.save("main", "CSV")

    tab.view("Region")
    drag(tab, "region", (0.3, 0.3), (0.5, 0.6))
    assert 1000 < int(tab.settings["lowest"]) < int(tab.settings["highest"]) < 8000

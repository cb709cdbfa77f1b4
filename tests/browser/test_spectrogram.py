import numpy as np
import pytest

import nlpviz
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


def clip_file(path, example, seconds):
    path.write_bytes(
        encode(Audio(np.resize(examples.clip(example).samples, 16_000 * seconds), 16_000), "flac")
    )
    return path


def button(tab, name):
    return tab.figure().get_by_role("button", name=name, exact=True)


def position(tab):
    minutes, seconds = tab.figure().locator(".nlpviz-count").first.inner_text().split(":")
    return 60 * int(minutes) + float(seconds)


def test_seek_play_zoom_and_select_in_a_long_clip(tab, tmp_path):
    path = clip_file(tmp_path / "lecture.flac", "digits", 200)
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

    tab.figure("region").get_by_role("button", name="Show all").last.click()
    assert "start" not in tab.settle().settings


def test_the_sound_goes_on_into_the_next_half_minute_and_stops_for_another_clip(tab, tmp_path):
    tab.open("spectrogram").upload("clip", clip_file(tmp_path / "lecture.flac", "digits", 100))
    tab.click("main", 0.325, 0.6)
    assert 24 < position(tab) < 30
    button(tab, "Play").click()
    tab.page.wait_for_url(lambda url: "at=29.99" in url)
    tab.page.wait_for_function("document.querySelector('.nlpviz-count').textContent > '0:31'")
    assert button(tab, "Pause").is_visible()

    tab.upload("clip", clip_file(tmp_path / "lecture.flac", "sentence", 100))  # under the same name
    assert button(tab, "Play").is_visible()
    assert position(tab) == 0
    assert not {"at", "main.playhead"} & set(tab.settings)


def test_a_link_and_a_lesson_keep_the_playhead(tab):
    tab.open("spectrogram").click("main", 0.5, 0.6)
    moved = position(tab)
    assert float(tab.settings["main.playhead"]) == moved > 1
    assert position(tab.press("mel")) == moved  # another picture of the same clip
    assert position(tab.open("spectrogram", tab.settings)) == moved

    tab.press("Add to lesson").click("main", 0.2, 0.6)
    assert position(tab) < moved
    tab.press("Lessons").press("Present")
    assert position(tab) == moved


def test_a_saved_figure_plays_from_its_playhead_and_asks_for_no_page(tab, tmp_path):
    spectrogram = nlpviz.spectrogram(nlpviz.make_sound("noise", seconds=50), max_columns=900)
    nlpviz.plot(spectrogram, playhead=35).write_html(tmp_path / "figure.html")
    tab.page.goto((tmp_path / "figure.html").as_uri())
    tab.page.get_by_text("0:35.00").wait_for()
    assert not tab.page.get_by_role("button", name="Zoom in").is_visible()
    tab.page.get_by_role("button", name="Play", exact=True).click()
    tab.page.get_by_role("button", name="Pause").wait_for()

import zipfile

import nlpviz
from nlpviz.speech import HUB_MODELS


def test_a_typed_word_is_found_in_an_upload_and_plays(tab, data, hub_model):
    list(map(hub_model, HUB_MODELS))
    tab.open("trigger_word")
    assert "2 detections by the bundled detector" in tab.text
    tab.upload("clip", data("audio/formats/voice_memo_aac_48k.m4a")).type("phrases", "himself")
    tab.page.get_by_text("1 detection by wav2vec2").wait_for()
    tab.settle().figure().get_by_role("button", name="Play himself").click()
    tab.figure().get_by_role("button", name="Pause").wait_for()

    with tab.page.expect_download() as download:
        tab.page.get_by_role("button", name="Audacity labels").click()
    start, end, phrase = download.value.path().read_text().split()
    assert phrase == "himself"
    assert 1.5 < float(start) < float(end) < 3


def test_each_panel_s_numbers_are_in_the_csv_under_their_own_names(tab):
    assert b"series,Time (s),Probability" in tab.open("trigger_word").save("main", "CSV")
    lines = tab.view("Errors").save("errors", "CSV").decode().splitlines()
    assert lines[lines.index("series,Threshold,False alarms") + 1].startswith("no noise added: false alarms")
    assert lines[lines.index("series,Threshold,Missed (%)") + 1].startswith("no noise added: missed")


def test_a_zipped_damaged_clip_is_chosen_and_explained_and_further_clips_are_added(tab, data, tmp_path):
    flac = data("audio/formats/flac_44k.flac")
    with zipfile.ZipFile(tmp_path / "clips.zip", "w") as archive:
        archive.writestr("cut.flac", flac.read_bytes()[:70_000])
        archive.writestr("notes.txt", "Recorded on Monday")
    tab.open("trigger_word", detector="bundled").upload("clip", tmp_path / "clips.zip")
    assert "holds 2 files" in tab.text
    assert "is cut short or damaged" in tab.select("clip-member", "cut.flac").text
    assert "0 detections by the bundled detector" in tab.text

    words = nlpviz.example("speech/words/computer.john.opus").parent
    tab.view("Errors").upload("with", words / "computer.john.opus").upload("without", flac)
    assert "0 of 2 missed" in tab.upload("with", words / "computer.ljspeech.opus").text

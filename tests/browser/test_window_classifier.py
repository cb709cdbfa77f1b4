def test_typing_and_moving_the_window(tab):
    tab.open("window_classifier").type("text", "Yesterday Anna Berg flew to Oslo.")
    assert "OsloB-LOC" in tab.figure("text").text_content()
    tab.figure("text").locator("[data-pick='5']").click()
    assert tab.settle().settings["word"] == "5"
    tab.figure().locator("""[data-pick='["unit", 3]']""").click()
    assert "from Oslo" in tab.settle().text


def test_an_upload_asks_which_tags_and_lists_a_bad_sentence(tab, tmp_path):
    text = "".join(f"FC\tB-ORG\tO\nKöln\tI-ORG\tB-LOC\nwon\tO\tO\n{n}\tO\tO\n\n" for n in range(10))
    (path := tmp_path / "nested.tsv").write_text(text + "lost\t?\t?\n", encoding="utf-8")
    tab.open("window_classifier", view="Mistakes", data="upload").upload("tagged", path)
    assert "which column holds the entity tags" in tab.text
    text = tab.select("tagged-tag", "column 3").text
    assert "10 sentences" in text and "1 left out" in text and "F1 = 2 TP" in text


def test_softmax_answers_during_a_drag_and_keeps_the_result(tab):
    tab.open("window_classifier", view="Softmax", scores="0, 0", classes="yes, no")
    figure, mouse = tab.figure("softmax"), tab.page.mouse
    box = figure.get_by_role("slider", name="Score of no").bounding_box()
    mouse.move(box["x"] + box["width"] / 2, box["y"] + 10)
    mouse.down()
    mouse.move(box["x"] + box["width"] + 50, box["y"] + 40)
    assert "−ln 0.007 = 5.007" in figure.text_content() and tab.settings["scores"] == "0, 0"
    mouse.up()
    assert tab.settle().settings["scores"] == "0, 5"
    figure.get_by_role("slider", name="Temperature").press("ArrowRight")
    assert tab.settle().settings["temperature"] == "1.1"
    figure.locator("[data-pick]").last.click()
    assert tab.settle().settings["true"] == "no" and "(0.989 − 1) / 1.1 = −0.010" in figure.text_content()

def test_typing_and_moving_the_window(tab):
    tab.open("window_classifier").type("text", "Yesterday Anna Berg flew to Oslo.")
    assert "OsloB-LOC" in tab.figure("text").text_content()
    tab.figure("text").locator("[data-pick='5']").click()
    assert tab.settle().settings["word"] == "5"
    tab.figure().locator("""[data-pick='["unit", 3]']""").click()
    assert "from Oslo" in tab.settle().text


def test_an_upload_asks_which_tags_and_lists_a_bad_sentence(tab, tmp_path):
    good = "FC\tB-ORG\tO\nKöln\tI-ORG\tB-LOC\nwon\tO\tO\n\n"
    (path := tmp_path / "nested.tsv").write_text(good * 10 + "lost\t?\t?\n", encoding="utf-8")
    tab.open("window_classifier", view="Mistakes", data="upload").upload("tagged", path)
    assert "which column holds the entity tags" in tab.text
    text = tab.select("tagged-tag", "column 3").text
    assert "10 sentences" in text and "1 left out" in text and "F1 = 2 TP" in text

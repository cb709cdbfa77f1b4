def test_typing_and_moving_the_window(tab):
    tab.open("window_classifier").type("text", "Yesterday Anna Berg flew to Oslo.")
    assert "OsloB-LOC" in tab.figure("text").text_content()
    tab.figure("text").locator("[data-pick='5']").click()
    assert tab.settle().settings["word"] == "5"
    tab.figure().locator("""[data-pick='["unit", 3]']""").click()
    assert "from Oslo" in tab.settle().text

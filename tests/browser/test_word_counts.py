def test_the_window_slides_and_a_weight_shows_its_working(tab):
    tab.open("word_counts").type("text", "red fox runs")
    assert "In the row of “runs”, count “fox”." in tab.figure().text_content()
    tab.figure().get_by_role("button", name="Step back").click()
    assert "In the row of “fox”, count “red”, “runs”." in tab.figure().text_content()

    before = tab.type("text", "red fox runs\nthe fox naps").view("TF-IDF").text
    tab.click("weights", 0.6, 0.6)
    assert "weight-row" in tab.settings and tab.text != before

def test_the_window_slides_and_a_weight_shows_its_working(tab):
    tab.open("word_counts").type("text", "red fox runs")
    tab.figure().get_by_role("button", name="Step on").click()
    assert "The row of “runs” counts fox." in tab.figure().text_content()

    before = tab.view("TF-IDF").text
    tab.click("weights", 0.6, 0.6)
    assert "weight-row" in tab.settings and tab.text != before

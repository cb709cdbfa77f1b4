def test_a_click_puts_a_blank_in_the_path(tab):
    tab.open("ctc", view="The blank", path="hheellloo")
    tab.figure("path").locator("[data-pick='5']").click()
    assert tab.settle().settings["path"] == "hheel_loo"
    assert "Collapses tohello" in tab.text


def test_the_play_buttons_of_many_words_are_not_squeezed(tab):
    tab.open("ctc", view="Word timings", transcript="one two " * 8)
    buttons = tab.figure("timings").get_by_role("group", name="Play a part").locator("button")
    assert buttons.evaluate_all("all => all.map(each => each.scrollWidth <= each.clientWidth)") == [True] * 16


def test_the_csv_holds_the_letters_as_well_as_the_spectrogram(tab):
    text = tab.open("ctc").save("main", "CSV").decode()
    assert "probability by Symbol" in text and "\nblank," in text and "level (dB)" in text

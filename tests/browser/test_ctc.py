def test_a_click_puts_a_blank_in_the_path(tab):
    tab.open("ctc", view="The blank", path="hheellloo")
    tab.figure("path").locator("[data-pick='5']").click()
    assert tab.settle().settings["path"] == "hheel_loo"
    assert "Collapses tohello" in tab.text

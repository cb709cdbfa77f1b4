def test_the_page_asks_and_the_answer_is_used(tab, tmp_path):
    rows = ["Review,Overall,Verified", "A fine film,4/5,TRUE", "So, dull,1/5,TRUE", "Very dull,1/5,FALSE"]
    (path := tmp_path / "shop.csv").write_text("\n".join(rows))
    tab.open("sentiment", view="Your file").upload("reviews", path)
    assert "“Overall”, “Verified”" in tab.text and "Row 3 has 4 cells" in tab.text
    assert not tab.figure("scored").count()
    tab.select("reviews-label", "Overall")
    assert tab.settings["reviews-label"] == "Overall" and tab.figure("scored").count()
    tab.press("Reset")
    assert "reviews-label" not in tab.settings and not tab.figure("scored").count()


def test_a_further_upload_adds_and_one_can_be_removed(tab, tmp_path):
    tab.open("bleu", view="Systems", set="files")
    for folder, text in [("a", "we walk to the lake"), ("b", "we swim in the lake")]:
        (tmp_path / folder).mkdir()
        (path := tmp_path / folder / "out.txt").write_text(text)
        tab.upload("systems", path)
    assert tab.settings["systems"] == "out.txt, out (2).txt"
    tab.control("systems").locator("button:visible").first.click()
    tab.control("systems-remove-0").locator("button:visible").click()
    assert tab.settle().settings["systems"] == "out (2).txt"

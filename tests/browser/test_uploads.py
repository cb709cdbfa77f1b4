import zipfile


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


def test_an_answer_for_one_of_several_files_outlasts_the_next(tab, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("train.csv", "text,title\nthe red fox runs,Foxes\nthe owl sleeps,Owls\n")
        archive.writestr("README.md", "Our data")
    (tmp_path / "b.csv").write_text("text\nthe cat sits\n")
    tab.open("word_counts", view="TF-IDF").upload("files", tmp_path / "a.zip", tmp_path / "b.csv")
    tab.select("files-member", "train.csv").select("column", "title")
    assert tab.settings["files-member"] == "train.csv" and tab.settings["column"] == "title"
    assert "foxes" in tab.text and not tab.errors

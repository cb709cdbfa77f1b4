def test_a_typed_review_and_an_uploaded_file_get_verdicts(tab, tmp_path):
    tab.open("sentiment").type("text", "A dull, lifeless mess.")
    assert "Negative: P(positive)" in tab.figure("verdict").text_content()
    tab.figure("verdict").locator('[data-pick="3"]').click()
    assert "“lifeless” adds" in tab.settle().text

    (tmp_path / "mine.csv").write_text("Review;Stars\nWonderful;5\nAwful;1\nTerrible;4\n", encoding="utf-8")
    tab.view("Your file").upload("reviews", tmp_path / "mine.csv")
    assert "66.7% of 3 texts" in tab.figure("scored").text_content()
    tab.click("scored", 0.18, 0.6)
    assert "1 of 1 texts labelled positive and judged negative" in tab.text

    (tmp_path / "open.csv").write_text("Review,Overall,Verified\nLovely,4/5,TRUE\na,b,c,d\nAwful,1/5,TRUE\n")
    assert "which column holds the labels" in tab.upload("reviews", tmp_path / "open.csv").text
    assert "Row 3 has 4 cells" in tab.select("reviews-label", "Overall").text
    assert "100.0% of 2 texts" in tab.figure("scored").text_content()

def test_a_click_on_a_token_shows_what_was_expected_there(tab, tmp_path):
    tab.open("language_models", text="He was born in New York.")
    tab.figure("surprise").locator('[data-pick="2"]').click()
    assert tab.settle().settings["at"] == "2"
    assert "▸ born" in tab.figure("surprise").text_content()

    tab.view("Classes")
    assert "P(born) =" in tab.figure("classes").text_content()
    tab.figure("classes").locator("[data-pick]").last.click()
    assert "opened" in tab.settle().settings

    (tmp_path / "fox.txt").write_text("red fox runs\nred hen sits\n", encoding="utf-16")
    tab.view("N-grams").type("sentence", "red fox").select("corpus", "Your file")
    tab.upload("corpus-file", tmp_path / "fox.txt")
    assert "P(fox | <s> red)" in tab.figure("counts").text_content()
    assert "1 / 7" in tab.figure("counts").text_content()

    rows = ["english,french", *["red fox runs,le renard court", "an old hen sits,la poule dort"] * 9]
    (tmp_path / "pairs.csv").write_text("\n".join([*rows, "yes, it runs,oui il court"]))
    tab.upload("corpus-file", tmp_path / "pairs.csv")
    assert "which column holds the texts" in tab.text
    tab.select("corpus-file-text", "english")
    assert "1 left out" in tab.text and "1 / 9" in tab.figure("counts").text_content()

    tab.open("language_models", view="Models", text="the dog saw the dog " * 6)
    tab.figure("models").locator('[data-pick="24"]').click()
    assert tab.settle().settings["shown"] == "24"

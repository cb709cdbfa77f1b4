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

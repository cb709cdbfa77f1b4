def test_stepping_back_to_the_first_layer_joins_the_senses(tab):
    tab.open("contextual").press("play")
    joined = tab.figure("senses").get_by_text("all 8 on one point").filter(visible=True)
    assert joined.count() == 1  # the static vector
    tab.figure("senses").get_by_label("Step", exact=True).fill("0")
    assert joined.count() == 2
    assert tab.settle().settings == {"word": "play", "senses.step": "0"}


def test_back_restores_typed_sentences_after_an_example_word(tab):
    typed = "The bank was shut.\nWe sat on the bank."
    tab.open("contextual").press("Sentences")
    tab.type("sentences", typed).page.keyboard.press("Escape")
    assert tab.press("play").settings == {"word": "play"}
    tab.page.go_back()
    assert tab.settle().settings == {"sentences": typed}
    assert "We sat on the bank." in tab.figure("senses").text_content()
    assert tab.press("Sentences").control("sentences").locator("textarea").input_value() == typed


def test_typed_sentences_are_shut_while_a_file_is_in_use(tab, tmp_path):
    (file := tmp_path / "river.txt").write_text("We sat on the bank. The bank was wet.")
    tab.open("contextual").upload("text-file", file)
    assert tab.page.get_by_role("button", name="Sentences").is_disabled()


def test_a_click_on_the_mix_shows_that_numbers_working(tab):
    tab.open("contextual", view="Mix of layers").click("mix", 0.25, 0.4)
    dimension = tab.settings["entry"].split("-")[1]
    assert int(dimension) > 0 and f"dimension {dimension}:" in tab.figure("working").text_content()

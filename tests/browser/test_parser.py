def test_stepping_forcing_and_playing(tab):
    tab.open("parser", text="I ate fish.")
    figure = tab.figure("decisions")
    for key in ("Home", "ArrowRight", "ArrowRight"):
        tab.page.keyboard.press(key)
    assert "LEFT-ARC makes “I” the nsubj of “ate”" in figure.locator(".nlpviz-caption").inner_text()
    figure.locator("[data-pick*='RIGHT-ARC']:visible").click()
    assert tab.settle().settings["force"] == "3:RIGHT-ARC"
    assert figure.locator(".nlpviz-caption").inner_text().startswith("Forced: RIGHT-ARC")

    tab.view("Your turn").press("SHIFT").press("SHIFT").press("RIGHT-ARC")
    assert "The head of “ate” is ROOT, not “I”." in tab.text
    assert tab.press("Undo").settings["moves"] == "SS"


def test_an_uploaded_treebank_steps(tab, data):
    tab.open("parser", view="Oracle").upload("treebank", data("ud-other/la_circse-ud-test.conllu.gz"))
    tab.control("crossing").locator("label").first.click()
    assert "one of 489 that match" in tab.settle().text
    assert b"SWAP" in tab.save("oracle", "CSV")


def test_a_row_of_the_worst_sentences_opens_its_parse(tab):
    tab.open("parser", view="Treebank", show="parses", source="toy")
    grid = tab.page.locator("[data-testid=stDataFrame]")
    grid.click(position={"x": 16, "y": 52})
    tab.figure("decisions").wait_for()
    assert "First wrong step" in tab.settle().text and int(tab.settings["sentence"]) > 1


def test_the_current_step_of_a_long_sentence_is_in_sight(tab):
    tab.open("parser", text="The dog saw a cat in the park and " * 4 + "the farmer fed hungry sheep.")
    word = tab.figure("decisions").locator("text", has_text="hungry").last
    tab.page.keyboard.press("End")
    for _ in range(8):
        tab.page.keyboard.press("ArrowLeft")
    box = word.bounding_box()
    assert 0 < box["x"] < 1280 - box["width"] and 0 < box["y"] < 720 - box["height"]


def test_your_turn_keeps_the_top_of_the_stack_in_sight(tab):
    text = "The dog saw a cat in the park and " * 4 + "the farmer fed hungry sheep."
    tab.open("parser", view="Your turn", text=text, moves="S" * 39).press("SHIFT")
    box = tab.figure("game").locator("text", has_text="hungry").last.bounding_box()
    assert 300 < box["x"] < 1280 - box["width"] and 0 < box["y"] < 720 - box["height"]

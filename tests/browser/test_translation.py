def test_a_click_moves_the_attention_and_a_trained_model_can_be_stepped_through(tab):
    tab.open("translation", {"main.step": 1})
    tab.figure().locator("[data-pick*=look_at]", has_text="voiture").click()
    assert tab.settle().settings["edits"] == "1a5"
    assert "is made to look at “voiture”" in tab.figure().locator(".nlpviz-caption").inner_text()

    tab.open("translation", view="Train", steps=100)
    tab.control("train").locator("button:visible").click()
    tab.settle().press("Step through it")
    assert tab.settings["model"] == "own"
    assert tab.errors == []
    assert tab.figure().locator(".nlpviz-count").inner_text().endswith("/ 11")  # an ISO date and its end


def test_the_outputs_go_to_the_bleu_page(tab):
    tab.open("translation", view="Test set").press("Score with BLEU")
    tab.page.wait_for_url("**/bleu*")
    assert tab.settle().errors == []
    assert "Without attention" in tab.text


def test_back_from_the_bleu_page_restores_the_typed_text(tab):
    tab.open("translation").type("text", "Il pleut.").press("Score with BLEU")
    tab.page.wait_for_url("**/bleu*")
    assert "raining" in tab.settle().control("hypothesis").locator("textarea").input_value()
    tab.page.go_back()
    tab.page.wait_for_url("**/translation*")
    assert tab.settle().control("text").locator("input").input_value() == "Il pleut."
    assert "raining" in tab.figure().text_content()

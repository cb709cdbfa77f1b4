def test_hovering_links_the_levels_and_the_text_carries_over(tab):
    text = "Ann saw a dog. The dog barked."
    figure = tab.open("levels", text=text).figure()
    figure.get_by_text("dog", exact=True).first.hover()
    lit = figure.locator("[data-link]:not(.nlpviz-dim)")
    assert [lit.evaluate_all("marks => marks.map(mark => mark.dataset.link)").count(f"{word} chain0")
            for word in ("s0w4", "s1w2")] == [2, 1]  # fmt: skip
    figure.get_by_text("barked", exact=True).click()
    assert tab.settle().settings["sentence"] == "2"
    tab.press("Syntax: parser →")
    assert "/parser" in tab.page.url and tab.settings == {"text": text, "sentence": "2", "model": "parser"}


def test_a_click_on_a_cosine_gives_its_working(tab):
    tab.open("levels", view="Discourse").click("ties", 0.1, 0.7)
    assert "Sentences 3 and 1: u = Paris" in tab.text

def test_the_corpus_list_names_an_upload(tab, tmp_path):
    (path := tmp_path / "mine.txt").write_text("the cat sat on the mat and the dog sat on the rug\n" * 99)
    tab.open("word2vec").upload("corpus-files", path)
    assert tab.control("corpus-in-use").locator("input").input_value() == "mine.txt"
    tab.select("corpus-in-use", "Toy sentences")
    assert tab.settings == {"corpus": "Toy sentences"} and "princess" in tab.figure().text_content()


def test_train_scrub_and_explore(tab):
    tab.open("word2vec", corpus="Toy sentences", epochs=100).press("Train live")
    assert "After 100 epochs" in tab.figure().text_content()
    dot = tab.figure().locator("[data-moves='0']")
    end = dot.get_attribute("transform")
    tab.figure().get_by_role("slider").fill("0")
    assert dot.get_attribute("transform") != end
    assert "After 2 epochs" in tab.figure().locator(".nlpviz-caption").text_content()

    tab.press("Explore these vectors")
    assert "/word_vectors" in tab.page.url
    assert "queen" in tab.type("word", "princess").figure().text_content()

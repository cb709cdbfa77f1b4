def test_search_click_lasso_and_upload(tab, data):
    tab.open("word_vectors").type("word", "brazil")
    assert "argentina" in tab.figure().text_content()

    tab.figure().locator("[data-pick='\"argentina\"']").click()
    assert tab.settle().settings["word"] == "argentina"

    box = tab.figure().locator(".nsewdrag").bounding_box()
    corners = [
        (box["x"] + x * box["width"], box["y"] + y * box["height"])
        for x, y in ((0.01, 0.02), (0.5, 0.02), (0.5, 0.98), (0.01, 0.98))
    ]
    tab.page.mouse.move(*corners[0])
    tab.page.mouse.down()
    for corner in corners[1:]:
        tab.page.mouse.move(*corner, steps=3)
    tab.page.mouse.up()
    isolated = tab.settle().settings["only"].split()
    assert 2 < len(isolated) < 40 and f"{len(isolated)} words" in tab.figure().text_content()

    tab.open("word_vectors", vectors="file").upload(
        "vectors-files", data("vector-formats/euclidean_vectors.bin")
    )
    assert "Nearest of all 2,747" in tab.figure().text_content()
    assert tab.errors == []

def test_typing_stepping_and_clicking(tab):
    tab.open("backprop").type("expression", "x x + y")
    assert "−2 − 2= −4" in tab.figure().text_content()
    tab.page.keyboard.press("Home")
    tab.page.keyboard.press("ArrowRight")
    assert tab.figure().locator(".nlpviz-caption").inner_text() == "Forward: v1 = x × x = (−2) × (−2) = 4"
    tab.figure().locator("[data-pick='0']").click()
    assert "(−2) × 1 + (−2) × 1 = −4" in tab.settle().text


def test_back_restores_what_an_example_replaced(tab):
    tab.open("backprop").type("expression", "x x + y").press("Examples")
    tab.page.get_by_role("menuitem", name="A sigmoid neuron").click()
    assert "exp" in tab.settle().settings["expression"]
    tab.page.go_back()
    assert tab.settle().control("expression").locator("input").input_value() == "x x + y"
    assert "−2 − 2= −4" in tab.figure().text_content()

def test_stepping_back_to_the_first_layer_joins_the_senses(tab):
    tab.open("contextual").press("play")
    joined = tab.figure("senses").get_by_text("all 8 on one point").filter(visible=True)
    assert joined.count() == 1  # the static vector
    tab.figure("senses").get_by_label("Step", exact=True).fill("0")
    assert joined.count() == 2
    assert tab.settle().settings == {"word": "play", "senses.step": "0"}

def test_the_tree_grows_and_a_branch_shows_its_sum(tab):
    tab.open("decoding").type("text", "Il pleut.")
    branches = tab.figure().locator("[data-pick]:visible")
    grown = branches.count()
    tab.figure().get_by_label("Step", exact=True).fill("0")
    assert branches.count() == 5 < grown  # three kept and two pruned
    branches.first.click()
    assert tab.settle().settings["branch"].isdigit()
    assert tab.page.locator(".katex").count() == 1

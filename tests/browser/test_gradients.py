def test_the_weight_scale_moves_the_spectral_radius(tab):
    tab.open("gradients", view="Jacobians", init="orthogonal")
    assert "ρ = 1.00" in tab.text
    tab.control("scale").get_by_role("slider").press("ArrowRight")
    tab.page.get_by_text("ρ = 1.10").wait_for()
    assert tab.settle().settings["scale"] == "1.1"

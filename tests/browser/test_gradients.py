def test_the_weight_scale_moves_the_spectral_radius(tab):
    tab.open("gradients", view="Jacobians", init="orthogonal")
    assert "ρ = 1.00" in tab.text
    tab.control("scale").get_by_role("slider").press("ArrowRight")
    tab.page.get_by_text("ρ = 1.10").wait_for()
    assert tab.settle().settings["scale"] == "1.1"


def test_a_click_on_a_curve_opens_that_cells_jacobians_at_that_step(tab):
    tab.open("gradients", view="Through time", length=10).figure().locator(".scatter .point").nth(7).click(
        force=True
    )
    assert "Vanilla RNN, 7 steps back" in tab.settle().text
    tab.figure("jacobians").locator(".scatter .point").nth(2).click(force=True)
    assert "Vanilla RNN, 3 steps back" in tab.settle().text


def test_the_unrolled_network_steps_back_and_follows_a_clicked_weight(tab):
    tab.open("gradients", scale=3).view("Unrolled")
    assert "sum of their terms" in tab.settle().text
    tab.figure("unrolled").locator("[data-pick='[2, 3]']").first.click()
    tab.settle().page.get_by_label("Step back").click()
    tab.page.get_by_text("Back, step 1").wait_for()
    assert tab.page.get_by_text("Term for W[2, 3] = δ₁[2]").is_visible()
    tab.figure("truncation").locator(".bars .point").nth(1).click(force=True)
    assert tab.settle().settings["cut"] == "2"

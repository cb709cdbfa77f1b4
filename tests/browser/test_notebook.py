"""The example notebook runs, and what its cells put out draws in a browser with no network."""

import nbclient
import nbformat

from tests.browser.driver import ROOT, Tab


def test_the_tour_runs_and_its_results_draw_themselves(browser, tmp_path):
    notebook = nbformat.read(ROOT / "docs/tour.ipynb", as_version=4)
    nbclient.execute(notebook, cwd=ROOT, timeout=300)
    outputs = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    frames = [output["text/html"] for output in outputs if "text/html" in output]
    assert len(frames) == 5

    (page := tmp_path / "outputs.html").write_text("<meta charset=utf-8>" + "".join(frames), encoding="utf-8")
    tab = Tab(browser, "file:")
    tab.context.set_offline(True)
    tab.page.goto(page.as_uri())
    for frame in tab.page.frames[1:]:
        frame.wait_for_selector("[data-drawn]")
    stepper = tab.page.frames[1]
    stepper.get_by_label("Step", exact=True).fill("0")
    stepper.get_by_label("Step on").click()
    assert stepper.inner_text(".nlpviz-count").startswith("2 /") and tab.problems == []
    tab.context.close()

"""The app as a wheel installs it, run from another folder."""

import os
import subprocess
import sys
import zipfile

from tests.browser.driver import ROOT, Tab, serve


def test_the_wheel_runs_from_any_folder(browser, tmp_path):
    site, elsewhere = tmp_path / "site", tmp_path / "elsewhere"
    elsewhere.mkdir()
    subprocess.run(
        [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path], cwd=ROOT, check=True
    )
    (wheel,) = tmp_path.glob("*.whl")
    assert "nlpviz/site/.streamlit/config.toml" in zipfile.ZipFile(wheel).namelist()
    install = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-index", "--no-compile"]
    subprocess.run([*install, "--target", site, wheel], check=True)

    where = [sys.executable, "-c", "from nlpviz.core.places import SITE; print(SITE)"]
    found = subprocess.check_output(
        where, cwd=elsewhere, env=os.environ | {"PYTHONPATH": str(site)}, text=True
    )
    assert found.startswith(str(site))
    command = (next((site / "bin").glob("nlpviz*")), "--no-browser", "--port")
    with serve(command=command, cwd=elsewhere, PYTHONPATH=str(site)) as server:
        tab = Tab(browser, server.url).open("word_vectors")
        assert tab.page.locator(".nlpviz-figure").count() and not tab.errors and not tab.problems
        assert not tab.page.get_by_text("Deploy").count()  # the wheel's own settings are in force
        tab.context.close()

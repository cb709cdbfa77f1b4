import os
from pathlib import Path

import pytest

from nlpviz.core.errors import InputError
from nlpviz.io import catalogue, hub
from tests.browser import driver


def pytest_configure():
    """One thread, as in the app. On busy cores, two torch threads are many times slower."""
    for library in ("OMP", "MKL", "OPENBLAS"):
        os.environ.setdefault(f"{library}_NUM_THREADS", "1")


def unavailable(reason):
    """Skip on a machine that lacks something; CI must have everything."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(scope="session")
def data():
    """data("wmt22/automatic-scores.tsv") is that file or folder of the public data."""
    return lambda path: (
        catalogue.find(path) or unavailable(f"{path} is not under NLPVIZ_DATA or in the cache")
    )


@pytest.fixture(scope="session")
def hub_model():
    """hub_model("distilbert/distilgpt2") is that name, once the model is downloaded."""

    def present(name):
        try:
            hub.download(name)
        except InputError as error:
            unavailable(str(error))
        return name

    return present


@pytest.fixture
def open_page(monkeypatch):
    """open_page("gates", {"view": "Cell"}, files={"text-file": [path]}) runs that view with no browser.

    It waits for background work and returns the page's `Run` (figures, errors, notes, python), whose
    `app` is Streamlit's AppTest. `press` is the key of a `ui.job` to start. Any exception fails the test.
    The run's `view` is its settings, and `run.change(settings, files=, press=)` goes on in the same session.
    """
    from streamlit.testing.v1 import AppTest

    from nlpviz.io.files import Upload
    from nlpviz.ui import address, visitors
    from nlpviz.ui.cache import CACHE

    monkeypatch.setenv("NLPVIZ_COLD", "1")
    # AppTest would search all installed packages for components, for half a second at each run.
    monkeypatch.setattr(
        "streamlit.components.v2.manifest_scanner.scan_component_manifests", lambda *_, **__: []
    )
    monkeypatch.setattr(visitors, "VISITORS", {})

    def run(page, settings=None, *, files=None, press=None, held=None, guest=False, shares_cache=False):
        if not shares_cache:
            CACHE.drop(lambda entry: True)
        app = AppTest.from_file(Path(__file__).with_name("entry.py"), default_timeout=300)
        me = visitors.VISITORS["test"] = visitors.Visitor(guest=guest, held=dict(held or {}))
        app.session_state[visitors.COOKIE], app.session_state["page under test"] = "test", page
        app.query_params.update({key: address.as_text(value) for key, value in (settings or {}).items()})

        def hold(files):
            """Give the visitor uploads by "key" or "key:shared name", and return the settings that name them."""
            names = {}
            for slot, sources in (files or {}).items():
                key, _, shared = slot.partition(":")
                uploads = [
                    s if isinstance(s, Upload) else Upload(Path(s).name, Path(s).read_bytes())
                    for s in sources
                ]
                me.held[f"files {shared or f'{page}-{key}'}"] = uploads
                names[key] = ", ".join(upload.name for upload in uploads)
            return names

        def wait():
            app.run()
            while not app.exception and app.session_state["nlpviz"].run.waiting:
                assert all(job.done.wait(300) for job in list(me.jobs.values()))
                app.run()
            assert not app.exception, (app.exception[0].value, app.exception[0].stack_trace)
            state = app.session_state["nlpviz"]
            state.run.app, state.run.change, state.run.view = app, change, dict(state.view)
            return state.run

        def change(settings=None, *, files=None, press=None, settle=True):
            state = app.session_state["nlpviz"]
            for key, value in {**(settings or {}), **hold(files)}.items():
                state.view.pop(key, None)
                state.subjects.pop((page, key), None)
                state.view.update({} if value is None else {key: address.as_text(value)})
            if not settle:
                return None
            if press:
                app.button(f"{page}-{press}").click()
            return wait()

        app.query_params.update(hold(files))
        first = wait()
        return change(press=press) if press else first

    return run


@pytest.fixture(scope="session")
def browser():
    if not driver.CHROMIUM:
        unavailable("Chromium is not on the PATH, and NLPVIZ_CHROMIUM does not name it")
    with driver.chromium() as launched:
        yield launched

import os
from pathlib import Path

import pytest

from nlpviz import catalogue, hub
from nlpviz.errors import InputError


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
    """
    from streamlit.testing.v1 import AppTest

    from nlpviz.files import Upload
    from nlpviz.ui import address, visitors

    monkeypatch.setenv("NLPVIZ_COLD", "1")
    # AppTest would search all installed packages for components, for half a second at each run.
    monkeypatch.setattr(
        "streamlit.components.v2.manifest_scanner.scan_component_manifests", lambda *_, **__: []
    )
    monkeypatch.setattr(visitors, "VISITORS", {})

    def run(page, settings=None, *, files=None, press=None, held=None, guest=False):
        app = AppTest.from_file(Path(__file__).with_name("entry.py"), default_timeout=300)
        me = visitors.VISITORS["test"] = visitors.Visitor(guest=guest, held=dict(held or {}))
        app.session_state[visitors.COOKIE], app.session_state["page under test"] = "test", page
        app.query_params.update({key: address.as_text(value) for key, value in (settings or {}).items()})
        for key, sources in (files or {}).items():  # "key", or "key:shared name"
            key, _, shared = key.partition(":")
            uploads = [
                s if isinstance(s, Upload) else Upload(Path(s).name, Path(s).read_bytes()) for s in sources
            ]
            me.held[f"files {shared or f'{page}-{key}'}"] = uploads
            app.query_params[key] = ", ".join(upload.name for upload in uploads)

        def settle():
            app.run()
            while not app.exception and app.session_state["nlpviz"].run.waiting:
                assert all(job.done.wait(300) for job in list(me.jobs.values()))
                app.run()
            assert not app.exception, (app.exception[0].value, app.exception[0].stack_trace)

        settle()
        if press:
            app.button(f"{page}-{press}").click()
            settle()
        shown = app.session_state["nlpviz"].run
        shown.app = app
        return shown

    return run

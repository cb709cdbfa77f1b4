"""What nlpviz needs of Streamlit's insides is still there."""

import logging

from streamlit.testing.v1 import AppTest

from nlpviz.ui import server, streamlit_internals


def test_every_preloaded_element_has_its_script():
    for element in f"{server.FIRST_ELEMENTS} {server.LATER_ELEMENTS}".split():
        assert streamlit_internals.script_addresses(element)[0].startswith(f"static/js/{element}.")


def test_the_silenced_loggers_exist():
    known = set(logging.root.manager.loggerDict)
    streamlit_internals.allow_running_without_a_session()
    assert set(logging.root.manager.loggerDict) == known


def test_an_upload_is_released_inside_a_session():
    def script():
        import streamlit as st

        from nlpviz.ui.streamlit_internals import get_script_run_ctx, in_a_session, release_upload

        if file := st.file_uploader("File"):
            context = get_script_run_ctx()
            for _ in range(2):
                held = context.uploaded_file_mgr.get_files(context.session_id, [file.file_id])
                st.text(f"{in_a_session()} {len(held)}")
                release_upload(file)

    app = AppTest.from_function(script, default_timeout=60).run()
    app.file_uploader[0].upload("a.txt", b"text").run()
    assert [each.value for each in app.text] == ["True 1", "True 0"]
    assert not streamlit_internals.in_a_session()

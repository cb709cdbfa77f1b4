import pytest

from tests.pages.test_one_call import Programs, assert_program_draws_the_view


@pytest.fixture
def same_figures(monkeypatch, tmp_path):
    """same_figures(run, *uploads) runs a view's program in a folder that holds those files."""
    monkeypatch.chdir(tmp_path)

    def check(run, *uploads):
        for upload in uploads:
            (tmp_path / upload.name).write_bytes(upload.data)
        assert run.shown and not run.errors
        assert_program_draws_the_view(run, "", Programs(monkeypatch), run.tab)

    return check

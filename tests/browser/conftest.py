import pytest

from tests.browser import driver
from tests.conftest import unavailable


@pytest.fixture(scope="session")
def browser():
    if not driver.CHROMIUM:
        unavailable("Chromium is not on the PATH, and NLPVIZ_CHROMIUM does not name it")
    with driver.chromium() as launched:
        yield launched


@pytest.fixture(scope="session")
def server():
    with driver.serve() as running:
        yield running


@pytest.fixture
def tab(browser, server):
    """A new visitor. The test fails on any exception, console error or outside request."""
    logged = len(server.log())
    visitor = driver.Tab(browser, server.url)
    yield visitor
    visitor.context.close()
    assert visitor.problems == []
    assert "Traceback" not in server.log()[logged:], server.log()[logged:]

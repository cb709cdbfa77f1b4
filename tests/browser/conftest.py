import pytest

from tests.browser import driver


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

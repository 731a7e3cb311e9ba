import pytest

from tests.browser import harness


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail if any test is skipped")


@pytest.hookimpl(tryfirst=True)  # before -m deselects
def pytest_collection_modifyitems(items):
    for item in items:
        if "browser" in getattr(item, "fixturenames", ()):
            item.add_marker(pytest.mark.browser)
        if item.path.suffix == ".ipynb":
            item.add_marker(pytest.mark.slow)


def pytest_sessionfinish(session):
    reporter = session.config.pluginmanager.get_plugin("terminalreporter")
    if session.config.getoption("--no-skips") and reporter and reporter.stats.get("skipped"):
        reporter.write_line("\nTests were skipped, and --no-skips forbids that.", red=True)
        session.exitstatus = pytest.ExitCode.TESTS_FAILED


# Not session scope: Playwright holds the thread's event loop for as long as it is open.
@pytest.fixture(scope="module")
def browser():
    try:
        with harness.launch_chromium() as browser:
            yield browser
    except harness.BrowserNotFoundError as reason:
        pytest.skip(str(reason))


@pytest.fixture(scope="module")
def server(browser):
    with harness.run_jupyterlab(browser) as lab:
        yield lab


@pytest.fixture
def lab(server):
    """The shared JupyterLab. Tabs and kernels that a test leaves open are closed after it."""
    yield server
    server.close_notebooks()

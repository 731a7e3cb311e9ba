"""The server that `lsq start` runs, for a user with a conflicting Jupyter configuration."""

import json
import sys
from urllib.error import HTTPError
from urllib.parse import urlsplit

import pytest

from tests.browser import harness


@pytest.fixture(scope="module")
def lab(browser, tmp_path_factory):
    lab = harness.Lab(browser, tmp_path_factory.mktemp("user"))
    files = {
        "CONFIG/jupyter_server_config.json": {"IdentityProvider": {"token": ""}},
        "DATA/kernels/python3/kernel.json": {"argv": ["another-python"], "display_name": "Other"},
    }
    for name, content in files.items():
        (lab.temporary_directory / name).parent.mkdir(parents=True)
        (lab.temporary_directory / name).write_text(json.dumps(content), encoding="utf-8")
    lab.environment["JUPYTER_PREFER_ENV_PATH"] = "0"
    lab.start()
    yield lab
    lab.close_notebooks()
    lab.stop()


def test_server_listens_on_localhost_and_requires_token(lab):
    assert urlsplit(lab.url).hostname == "localhost"
    with pytest.raises(HTTPError, match="403"):
        harness.DIRECT_OPENER.open(f"{lab.url}api/contents")


def test_server_opens_lesson_0(lab):
    with lab.browser.new_page() as page:
        page.goto(f"{lab.url}?token={lab.token}")
        page.locator(".jp-Notebook h1").wait_for(timeout=harness.TIMEOUT_SECONDS * 1000)
        assert page.evaluate(f"{harness.PANEL}.context.path") == "00_start_here.ipynb"


def test_kernel_runs_current_python(lab):
    notebook = lab.open_code("import sys\nprint(sys.prefix)")
    notebook.run_all()
    assert notebook.get_cell(0).locator(".jp-OutputArea-output").inner_text().strip() == sys.prefix

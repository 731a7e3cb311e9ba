"""The installed extension, in servers that `lsq start` did not start."""

import os
import re
import subprocess
import sys
from contextlib import contextmanager

import nbformat
import pytest

from lsq_helpers.jupyter.lesson_format import LESSON_METADATA
from lsq_helpers.jupyter.save_hook import WIDGET_VIEW
from tests.browser.harness import PANEL, TIMEOUT_SECONDS

UPLOAD_BYTE_COUNT = 12_000_000
SOURCES = [
    "from lsq_helpers import figures\nfigures.fit_by_eye([1, 2, 3], [2, 4, 7])",
    """import ipywidgets
upload, label = ipywidgets.FileUpload(), ipywidgets.Label()
def show_size(change):
    label.value = f"received {len(upload.value[0].content)}"
upload.observe(show_size, "value")
ipywidgets.VBox([upload, label])""",
]


@contextmanager
def run_server(arguments, directory, url_pattern, **variables):
    """Run `python -m ARGUMENTS`, and yield the first URL in its output that matches."""
    environment = os.environ | variables
    for kind in ("CONFIG", "DATA", "RUNTIME"):
        environment[f"JUPYTER_{kind}_DIR"] = str(directory / kind)
    command = [sys.executable, "-m", *arguments, "--no-browser"]
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "encoding": "utf-8"}
    with subprocess.Popen(command, cwd=directory, env=environment, **options) as process:
        try:
            matches = (re.search(url_pattern, line) for line in process.stdout)
            yield next(filter(None, matches))[0]
        finally:
            process.terminate()
            process.communicate(timeout=TIMEOUT_SECONDS)


def write_notebook(path):
    cells = [nbformat.v4.new_code_cell(source) for source in SOURCES]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata=LESSON_METADATA), path)


def assert_extension_works(page, path):
    """`page` shows the notebook that `write_notebook` wrote to `path`."""
    page.set_default_timeout(TIMEOUT_SECONDS * 1000)
    status = "sessionContext?.session?.kernel?.status"
    page.wait_for_function(f"window.jupyterapp?.shell.currentWidget?.{status} === 'idle'")
    page.wait_for_function("window.jupyterapp.isPluginActivated('lsq-helpers:slides')")
    page.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")
    page.locator(".lsq-figure svg").first.wait_for(state="attached")
    with page.expect_file_chooser() as chooser:
        page.locator(".widget-upload").click()
    content = b"1" * UPLOAD_BYTE_COUNT
    chooser.value.set_files({"name": "large.csv", "mimeType": "text/csv", "buffer": content})
    page.get_by_text(f"received {UPLOAD_BYTE_COUNT}").wait_for()
    page.evaluate(f"{PANEL}.context.save()")
    (output,) = nbformat.read(path, 4).cells[0].outputs
    assert "image/png" in output.data
    assert WIDGET_VIEW not in output.data


@pytest.mark.parametrize(
    ("module", "route"), [("jupyterlab", "lab/tree"), ("notebook", "notebooks")]
)
def test_extension_works_in_plain_server(module, route, browser, tmp_path):
    write_notebook(tmp_path / "check.ipynb")
    arguments = [module, "--allow-root", "--port=0", "--expose-app-in-browser"]
    url_pattern = r"http://localhost:[1-9]\d*"
    with (
        run_server(arguments, tmp_path, url_pattern, JUPYTER_TOKEN="secret") as url,
        browser.new_page() as page,
    ):
        page.goto(f"{url}/{route}/check.ipynb?token=secret")
        assert_extension_works(page, tmp_path / "check.ipynb")


def test_start_prints_url_when_token_is_preset(browser, tmp_path):
    arguments = ["lsq_helpers", "start", "lessons", "--port=0"]
    with (
        run_server(arguments, tmp_path, r"http://\S+", JUPYTER_TOKEN="secret") as url,
        browser.new_page() as page,
    ):
        assert "secret" not in url
        page.set_default_timeout(TIMEOUT_SECONDS * 1000)
        page.goto(url)
        page.locator("#password_input").fill("secret")
        page.keyboard.press("Enter")
        assert "Start here" in page.locator(".jp-Notebook h1").inner_text()

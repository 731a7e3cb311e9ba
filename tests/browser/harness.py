"""Real JupyterLab, started by `lsq start` and driven through Chromium. Benchmarks use it too."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from urllib.parse import quote
from urllib.request import ProxyHandler, Request, build_opener

import nbformat
from playwright.sync_api import Browser, Locator, Page, sync_playwright

from lsq_helpers.jupyter.lesson_format import LESSON_METADATA

TIMEOUT_SECONDS = 180  # long, so that a busy machine does not fail a test
PROJECTOR_SIZE = (1280, 720)
PANEL = "window.jupyterapp.shell.currentWidget"
DIRECT_OPENER = build_opener(ProxyHandler({}))  # a proxy cannot reach localhost
TEST_SETTINGS = {
    "jupyter_lab_config.json": {"LabApp": {"expose_app_in_browser": True}},
    # Windowing is off, so that tests can find it without scrolling.
    "labconfig/default_setting_overrides.json": {
        "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"}
    },
}


class BrowserNotFoundError(Exception):
    pass


@contextmanager
def launch_chromium() -> Iterator[Browser]:
    with sync_playwright() as playwright:
        names = [
            "chromium",
            "chromium-browser",
            "google-chrome",
            playwright.chromium.executable_path,
        ]
        path = next(filter(None, map(shutil.which, names)), None)
        if path is None:
            raise BrowserNotFoundError(
                "no Chromium: put it on PATH, or run `playwright install chromium`"
            )
        with playwright.chromium.launch(executable_path=path) as browser:
            yield browser


class Notebook:
    """One notebook, open in a browser tab. `errors` collects the page's uncaught exceptions."""

    def __init__(self, page: Page, url: str, path: Path) -> None:
        self.page, self.path = page, path
        self.errors: list[str] = []
        page.set_default_timeout(TIMEOUT_SECONDS * 1000)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        # Tests see every cell of a lesson, unless they turn the predictions on.
        page.add_init_script("localStorage['lsq-ask-predictions'] ??= 'false'")
        page.goto(url)
        page.wait_for_function("window.jupyterapp?.shell.currentWidget?.context?.isReady")
        page.evaluate("window.jupyterapp.restored")
        page.locator("#jupyterlab-splash").wait_for(state="detached")
        page.evaluate("window.jupyterapp.shell.collapseLeft()")
        self.wait_until_idle()

    def run_command(self, name: str, **arguments: Any) -> None:
        """Run a JupyterLab command, as its menu item would."""
        script = "async ([name, args]) => { await window.jupyterapp.commands.execute(name, args) }"
        self.page.evaluate(script, [name, arguments])

    def wait_until_idle(self) -> None:
        self.page.wait_for_function(f"{PANEL}.sessionContext.session?.kernel?.status === 'idle'")
        self.wait_for_stable_dom()

    def wait_for_stable_dom(self) -> None:
        """Wait for 500 ms without a DOM mutation: widgets and mathematics render late."""
        self.page.evaluate(
            f"""() => new Promise(resolve => {{
                const finish = () => {{ observer.disconnect(); resolve() }};
                let timer = setTimeout(finish, 500);
                const observer = new MutationObserver(() => {{
                    clearTimeout(timer);
                    timer = setTimeout(finish, 500);
                }});
                observer.observe({PANEL}.content.node, {{childList: true, subtree: true}});
            }})"""
        )

    def run_all(self) -> None:
        """Run every cell, and wait until the outputs and their widgets are drawn."""
        self.run_command("notebook:run-all-cells")
        self.wait_until_idle()
        self.page.wait_for_function(
            """() => [...document.querySelectorAll('.jp-OutputArea-output')].every(
                output => !output.textContent.startsWith('Loading widget'))"""
        )
        self.wait_for_stable_dom()

    def get_cell(self, index: int) -> Locator:
        """Return the cell at `index`, scrolled into view."""
        cell = self.page.locator(".jp-Notebook .jp-Cell").nth(index)
        cell.scroll_into_view_if_needed()
        return cell

    def select_cell(self, index: int) -> None:
        self.page.evaluate(f"index => {{ {PANEL}.content.activeCellIndex = index }}", index)

    def set_cell_source(self, index: int, source: str) -> None:
        """Replace a code cell's source through its editor."""
        self.get_cell(index).locator(".cm-content").click()
        self.page.keyboard.press("ControlOrMeta+a")
        self.page.keyboard.insert_text(source)

    def set_theme(self, theme: str) -> None:
        """Switch to "Light" or "Dark"."""
        self.run_command("apputils:change-theme", theme=f"JupyterLab {theme}")
        self.page.wait_for_function(f"document.body.dataset.jpThemeName === 'JupyterLab {theme}'")
        self.page.locator("#jupyterlab-splash").wait_for(state="detached")

    def is_trusted(self) -> bool:
        cells = f"[...{PANEL}.model.cells].filter(cell => cell.type === 'code')"
        return bool(self.page.evaluate(f"{cells}.every(cell => cell.trusted)"))

    def save(self) -> None:
        self.page.evaluate(f"{PANEL}.context.save()")

    def restart_kernel(self) -> None:
        self.page.evaluate(f"{PANEL}.sessionContext.restartKernel()")
        self.wait_until_idle()

    def close(self) -> None:
        if not self.page.is_closed():
            self.page.evaluate(f"{PANEL}.sessionContext.shutdown()")
            self.page.close()


class Lab:
    """`lsq start` on a temporary directory, which the user's own Jupyter settings cannot reach."""

    def __init__(self, browser: Browser, temporary_directory: Path) -> None:
        self.browser, self.temporary_directory = browser, temporary_directory
        self.directory = temporary_directory / "my lessons"
        self.config_directory = temporary_directory / "CONFIG" / "lsq"
        self.notebooks: list[Notebook] = []
        self.environment = os.environ | {
            f"JUPYTER_{kind}_DIR": str(temporary_directory / kind)
            for kind in ("CONFIG", "DATA", "RUNTIME")
        }

    def start(self) -> None:
        for name, settings in TEST_SETTINGS.items():
            (self.config_directory / name).parent.mkdir(parents=True, exist_ok=True)
            (self.config_directory / name).write_text(json.dumps(settings), encoding="utf-8")
        command = [sys.executable, "-m", "lsq_helpers", "start", str(self.directory)]
        options = ["--no-browser", "--port=0"]
        log = self.temporary_directory / "server.log"
        with log.open("wb") as stream:
            self.process = subprocess.Popen(
                command + options, env=self.environment, stdout=stream, stderr=stream
            )
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while b"?token=" not in log.read_bytes():
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.process.kill()
                raise RuntimeError(log.read_text(encoding="utf-8"))
            time.sleep(0.1)
        (server_file,) = (self.temporary_directory / "RUNTIME").glob("jpserver-*.json")
        server = json.loads(server_file.read_text(encoding="utf-8"))
        self.url, self.token = server["url"], server["token"]

    def post(self, path: str) -> None:
        DIRECT_OPENER.open(
            Request(f"{self.url}{quote(path)}?token={self.token}", method="POST")
        ).close()

    def trust(self, name: str) -> None:
        self.post(f"api/contents/{name}/trust")

    def stop(self) -> None:
        # An API request, unlike a signal, lets the server shut its kernels down on Windows too.
        self.post("api/shutdown")
        self.process.wait(TIMEOUT_SECONDS)

    def restart(self) -> None:
        self.close_notebooks()
        self.stop()
        self.start()

    def open(self, name: str, size: tuple[int, int] = PROJECTOR_SIZE, **options: Any) -> Notebook:
        """Open a notebook of `directory`. `options` are passed to `Browser.new_page`."""
        # The theme and presentation mode are stored on the server, and would carry over.
        shutil.rmtree(self.config_directory.parent / "lab", ignore_errors=True)
        page = self.browser.new_page(viewport={"width": size[0], "height": size[1]}, **options)
        url = f"{self.url}lab/tree/{quote(name)}?token={self.token}"
        self.notebooks.append(Notebook(page, url, self.directory / name))
        return self.notebooks[-1]

    def close_notebooks(self) -> None:
        while self.notebooks:
            self.notebooks.pop().close()

    def open_copy(self, path: Path, **options: Any) -> Notebook:
        shutil.copyfile(path, self.directory / path.name)
        return self.open(path.name, **options)

    def open_code(self, *sources: str, **options: Any) -> Notebook:
        """Open a new notebook that has one code cell for each source."""
        cells = [nbformat.v4.new_code_cell(source) for source in sources]
        name = f"scratch-{cells[0].id}.ipynb"
        notebook = nbformat.v4.new_notebook(cells=cells, metadata=LESSON_METADATA)
        nbformat.write(notebook, self.directory / name)
        return self.open(name, **options)


@contextmanager
def run_jupyterlab(browser: Browser) -> Iterator[Lab]:
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary_directory:
        lab = Lab(browser, Path(temporary_directory))
        lab.start()
        try:
            yield lab
        finally:
            lab.stop()

"""From lesson 1's link to a figure that moves, against a stock JupyterLite site, in Chromium.

The stock site installs the same wheel and its libraries in a first cell. Neither site has
matplotlib, pandas or SciPy, which the stock one would download as well.
"""

import copy
import shutil
import tempfile
import time
import warnings
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path
from statistics import median
from typing import NamedTuple

from nbformat.v4 import new_code_cell
from playwright.sync_api import Playwright, sync_playwright

from benchmarks.comparison import Comparison, print_comparisons
from benchmarks.figures import STEP_PIXELS, measure_drag_latencies
from lsq_helpers.jupyter.working_copies import list_lessons
from lsq_helpers.publishing import lite, runtime
from lsq_helpers.publishing.distribution import build_browser_wheel
from lsq_helpers.publishing.pyodide import download_wheels, read_lock
from lsq_helpers.publishing.site_notebooks import prepare_lesson
from tests.publishing.browsers import ChromiumTab
from tests.publishing.local_pyodide import assemble_pyodide
from tests.publishing.site_page import HANDLE, PANEL, SELECTED, SitePage
from tests.publishing.static_server import serve_directory

LESSON_PATH = list_lessons()[1]
ROUND_COUNT = 2
BYTES_PER_SECOND = 50e6 / 8
STOCK_PYODIDE_LIBRARIES = ("ipython", "jedi", "micropip", "sympy", "beautifulsoup4")
STOCK_LIBRARIES = [*runtime.WIDGET_PACKAGES, "openpyxl", "et-xmlfile"]
INSTALL_SOURCE = "%pip install -q lsq-helpers anywidget numpy sympy beautifulsoup4 openpyxl"
# The stock site's reader runs, without any delay, the cells that the course's site runs by itself.
RUN_MARKED_CELLS = f"""async () => {{
    const {{content, sessionContext}} = {PANEL};
    await sessionContext.ready;
    for (const cell of content.widgets) {{
        if (cell.model.getMetadata("lsq_site")?.run === "on_open") {{
            await cell.constructor.execute(cell, sessionContext);
        }}
    }}
}}"""


class Visit(NamedTuple):
    seconds: float
    byte_count: int
    latency_seconds: float


def build_sites(directory: Path) -> None:
    """Write the course's site in `directory`/course, and the stock one in `directory`/stock."""
    pyodide_directory = assemble_pyodide(directory, STOCK_PYODIDE_LIBRARIES)
    lesson = prepare_lesson(LESSON_PATH)
    (directory / "work").mkdir()
    with warnings.catch_warnings(action="ignore"):  # that matplotlib is missing
        lite.build_lite(
            directory / "course" / "lite",
            directory / "work",
            {LESSON_PATH.name: lesson},
            {LESSON_PATH.name: ""},
            pyodide_directory,
        )

    source_directory = directory / "stock-source"
    (source_directory / "files").mkdir(parents=True)
    lesson = copy.deepcopy(lesson)
    install_cell = new_code_cell(INSTALL_SOURCE, metadata={"lsq_site": {"run": "on_open"}})
    lesson["cells"].insert(0, install_cell)
    lite.write_json(lesson, source_directory / "files" / LESSON_PATH.name)
    requirements = [f"{name}=={metadata.version(name)}" for name in STOCK_LIBRARIES]
    requirements += ["jupyterlab-widgets"]
    download_wheels(requirements, read_lock(pyodide_directory), source_directory / "pypi")
    build_browser_wheel(source_directory / "pypi")
    shutil.copytree(pyodide_directory, source_directory / "static" / "pyodide")
    configuration = {
        "exposeAppInBrowser": True,
        "litePluginSettings": {lite.KERNEL_PLUGIN: {"disablePyPIFallback": True}},
    }
    extensions = list(map(runtime.find_extension_directory, lite.EXTENSION_NAMES))
    lite.run_jupyterlite(source_directory, directory / "stock" / "lite", configuration, extensions)


def measure_visits(playwright: Playwright, site_directory: Path) -> list[Visit]:
    """Return a first visit with a new browser profile, and a second after restarting it."""
    visits = []
    with serve_directory(site_directory) as host, tempfile.TemporaryDirectory() as profile:
        host.bytes_per_second = BYTES_PER_SECOND
        for _ in ("cold", "warm"):
            with playwright.chromium.launch_persistent_context(
                profile, executable_path=shutil.which("chromium")
            ) as context:
                page = SitePage(ChromiumTab(context.new_page(), Path(profile)), host.url)
                host.responses.clear()
                start_time = time.perf_counter()
                page.open_notebook(LESSON_PATH.name)
                if site_directory.name == "stock":
                    page.tab.evaluate(RUN_MARKED_CELLS)
                page.move_figure("figures.fit_by_eye(")
                seconds = time.perf_counter() - start_time
                byte_count = sum(size for _, size in host.responses)

                output = context.pages[-1].locator(f"{SELECTED} .jp-Cell-outputArea")
                start = page.find_center(HANDLE)
                latencies = measure_drag_latencies(output, start, (0, -STEP_PIXELS))
                visits.append(Visit(seconds, byte_count, median(latencies)))
    return visits


def run_benchmark() -> Iterator[Comparison]:
    with tempfile.TemporaryDirectory() as temporary_name, sync_playwright() as playwright:
        directory = Path(temporary_name)
        build_sites(directory)
        rounds = [
            [measure_visits(playwright, directory / name) for name in ("course", "stock")]
            for _ in range(ROUND_COUNT)
        ]
    alternative = "stock JupyterLite"
    for index, label in enumerate(["cold", "warm"]):
        course = min(course_visits[index] for course_visits, _ in rounds)
        stock = min(stock_visits[index] for _, stock_visits in rounds)
        task = f"link to moving figure, {label}"
        yield Comparison(task, alternative, course.seconds, stock.seconds)
        yield Comparison(f"{task}, bytes", alternative, course.byte_count, stock.byte_count, "B")
    task = "pointer to picture in the browser's kernel, 100 points"
    yield Comparison(task, alternative, course.latency_seconds, stock.latency_seconds)


if __name__ == "__main__":
    print_comparisons(run_benchmark())

"""The built site, served under a sub-path, in Chromium and Firefox with real Pyodide."""

import copy
import csv
import io
import json
import re
import shutil
import zipfile
from compression import zstd
from urllib.parse import unquote, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from scipy import stats

from lsq_helpers import cli
from lsq_helpers.classroom.authoring.assign import create_assignment
from lsq_helpers.classroom.example import fill_handout, generate_answers, open_shell, run_notebook
from lsq_helpers.classroom.problems import Problem, Written
from lsq_helpers.classroom.schema import load_assignment
from lsq_helpers.jupyter.working_copies import list_lessons
from lsq_helpers.lessons.registry import list_exercise_names
from lsq_helpers.publishing.archives import read_directory
from lsq_helpers.publishing.site_notebooks import add_checksum, read_handout
from tests.browser.figure import Figure
from tests.lessons.figures.test_common_behaviour import FACTORIES
from tests.publishing.browsers import (
    VIEWPORT,
    ChromiumTab,
    find_firefox,
    open_firefox_tab,
    wait_until,
)
from tests.publishing.local_pyodide import assemble_pyodide
from tests.publishing.site_page import HANDLE, PANEL, SELECTED, SitePage
from tests.publishing.static_server import serve_directory

pytestmark = pytest.mark.slow

SET_NAMES = ["1", "2", "3", "4"]
LESSON_0, LESSON_1 = (path.name for path in list_lessons()[:2])
FIGURE_ARGUMENTS = {
    "spread": "y",
    "rival_weights": "x",
    "basis_switches": "x, y, {'1': lambda x: 1, 'x': lambda x: x}",
    "projection": "x[:3], y[:3]",
    "overfitting": "x, y, np.arange(8) % 2 == 0",
    "error_bars": "x, y, 0.5",
}
FIGURE_SET_UP = """
import sys
import numpy as np
import lsq_helpers as lsq
from lsq_helpers import figures
x, y = np.arange(1, 9), np.array([1.2, 3.5, 3.9, 7, 9.5, 10.1, 13.8, 14.2])
"""
# Python can finish loading before the notebook opens, so a test cannot poll for these messages.
RECORD_LOADING_MESSAGES = """
window.loadingMessages = new Set();
new MutationObserver(() => {
    const message = document.querySelector("#lsq-loading:not([hidden]) p")?.textContent;
    if (message) loadingMessages.add(message);
}).observe(document, {childList: true, subtree: true});
"""
# Pyodide itself would load a library that an import statement of the cell names.
READ_WORKBOOK = """
from importlib import import_module
from pathlib import Path
from lsq_helpers.formatting.markup import render_markdown
from lsq_helpers.tables.loading import read_file
workbook = import_module("openpyxl").Workbook()
for row in [("x", "y"), (1, 2.5)]:
    workbook.active.append(row)
workbook.save("data.xlsx")
print(read_file(Path("data.xlsx"), 10**6).sheets["Sheet"], "<math" in render_markdown("$x^2$"))
"""
CHECK_SOLUTIONS = """
import json
import lsq_helpers as lsq
from lsq_helpers.lessons.registry import find_lessons, load_exercises
results = {}
for lesson in find_lessons("exercises"):
    for exercise in load_exercises(lesson):
        answer = exercise.run_solution(exercise.build_scope())["answer"]
        result = lsq.check(exercise.name, answer)
        results[exercise.name] = result.passed or result.message
print(json.dumps(results))
"""


@pytest.fixture(scope="module")
def assignment_directories(tmp_path_factory):
    directories = {name: tmp_path_factory.mktemp(f"set{name}") for name in SET_NAMES}
    for name, directory in directories.items():
        create_assignment(name, directory)
    return directories


@pytest.fixture(scope="module")
def site_directory(tmp_path_factory, assignment_directories):
    if not shutil.which("npm"):
        pytest.skip("npm is not installed, and the site needs it")
    directory = tmp_path_factory.mktemp("site")
    pyodide_directory = assemble_pyodide(tmp_path_factory.mktemp("pyodide"), ("beautifulsoup4",))
    handouts = [str(path / "handout.ipynb") for path in assignment_directories.values()]
    options = ["--out", str(directory), "--pyodide", str(pyodide_directory)]
    assert cli.main(["build-site", *options, "--handout", *handouts]) == 0
    return directory


@pytest.fixture
def host(site_directory):
    """A server on a new port, and so an origin with empty storage."""
    with serve_directory(site_directory) as server:
        yield server


@pytest.fixture
def chromium_page(browser, host, tmp_path):
    with browser.new_context(viewport=VIEWPORT, has_touch=True) as context:
        request_urls = []
        context.on("request", lambda request: request_urls.append(request.url))
        yield SitePage(ChromiumTab(context.new_page(), tmp_path), host.url)
    hosts = {urlsplit(url).hostname for url in request_urls if url.startswith("http")}
    assert hosts <= {"127.0.0.1"}


@pytest.fixture
def firefox_page(host, tmp_path):
    program = find_firefox()
    if program is None:
        pytest.skip("Firefox is not on PATH")
    with open_firefox_tab(program, tmp_path) as tab:
        yield SitePage(tab, host.url)


@pytest.fixture(params=["chromium", "firefox"])
def page(request, browser):
    return request.getfixturevalue(f"{request.param}_page")


def iterate_files(files, prefix=""):
    """Yield each (path, content), and those of every archive's members."""
    for name, content in files.items():
        if name.endswith(".zst"):
            yield from iterate_files({name.removesuffix(".zst"): zstd.decompress(content)}, prefix)
        elif name.endswith((".zip", ".whl")):
            archive = zipfile.ZipFile(io.BytesIO(content))
            members = {member: archive.read(member) for member in archive.namelist()}
            yield from iterate_files(members, f"{prefix}{name}/")
        else:
            yield prefix + name, content


def reduce_to_words(content):
    """Return only the letters and digits, so that no quoting or wrapping hides a match."""
    return re.sub(rb"\\n|[^A-Za-z0-9]", b"", content)


def test_site_holds_no_problem_set_source(site_directory, assignment_directories):
    secrets = {}
    for directory in assignment_directories.values():
        for part in load_assignment(directory).parts:
            texts = [part.solution] if isinstance(part, Written) else []
            if isinstance(part, Problem):
                texts += [part.exercise.explanation, *part.exercise.mistakes.values()]
                texts.append(part.exercise.solution)
            secrets[part.name] = reduce_to_words(max(texts, key=len).encode())
    key = reduce_to_words((assignment_directories["1"] / "key.ipynb").read_bytes())
    assert any(secret in key for secret in secrets.values())

    scanned_paths = []
    for path, content in iterate_files(read_directory(site_directory)):
        assert "problem_sets" not in path
        if not re.match(r"lite/(build|extensions|python/pyodide-)|_images|_static/mathjax", path):
            scanned_paths.append(path)
            words = reduce_to_words(content)
            assert [name for name, secret in secrets.items() if secret in words] == [], path
    assert any(path.endswith(".whl/lsq_helpers/classroom/homework.py") for path in scanned_paths)
    assert any(path.endswith(".zip/IPython/__init__.pyc") for path in scanned_paths)
    assert "least-squares.zip/least-squares/start.py" in scanned_paths


def test_internal_links_resolve(site_directory):
    paths = [*site_directory.glob("*.html"), *site_directory.glob("manual/*.html")]
    pages = {path: BeautifulSoup(path.read_bytes(), "html.parser") for path in paths}
    ids = {path: {tag["id"] for tag in page.select("[id]")} for path, page in pages.items()}
    opened_names = set()
    for path, page in pages.items():
        for link in (urlsplit(anchor["href"]) for anchor in page.select("a[href]")):
            if link.scheme:
                continue
            target = (path.parent / unquote(link.path)).resolve() if link.path else path
            assert target.is_file(), (path.name, link)
            assert not link.fragment or unquote(link.fragment) in ids[target], (path.name, link)
            if link.query.startswith("path="):
                opened_names.add(unquote(link.query.removeprefix("path=")))
    assert opened_names == {path.name for path in (site_directory / "lite/files").iterdir()}


def test_run_button_of_each_page_opens_its_own_lesson(site_directory):
    for path in list_lessons():
        page = BeautifulSoup((site_directory / f"{path.stem}.html").read_bytes(), "html.parser")
        (button,) = (link for link in page.select("a") if link.text == "Run in your browser")
        assert button["href"] == f"lite/lab/index.html?path={path.name}"
        published = nbformat.read(site_directory / "lite" / "files" / path.name, as_version=4)
        expected_sources = [cell.source for cell in nbformat.read(path, as_version=4).cells]
        assert [cell.source for cell in published.cells] == expected_sources


@pytest.mark.parametrize("lesson_name", [LESSON_0, LESSON_1])
def test_link_opens_moving_figure_with_minimal_download(chromium_page, host, lesson_name):
    chromium_page.tab.page.add_init_script(RECORD_LOADING_MESSAGES)
    chromium_page.open_notebook(lesson_name)
    chromium_page.move_figure("figures.fit_by_eye(")
    messages = chromium_page.tab.evaluate("() => [...loadingMessages]")
    assert messages[:3] == ["Loading Jupyter…", "Downloading Python…", "Starting Python…"]
    assert chromium_page.tab.evaluate("() => document.getElementById('lsq-loading').hidden")
    assert chromium_page.list_errors() == []
    archive_names = [name.split("/")[-1] for name, _ in host.responses]
    suffixes = (".whl", ".zip", ".zst")
    stems = {name.split("-")[0] for name in archive_names if name.endswith(suffixes)}
    assert stems == {"startup", "kernel", "numpy", "lsq_helpers"}
    assert len(chromium_page.tab.page.workers) == 1  # one kernel


def test_every_figure_moves_and_every_solution_passes(page):
    page.open_new_notebook()
    page.run_code(FIGURE_SET_UP)
    assert page.run_code("print(sys.platform, np.arange(1).dtype)") == "emscripten int32\n"
    for name in FACTORIES:
        source = f"figures.{name}({FIGURE_ARGUMENTS.get(name, 'x, y')})"
        assert page.run_code(source).startswith("<Live figure")
        page.move_figure(source)
    assert page.run_code("print('sympy' in sys.modules)") == "False\n"

    names = [name for names in list_exercise_names().values() for name in names]
    assert json.loads(page.run_code(CHECK_SOLUTIONS)) == dict.fromkeys(names, True)


def test_libraries_for_workbooks_and_reports_load_on_first_use(chromium_page):
    chromium_page.open_new_notebook()
    assert chromium_page.run_code(READ_WORKBOOK) == "[('x', 'y'), (1, 2.5)] True\n"


def test_lesson_works_by_touch_with_checks_progress_and_practice(chromium_page):
    page, playwright_page = chromium_page, chromium_page.tab.page
    page.open_notebook(LESSON_0)
    page.select_cell("figures.fit_by_eye(")
    figure = Figure(playwright_page.locator(SELECTED))
    initial_readout = figure.get_readout()
    x, y = page.find_center(HANDLE)
    figure.swipe((x, y), (x, y - 40))
    assert figure.get_readout() != initial_readout

    (index,) = (i for i, source in enumerate(page.list_sources()) if "a, b = ..., ..." in source)
    page.set_sources({index: page.list_sources()[index].replace("..., ...", "-2, 7")})
    page.tab.evaluate("async () => { await jupyterapp.commands.execute('notebook:run-all-cells') }")
    page.select_cell("a, b = -2, 7")
    page.wait_for_text(SELECTED, "✓ Correct")
    assert page.list_errors() == []

    page.run_code("lsq.start_practice(2)")
    page.select_cell("lsq.start_practice(2)")
    playwright_page.locator(f"{SELECTED} button[value=solution]").click()
    log_source = "import pathlib; print([p.read_text() for p in pathlib.Path().glob('*.jsonl')])"
    wait_until(lambda: "missed" in page.run_code(log_source))


def test_lesson_presents_with_slide_style_and_live_figure(chromium_page):
    page, playwright_page = chromium_page, chromium_page.tab.page
    page.open_notebook(LESSON_0)
    playwright_page.get_by_role("button", name="Present", exact=True).click()
    slide_number = playwright_page.locator(".lsq-slide-number")
    figure = playwright_page.locator(".jp-deck-mod-onscreen .lsq-figure")
    slide_number.wait_for()
    for _ in page.list_sources():
        if figure.count() == 0:
            playwright_page.keyboard.press("PageDown")
            page.tab.evaluate("() => new Promise(requestAnimationFrame)")
    assert figure.count() == 1
    page.move_figure("figures.fit_by_eye(")
    assert figure.bounding_box()["width"] > 0.75 * VIEWPORT["width"]
    assert page.list_errors() == []


def test_pyodide_loads_from_another_origin(chromium_page, host, site_directory, tmp_path):
    """The default build takes Pyodide from another host. Here that is a second local server."""
    host.directory = shutil.copytree(site_directory, tmp_path / "site")
    (bundle_directory,) = host.directory.glob("lite/python/pyodide-*")
    distribution_directory = bundle_directory.rename(tmp_path / "full")
    for path in distribution_directory.glob("*.js"):
        path.rename(path.with_suffix(".mjs"))
    configuration_path = host.directory / "lite" / "jupyter-lite.json"
    with serve_directory(distribution_directory) as other_host:
        text = configuration_path.read_text(encoding="utf-8")
        text = text.replace(f"{bundle_directory.name}/", other_host.url).replace('"js"', '"mjs"')
        configuration_path.write_text(text, encoding="utf-8")
        chromium_page.open_new_notebook()
        assert (
            chromium_page.run_code("import markupsafe, numpy; print(numpy.ones(3).sum())")
            == "3.0\n"
        )
    assert "pyodide.asm.wasm" in [name for name, _ in other_host.responses]


def grade_notebook(assignment_directory, content, directory):
    """Return the gradebook's row for one submission."""
    (directory / "submissions").mkdir(parents=True)
    (directory / "submissions" / "work.ipynb").write_bytes(content)
    arguments = [assignment_directory, directory / "submissions", "--out", directory / "grades"]
    assert cli.main(["grade", *map(str, arguments)]) == 0
    text = (directory / "grades" / "gradebook.csv").read_text(encoding="utf-8-sig")
    (row,) = csv.DictReader(io.StringIO(text))
    return row


def replace_scipy_with_table(answer):
    """Set 3 needs one t quantile. This Pyodide has no SciPy, so the student uses a table."""
    table = {degrees: float(stats.t.ppf(0.995, degrees)) for degrees in range(1, 40)}
    answer = answer.replace("from scipy import stats", f"quantiles = {table}")
    return answer.replace("stats.t.ppf(0.995, count - 2)", "quantiles[count - 2]")


def get_data_outputs(notebook):
    cells = [cell for cell in notebook.cells if "homework.data(" in cell.source]
    return [output.data["text/plain"] for cell in cells for output in cell.outputs]


@pytest.mark.parametrize(
    ("page", "set_name", "student_number"),
    [*(("chromium", name, 1) for name in SET_NAMES), ("firefox", "1", 3)],
    indirect=["page"],
)
def test_handout_gets_same_numbers_and_grades_as_on_desktop(
    page, set_name, student_number, assignment_directories, tmp_path
):
    directory = assignment_directories[set_name]
    assignment = load_assignment(directory)
    answers = generate_answers(assignment, student_number)
    answers = {name: replace_scipy_with_table(answer) for name, answer in answers.items()}
    if student_number > 1:  # an error must not stop the cells below it
        answers[assignment.problems[0].name] = "1 / 0"
    blank = nbformat.read(directory / "handout.ipynb", as_version=4)
    filled = fill_handout(blank, assignment, "Zoë-4294967296", answers)

    file_name = read_handout(directory / "handout.ipynb").file_name
    page.open_notebook(file_name)
    page.set_sources({index: cell.source for index, cell in enumerate(filled.cells)})
    page.click(".lsq-submit")
    content = page.take_download(file_name)

    with open_shell() as shell:
        desktop = run_notebook(copy.deepcopy(filled), shell)
    assert get_data_outputs(nbformat.reads(content, 4)) == get_data_outputs(desktop) != []
    actual = grade_notebook(directory, content, tmp_path / "browser")
    assert actual == grade_notebook(directory, nbformat.writes(desktop).encode(), tmp_path / "desk")
    has_full_points = [actual[part.name] == f"{part.points:g}" for part in assignment.problems]
    assert any(has_full_points)
    assert all(has_full_points) == (student_number == 1)
    page.wait_for_text(
        ".jp-toast-message", "submit this" if student_number == 1 else "not complete"
    )


def test_work_survives_reload_and_moves_to_another_browser_by_backup(
    page, site_directory, tmp_path
):
    page.open_notebook(LESSON_0)
    page.tab.evaluate("() => { navigator.storage.persist = async () => window.asked = true }")
    page.run_code("with open('größen.bin', 'wb') as file: file.write(bytes(range(256)))")
    page.wait_for_autosave()
    assert page.tab.evaluate("() => window.asked")
    sources = page.list_sources()

    page.open_notebook(LESSON_0)
    assert page.list_sources() == sources
    assert "widget-view" not in json.dumps(page.read_stored_notebook(LESSON_0))
    page.move_figure("figures.fit_by_eye(")
    page.click(".lm-MenuBar-item", "My work")
    page.click(".lm-Menu-item", "Download all my work")
    backup_path = tmp_path / "backup.zip"
    backup_path.write_bytes(page.take_download("least-squares-work-*.zip"))
    assert zipfile.ZipFile(backup_path).read("größen.bin") == bytes(range(256))

    with serve_directory(site_directory) as other_host:
        other_host.blocked_names = ["python/"]  # loading a backup needs no kernel
        page.site_url = other_host.url
        page.open_notebook(LESSON_0)
        assert f"{LESSON_0}: loaded" in page.load_backup(backup_path)
        assert page.list_sources() == sources

        page.set_sources({0: "Newer work"})
        assert "00_start_here (from backup).ipynb" in page.load_backup(backup_path)
        assert page.list_sources()[0] == "Newer work"

        backup_path.write_bytes(backup_path.read_bytes()[:5000])
        assert "not a complete ZIP" in page.load_backup(backup_path)


def test_overlapping_saves_report_no_conflict(chromium_page, host):
    page = chromium_page
    host.blocked_names = ["python/"]  # saving needs no kernel
    page.open_notebook(LESSON_0)
    page.tab.evaluate(
        f"""() => {{
            const {{context, model}} = {PANEL};
            const {{contents}} = jupyterapp.serviceManager;
            const sleep = milliseconds => new Promise(resolve => setTimeout(resolve, milliseconds));
            const save = contents.save.bind(contents);
            // Slow storage: each write is visible for a second before it is acknowledged.
            contents.save = async (path, content) => {{
                const result = await save(path, content);
                if (!window.secondSave) window.secondSave = sleep(0).then(() => {{
                    model.cells.get(0).sharedModel.setSource("Second edit");
                    return context.save().then(() => window.isSaved = true);
                }});
                return sleep(1000).then(() => result);
            }};
            model.cells.get(0).sharedModel.setSource("First edit");
            context.save();
        }}"""
    )
    page.wait_for("() => window.isSaved || !!document.querySelector('.jp-Dialog')")
    assert page.tab.evaluate("() => !document.querySelector('.jp-Dialog')")
    assert "".join(page.read_stored_notebook(LESSON_0)["cells"][0]["source"]) == "Second edit"


def republish_notebook(site_directory, name, first_source):
    """Change a notebook of the site as a new build would."""
    notebook_path = site_directory / "lite" / "files" / name
    notebook = json.loads(notebook_path.read_bytes())
    old_checksum = notebook["metadata"]["lsq_site"]["checksum"]
    notebook["cells"][0]["source"] = first_source
    new_checksum = add_checksum(notebook)["metadata"]["lsq_site"]["checksum"]
    notebook_path.write_text(json.dumps(notebook), encoding="utf-8")
    configuration_path = site_directory / "lite" / "jupyter-lite.json"
    text = configuration_path.read_text(encoding="utf-8")
    configuration_path.write_text(text.replace(str(old_checksum), str(new_checksum)), "utf-8")


def test_rebuilt_site_updates_unedited_copy_and_keeps_edited_one(
    chromium_page, host, site_directory, assignment_directories, tmp_path
):
    page = chromium_page
    host.directory = shutil.copytree(site_directory, tmp_path / "site")
    host.blocked_names = ["python/"]
    host.cache_seconds = 0
    handout_name = read_handout(assignment_directories["1"] / "handout.ipynb").file_name
    page.open_notebook(LESSON_1)
    page.tab.evaluate(f"() => {PANEL}.context.save()")
    page.open_notebook(handout_name)
    page.set_sources({1: 'STUDENT_ID = "s001"'})
    page.wait_for_autosave()

    for name in (LESSON_1, handout_name):
        republish_notebook(host.directory, name, "# Corrected")
    page.open_notebook(LESSON_1)
    assert page.list_sources()[0] == "# Corrected"
    page.open_notebook(handout_name)
    assert page.list_sources()[1] == 'STUDENT_ID = "s001"'
    # The notification slides in, and Playwright waits until it has stopped.
    page.tab.page.locator(".jp-toast-button", has_text="Open the new version").click()
    page.wait_for(f"() => {PANEL}.model?.cells.get(0)?.sharedModel.source === '# Corrected'")
    earlier_copy = page.read_stored_notebook(handout_name.replace(".", " (my earlier copy)."))
    assert earlier_copy["cells"][1]["source"] == 'STUDENT_ID = "s001"'


@pytest.mark.parametrize(
    ("blocked_name", "expected_text"),
    [
        ("pyodide.asm.wasm", "pyodide.asm.wasm could not be downloaded"),
        ("numpy", "HTTP status 404"),
        ("runtime.js", "could not be loaded"),
        ("bundle.js", "part of Jupyter"),
    ],
)
def test_failed_download_names_cause_and_links_to_book(
    chromium_page, host, blocked_name, expected_text
):
    host.blocked_names = [blocked_name]
    chromium_page.tab.open_url(f"{host.url}lite/lab/index.html?path={LESSON_1}")
    chromium_page.wait_for_text("#lsq-loading [role=alert]", expected_text)
    chromium_page.tab.page.get_by_role("link", name="Read it in the book").click()
    chromium_page.tab.page.wait_for_url(f"{host.url}01_the_problem.html")


def test_run_button_on_disk_explains_that_host_is_needed(chromium_page, site_directory):
    chromium_page.tab.open_url((site_directory / "01_the_problem.html").as_uri())
    chromium_page.tab.page.get_by_role("link", name="Run in your browser").click()
    chromium_page.tab.page.get_by_role("alert").get_by_text("file on disk").wait_for()

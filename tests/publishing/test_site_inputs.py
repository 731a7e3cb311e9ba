"""What `lsq build-site` accepts and refuses, and which cells it marks, without a full build."""

import ast
import json
import sys

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_notebook, new_output

from lsq_helpers.classroom.authoring.assign import create_assignment
from lsq_helpers.classroom.authoring.sets import locate_set
from lsq_helpers.publishing import runtime
from lsq_helpers.publishing.distribution import read_browser_files
from lsq_helpers.publishing.site import build_site, read_manifest, replace_site
from lsq_helpers.publishing.site_notebooks import prepare_lesson, read_handout, read_handouts


@pytest.fixture(scope="module")
def assignment_directory(tmp_path_factory):
    directory = tmp_path_factory.mktemp("assignment")
    create_assignment("1", directory, title="Physik 101: Übung #1 / <b>")
    return directory


def test_handout_is_named_after_its_title(assignment_directory):
    handout = read_handout(assignment_directory / "handout.ipynb")
    assert handout.title == "Physik 101: Übung #1 / <b>"
    assert handout.file_name == "physik-101-übung-1-b.ipynb"


@pytest.mark.parametrize("name", ["key.ipynb", "assignment.json", "absent.ipynb", ".", "set"])
def test_build_refuses_file_that_is_not_handout(assignment_directory, tmp_path, name):
    path = locate_set("1") if name == "set" else assignment_directory / name
    with pytest.raises(ValueError, match=r"--handout .* Give the handout\.ipynb"):
        build_site(tmp_path / "site", [path])
    assert not (tmp_path / "site").exists()


def test_answered_handout_is_refused(assignment_directory, tmp_path):
    notebook = nbformat.read(assignment_directory / "handout.ipynb", as_version=4)
    notebook.cells[1].source = 'STUDENT_ID = "s001"'
    nbformat.write(notebook, tmp_path / "mine.ipynb")
    with pytest.raises(ValueError, match="student ID"):
        read_handout(tmp_path / "mine.ipynb")


def test_two_handouts_with_one_title_are_refused(assignment_directory):
    with pytest.raises(ValueError, match="--title"):
        read_handouts([assignment_directory / "handout.ipynb"] * 2, reserved_names=[])


def test_build_refuses_directory_with_other_files(assignment_directory):
    with pytest.raises(ValueError, match=r"--out .* not an earlier site"):
        build_site(assignment_directory)


def test_build_refuses_directory_that_is_not_pyodide(tmp_path):
    with pytest.raises(ValueError, match=r"--pyodide .* pyodide-lock\.json"):
        build_site(tmp_path / "site", pyodide_directory=tmp_path)


def test_rebuild_removes_old_files_and_keeps_users_files(tmp_path):
    output_directory = tmp_path / "site"
    for name in ("old", "new"):
        (tmp_path / name / "lite").mkdir(parents=True)
        (tmp_path / name / "lite" / f"{name}.ipynb").touch()
        replace_site(tmp_path / name, output_directory, read_manifest(output_directory))
        (output_directory / f"{name}-syllabus.pdf").touch()
    names = {path.name for path in output_directory.rglob("*.*")}
    assert names == {"new.ipynb", "old-syllabus.pdf", "new-syllabus.pdf", "lsq-site.json"}


def test_site_runs_cells_that_later_cells_need(tmp_path):
    def create_figure_cell(source, text):
        output = new_output("display_data", {"image/png": "", "text/plain": text})
        return new_code_cell(source, outputs=[output])

    cells_and_triggers = [
        (new_code_cell("import numpy as np"), "on_open"),
        (create_figure_cell("ax = axes()\nshow(ax)", "<Figure>"), None),
        (create_figure_cell("x = np.ones(3)\nax = axes()", "<Figure>"), "on_open"),
        (new_code_cell("answer = ...", metadata={"tags": ["exercise"]}), None),
        (create_figure_cell("figures.spread(x)", "<Live figure: spread>"), "on_open"),
        (create_figure_cell("ax = axes()\nshow(ax)", "<Figure>"), None),
        (new_code_cell("table = load()"), "on_demand"),
    ]
    cells, expected = zip(*cells_and_triggers, strict=True)
    (tmp_path / "lesson.ipynb").write_text(json.dumps(new_notebook(cells=list(cells))))
    lesson = prepare_lesson(tmp_path / "lesson.ipynb")
    actual = [cell.metadata.get("lsq_site", {}).get("run") for cell in lesson.cells]
    assert actual == list(expected)


def test_browser_can_supply_every_library_that_its_wheel_imports():
    desktop_only_paths = ("lsq_helpers/jupyter/", "lsq_helpers/classroom/", "lsq_helpers/cli.py")
    available = {*runtime.PYODIDE_LIBRARIES, *runtime.SITE_LIBRARIES, *runtime.WIDGET_PACKAGES}
    available |= {
        "lsq_helpers",
        "IPython",
        "traitlets",
        "sympy",
        "mpmath",
        "packaging",
        *sys.stdlib_module_names,
    }
    unavailable = set()
    for path, content in read_browser_files().items():
        if path.endswith(".py") and not path.startswith(desktop_only_paths):
            for node in ast.walk(ast.parse(content)):
                names = []
                if isinstance(node, ast.Import):
                    names = [alias.name for alias in node.names]
                elif isinstance(node, ast.ImportFrom) and node.level == 0:
                    names = [node.module]
                unavailable |= {(path, n) for n in names if n.split(".")[0] not in available}
    assert unavailable == set()

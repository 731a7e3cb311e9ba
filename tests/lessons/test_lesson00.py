"""The set-up check, on a sound installation and on each faulty one, and the map of the course."""

import subprocess
import sys
import tomllib
from importlib import metadata

import nbformat
import pytest

from lsq_helpers import setup_check
from lsq_helpers.jupyter import working_copies
from tests.lessons.prose import assert_quoted

FIRST_CODE_CELL = next(
    cell.source
    for cell in nbformat.read(working_copies.list_lessons()[0], as_version=4).cells
    if cell.cell_type == "code"
)


@pytest.fixture
def run_report(monkeypatch, capsys):
    """Return a function that runs the first cell with given requirements and returns stdout."""

    def run(*expected):
        monkeypatch.setattr(metadata, "requires", lambda _: list(expected))
        monkeypatch.setattr(setup_check, "probe_browser", lambda: print("asked"))
        exec(FIRST_CODE_CELL, {})
        return capsys.readouterr().out

    return run


def test_report_accepts_project_requirements(run_report):
    project = tomllib.loads(
        (working_copies.PACKAGE_DIRECTORY.parent / "pyproject.toml").read_text("utf-8")
    )
    assert (
        run_report(*project["project"]["dependencies"]) == f"{setup_check.LIBRARIES_READY}\nasked\n"
    )


def test_report_ignores_extras_and_other_platforms(run_report):
    assert "✗" not in run_report('absent; extra == "test"', 'absent; python_version < "3"')


def test_report_names_missing_and_outdated_libraries(run_report):
    assert run_report("absent-library>=1.2", "scipy", "numpy>=99").splitlines() == [
        "✗ absent-library is missing.",
        '    %pip install "absent-library>=1.2"',
        f"✗ numpy is version {metadata.version('numpy')}, and the course needs >=99.",
        '    %pip install "numpy>=99"',
        setup_check.INSTALL_INSTRUCTIONS,
    ]


def test_report_names_library_with_import_error(run_report, monkeypatch, tmp_path):
    (tmp_path / "sympy.py").write_text("raise OSError('half of it is gone')", encoding="utf-8")
    monkeypatch.delitem(sys.modules, "sympy", raising=False)
    monkeypatch.syspath_prepend(tmp_path)
    assert run_report("sympy>=1").splitlines()[:2] == [
        "✗ sympy is installed but will not load: half of it is gone",
        '    %pip install "sympy>=1" --force-reinstall',
    ]


def test_report_detects_uninstalled_package(monkeypatch, capsys):
    requires = metadata.requires
    monkeypatch.setattr(metadata, "requires", lambda _: requires("absent-library"))
    setup_check.report()
    assert capsys.readouterr().out == setup_check.NOT_INSTALLED + "\n"


@pytest.mark.parametrize(
    ("path", "missing_module"),
    [([], "lsq_helpers"), ([str(working_copies.PACKAGE_DIRECTORY.parent)], "numpy")],
)
def test_first_cell_prints_remedy_without_site_packages(path, missing_module):
    code = f"import sys; sys.path += {path!r}\n{FIRST_CODE_CELL}"
    bare_python = [sys.executable, "-I", "-S", "-X", "utf8"]
    output = subprocess.check_output([*bare_python, "-c", code], encoding="utf-8")
    assert f"cannot load the course: No module named '{missing_module}'" in output
    assert "python start.py" in output


def test_conda_remedy_matches_environment_name():
    environment_file = (working_copies.PACKAGE_DIRECTORY.parent / "environment.yml").read_text(
        encoding="utf-8"
    )
    (name,) = (
        line.split()[1] for line in environment_file.splitlines() if line.startswith("name:")
    )
    assert f"conda activate {name}`" in FIRST_CODE_CELL


def test_course_map_links_every_lesson_by_title():
    for path in working_copies.list_lessons():
        title = nbformat.read(path, as_version=4).cells[0].source.splitlines()[0]
        assert_quoted("00", f"[{title.removeprefix('# ')}]({path.name})")

"""start.py with real venv, pip and uv, on a minimal project that has no dependencies."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.slow

REPOSITORY = Path(__file__).parents[1]

PYPROJECT = """
[build-system]
requires = []
build-backend = "backend"
backend-path = ["."]

[project]
name = "lsq-helpers"
version = "1"
optional-dependencies = {test = []}
"""

# Builds the editable wheel as hatchling lays it out. A marker file makes it fail or block.
BACKEND = """
import os, time, zipfile

def build_editable(directory, *_, **__):
    assert not os.path.exists("offline"), "no connection"
    while os.path.exists("block"):
        open("blocked", "w").close()
        time.sleep(0.05)
    name, info = "lsq_helpers-1-py3-none-any.whl", "lsq_helpers-1.dist-info/"
    with zipfile.ZipFile(os.path.join(directory, name), "w") as wheel:
        wheel.writestr("_editable_impl_lsq_helpers.pth", os.getcwd())
        wheel.writestr(info + "METADATA", "Metadata-Version: 2.1\\nName: lsq-helpers\\nVersion: 1")
        wheel.writestr(info + "WHEEL", "Wheel-Version: 1.0\\nRoot-Is-Purelib: true")
        wheel.writestr(info + "RECORD", "")
    return name
"""
ECHO_MODULE = "import sys\nprint(ascii([__file__, *sys.argv[1:]]))\nsys.exit(3)\n"


def run_start(root, *arguments):
    command = [sys.executable, root / "start.py", *arguments]
    # The outer run's own PYTHONPATH would put the real package first.
    environment = os.environ | {"PYTHONPATH": ""}
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "env": environment}
    return subprocess.run(command, cwd=root.parent, encoding="utf-8", errors="replace", **options)


def format_echo(root, *arguments):
    return ascii([str(root / "lsq_helpers.py"), *arguments]) + "\n"


@pytest.fixture(scope="module")
def first_run(tmp_path_factory):
    root = tmp_path_factory.mktemp("start").resolve() / "least squares"
    root.mkdir()
    for name in ("start.py", "constraints.txt"):
        shutil.copy(REPOSITORY / name, root)
    files = {"pyproject.toml": PYPROJECT, "backend.py": BACKEND, "jupyterlab.py": ""}
    for name, text in (files | {"lsq_helpers.py": ECHO_MODULE, "pytest.py": ECHO_MODULE}).items():
        (root / name).write_text(text, encoding="utf-8")
    return root, run_start(root)


@pytest.fixture
def root(first_run, tmp_path):
    """The installed project, moved to another directory."""
    return shutil.copytree(first_run[0], tmp_path.resolve() / "année 1", symlinks=True)


def test_first_run_installs_with_short_output_and_log(first_run):
    root, result = first_run
    assert result.stdout.startswith("Installing")
    assert result.stdout.endswith(format_echo(root, "start"))
    assert len(result.stdout.splitlines()) == 5
    assert b"lsq-helpers==1" in (root / "install.log").read_bytes()


def test_later_run_installs_nothing_after_move(root):
    result = run_start(root, "grade", "week 1", "--out", "a&b")
    assert result.stdout == format_echo(root, "grade", "week 1", "--out", "a&b")
    assert result.returncode == 3


def test_test_extra_is_installed_once(root):
    assert run_start(root, "test").stdout.startswith("Installing")
    output = run_start(root, "test", "-k", "line").stdout
    assert "Installing" not in output
    assert "pytest.py" in output
    assert output.endswith("'-k', 'line']\n")
    assert run_start(root).stdout == format_echo(root, "start")


def test_install_follows_changed_constraints(root):
    constraints = (root / "constraints.txt").read_text(encoding="utf-8")
    assert "six==1.17.0" in constraints
    pyproject = PYPROJECT + 'dependencies = ["six"]\n'
    (root / "pyproject.toml").write_text(pyproject, encoding="utf-8")
    for version in ("1.17.0", "1.16.0"):
        pinned = constraints.replace("six==1.17.0", f"six=={version}")
        (root / "constraints.txt").write_text(pinned, encoding="utf-8")
        run_start(root)
        installed = [path.name for path in root.glob(".lsq-env/**/six-*.dist-info")]
        assert installed == [f"six-{version}.dist-info"]


def test_failed_install_of_extra_leaves_course_usable(root):
    (root / "offline").touch()
    result = run_start(root, "test")
    assert result.returncode == 1
    assert "no connection" in result.stdout
    assert "install.log" in result.stdout
    assert run_start(root).stdout == format_echo(root, "start")


def test_interrupted_upgrade_rebuilds_environment(root):
    (root / "pyproject.toml").write_text(PYPROJECT + "# newer", encoding="utf-8")
    (root / "block").touch()
    with subprocess.Popen([sys.executable, root / "start.py"], stdout=subprocess.PIPE) as process:
        while not (root / "blocked").exists():
            with pytest.raises(subprocess.TimeoutExpired):
                process.wait(0.05)
        process.kill()
        (root / "block").unlink()
        process.communicate()
    stale_file = root / ".lsq-env" / "half-installed"
    stale_file.touch()
    assert run_start(root).stdout.endswith(format_echo(root, "start"))
    assert not stale_file.exists()


def test_environment_without_interpreter_is_rebuilt(root):
    for python in (root / ".lsq-env").glob("*/python*"):
        if not os.path.isdir(python):
            python.unlink()
    assert run_start(root).stdout.endswith(format_echo(root, "start"))


def test_environment_of_older_python_is_rebuilt(root):
    (path_file,) = (root / ".lsq-env").rglob("*lsq_helpers.pth")
    version_override = path_file.with_name("old_version.pth")
    version_override.write_text("import sys; sys.version_info = (3, 11, 9)", encoding="utf-8")
    assert run_start(root).stdout.endswith(format_echo(root, "start"))
    assert not version_override.exists()


def test_course_starts_when_pth_files_are_skipped(root):
    (path_file,) = (root / ".lsq-env").rglob("*lsq_helpers.pth")
    path_file.unlink()
    assert run_start(root).stdout == format_echo(root, "start")


def test_older_python_exits_with_required_version():
    source = "import runpy, sys; sys.version_info = (3, 14, 2); runpy.run_path(sys.argv[1])"
    command = [sys.executable, "-c", source, REPOSITORY / "start.py"]
    result = subprocess.run(command, capture_output=True)
    assert result.returncode == 1
    assert b"Python 3.15" in result.stderr

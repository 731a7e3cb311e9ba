import subprocess
import sys

import pytest

from lsq_helpers import cli
from lsq_helpers.jupyter import working_copies


def test_copy_lessons_excludes_problem_sets(tmp_path):
    directory = tmp_path / "année 1" / "my lessons"
    assert working_copies.copy_lessons(directory) == len(working_copies.list_lessons()) + 1
    copies = {path.name: path.read_bytes() for path in directory.rglob("*")}
    assert copies == {
        path.name: path.read_bytes() for path in working_copies.NOTEBOOKS_DIRECTORY.glob("*.ipynb")
    }


def test_copy_lessons_keeps_edits_and_restores_deleted_lesson(tmp_path):
    working_copies.copy_lessons(tmp_path)
    edited, deleted = (tmp_path / lesson.name for lesson in working_copies.list_lessons()[:2])
    edited.write_bytes(b"my work")
    deleted.unlink()
    assert working_copies.copy_lessons(tmp_path) == 1
    assert edited.read_bytes() == b"my work"
    assert deleted.exists()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["start", "data.csv"], "data.csv is a file"),
        (["start", "data.csv/inside"], "data.csv"),
        (["start", "new", "--port", "88888"], "--port is 88888"),
        (["assign", "no-such-set", "--out", "new"], "no-such-set"),
    ],
)
def test_invalid_argument_exits_with_message(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "data.csv").write_bytes(b"1,2")
    assert cli.main(arguments) == 1
    message = capsys.readouterr().err
    assert message.startswith("lsq: ")
    assert cause in message
    assert [path.name for path in tmp_path.iterdir()] == ["data.csv"]


@pytest.mark.slow
def test_help_lists_commands_without_heavy_imports():
    command = [sys.executable, "-X", "importtime", "-m", "lsq_helpers", "--help"]
    result = subprocess.run(command, capture_output=True, check=True)
    assert all(name in result.stdout for name in (b"start", b"assign", b"grade"))
    for library in (b"jupyterlab", b"matplotlib", b"pandas", b"scipy", b"sympy"):
        assert b" " + library not in result.stderr

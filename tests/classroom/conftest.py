import pytest

from lsq_helpers.classroom.example import open_shell
from tests.classroom.course import Course


@pytest.fixture
def shell(tmp_path, monkeypatch):
    monkeypatch.setenv("IPYTHONDIR", str(tmp_path / "ipython"))
    with open_shell() as shell:
        yield shell


@pytest.fixture
def course(tmp_path, shell):
    return Course(tmp_path, shell)

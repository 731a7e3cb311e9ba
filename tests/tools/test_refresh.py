"""Refreshing a lesson, and nbval's check of what was saved."""

import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient.exceptions import CellExecutionError

from tests.lessons.cells import CURRENT_PATHS, read_code_cells
from tools.refresh import refresh_lesson

pytestmark = pytest.mark.slow

PYPROJECT = Path(__file__).parents[2] / "pyproject.toml"


def write_lesson(path, *sources):
    cells = [nbformat.v4.new_code_cell(source) for source in sources]
    nbformat.write(nbformat.v4.new_notebook(cells=cells), path)
    return path


@pytest.mark.parametrize(("gray_level", "is_kept"), [(105, True), (130, False)])
def test_refresh_replaces_image_only_beyond_tolerance(tmp_path, gray_level, is_kept):
    source = "from PIL import Image\nImage.new('L', (4, 4), {})"
    path = write_lesson(tmp_path / "01_a.ipynb", source.format(100))
    refresh_lesson(path)
    notebook = nbformat.read(path, 4)
    notebook.cells[0].source = source.format(gray_level)
    nbformat.write(notebook, path)
    refresh_lesson(path)
    old, new = (version.cells[0].outputs[0].data for version in (notebook, nbformat.read(path, 4)))
    assert (old["image/png"] == new["image/png"]) == is_kept


def test_refresh_is_idempotent(tmp_path):
    path = write_lesson(
        tmp_path / "01_a.ipynb",
        "import time\nfor word in 'σ²':\n    print(word, flush=True)\n    time.sleep(0.1)",
        "import lsq_helpers.figures\nlsq_helpers.figures.fit_by_eye([1, 2, 3], [2, 3, 7])",
    )
    assert refresh_lesson(path)
    first = path.read_bytes()
    assert not refresh_lesson(path)
    assert path.read_bytes() == first
    text, figure = (cell.outputs for cell in nbformat.read(path, 4).cells)
    assert [output.text for output in text] == ["σ\n²\n"]
    assert set(figure[0].data) == {"image/png", "text/plain"}


def test_saved_progress_ignores_the_authors_edits(tmp_path):
    source = "import lsq_helpers as lsq\nlsq.show_progress(2)"
    path = write_lesson(tmp_path / CURRENT_PATHS[2].name, source)
    lesson = nbformat.read(path, 4)
    lesson.cells.append(nbformat.v4.new_markdown_cell("### Exercise 2A: a new statement"))
    nbformat.write(lesson, path)
    refresh_lesson(path)
    assert not refresh_lesson(path)


def test_refresh_does_not_write_failing_lesson(tmp_path):
    path = write_lesson(tmp_path / "01_a.ipynb", "1 + 1", "1 / 0")
    before = path.read_bytes()
    with pytest.raises(CellExecutionError, match="ZeroDivisionError"):
        refresh_lesson(path)
    assert path.read_bytes() == before


def test_nbval_fails_on_changed_number_or_formula(tmp_path):
    (tmp_path / "notebooks").mkdir()
    path = write_lesson(
        tmp_path / "notebooks" / "01_a.ipynb",
        "from IPython.display import Math\n6 * 7",
        "print(4.992117)",
        "Math('x^2')",
    )
    refresh_lesson(path)
    lesson = nbformat.read(path, 4)
    lesson.cells[1].source = "print(4.992118)"
    lesson.cells[2].source = "Math('x^3')"
    nbformat.write(lesson, path)
    (tmp_path / "pyproject.toml").write_bytes(PYPROJECT.read_bytes())

    command = [sys.executable, "-m", "pytest"]
    report = subprocess.run(command, cwd=tmp_path, capture_output=True).stdout
    assert b"2 failed, 1 passed" in report
    assert b"mismatch 'stdout'" in report
    assert b"mismatch 'text/latex'" in report


def test_refresh_fails_on_error_in_exercise(tmp_path):
    setup_cell = read_code_cells(CURRENT_PATHS[2])[0]
    path = write_lesson(tmp_path / "02_a.ipynb", setup_cell.source, 'lsq.check("variance", 1 / 0)')
    with pytest.raises(CellExecutionError, match="ZeroDivisionError"):
        refresh_lesson(path)

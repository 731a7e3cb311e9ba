"""A failing answer in real JupyterLab, in a copy of a released lesson."""

import pytest

from tests.lessons.cells import RELEASED_PATHS, read_code_cells

pytestmark = [pytest.mark.browser, pytest.mark.slow]


def test_run_all_continues_after_an_open_bracket(lab):
    sources = [cell.source for cell in read_code_cells(RELEASED_PATHS[2])]
    index = next(i for i, source in enumerate(sources) if 'check("variance"' in source)
    notebook = lab.open_copy(RELEASED_PATHS[2])

    notebook.select_cell(index)
    notebook.run_command("notebook:run-cell")
    notebook.get_cell(index).get_by_text("Run All Above Selected Cell").wait_for()

    notebook.set_cell_source(index, sources[index].replace("...", "sum((x - 1"))
    notebook.run_all()
    assert "closing bracket" in notebook.get_cell(index).inner_text()
    assert notebook.get_cell(index).locator("summary").last.inner_text() == "Worked solution"
    assert "[ ]" not in notebook.get_cell(len(sources) - 1).locator(".jp-InputPrompt").inner_text()
    assert "Not answered yet" in notebook.get_cell(len(sources) - 1).inner_text()

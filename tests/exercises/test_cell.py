"""Advice on mistakes that act before lsq.check is called."""

import nbformat
import pytest
from nbclient import NotebookClient

pytestmark = pytest.mark.slow


def test_cell_errors_get_advice_in_a_kernel():
    cells = {
        "lsq.check('slope_and_intercept', (-2, 7 ^ 0))": "Correct",
        "lsq.check('slope_and_intercept', (-2, 3 ^ 2 - 2))": "A power is",
        "lsq.check('slope_and_intercept', (-2, 3))  # 3^2": "`a` right",
        "b = 2.5 ^ 2\nlsq.check('slope_and_intercept', (-2, b))": "A power is",
        "lsq.check('two_kinds_of_miss', (left, 'b'))": "quotation marks",
        "lsq.check('slope_and_intercept', (-2x, 7))": "needs its `*`",
        "2.5 ^ 2": None,
    }
    sources = ["import lsq_helpers as lsq", *cells]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, sources)))
    NotebookClient(notebook, allow_errors=True).execute()
    for cell, expected_fragment in zip(notebook.cells[1:], cells.values(), strict=True):
        messages = [output.data["text/markdown"] for output in cell.outputs if "data" in output]
        assert [expected_fragment in text for text in messages] == (
            [True] if expected_fragment else []
        ), cell.source

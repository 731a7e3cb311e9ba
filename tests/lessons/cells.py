"""Read the code cells of the current and the released lessons."""

import ast
import re
from pathlib import Path
from textwrap import dedent

import nbformat

from lsq_helpers.jupyter import working_copies
from lsq_helpers.lessons.registry import find_exercise

RELEASED_DIRECTORY = Path(__file__).parents[1] / "fixtures" / "released" / "lessons"
RELEASED_PATHS = sorted(RELEASED_DIRECTORY.glob("*.ipynb"))
CURRENT_PATHS = working_copies.list_lessons()


def read_code_cells(path):
    return [cell for cell in nbformat.read(path, as_version=4).cells if cell.cell_type == "code"]


def get_exercise(cell):
    """Return the declaration of the exercise in `cell`, or None for a lesson's own cell."""
    if "exercise" not in cell.metadata.get("tags", []):
        return None
    return find_exercise(re.search(r'lsq\.check\(\s*"(\w+)"', cell.source)[1])


def fill_solution(cell):
    """Return the source of an exercise's cell, with the solution in place of its placeholders."""
    exercise = get_exercise(cell)
    *statements, check_call = ast.parse(cell.source).body
    kept = [
        ast.unparse(statement)
        for statement in statements
        if not isinstance(statement, ast.FunctionDef) and "..." not in ast.unparse(statement)
    ]
    assert len(kept) < len(statements), f"{exercise.name}: no placeholder or starter in the cell"
    return "\n".join([*kept, dedent(exercise.solution).strip(), ast.unparse(check_call)])

"""Fills in, runs and grades one notebook of the version 1 assignment in stored/."""

from pathlib import Path

import nbformat

from lsq_helpers.classroom.authoring.handout import build_handout
from lsq_helpers.classroom.example import fill_handout
from lsq_helpers.classroom.grading.parsing import parse_submission
from lsq_helpers.classroom.grading.scoring import grade_problems
from lsq_helpers.classroom.schema import load_assignment

STORED_DIRECTORY = Path(__file__).parent / "stored" / "version-1"
ASSIGNMENT = load_assignment(STORED_DIRECTORY)
CORRECT_ANSWERS = {
    "average": "average = round(np.mean(data), 2)",
    "squares": "def squares(x):\n    return sum(v * v for v in x)",
    "derivative": "derivative = 2 * N * b - 2 * sp.Sum(y[n], (n, 1, N))",
    "pair": "pair = (goal - 2, 2)",
    "negative": 'negative = "No"',
    "why": "Squares are never negative.",
}
FULL_POINTS = {problem.name: problem.points for problem in ASSIGNMENT.problems}


def create_notebook(student_id="s001", **answers):
    handout = build_handout(ASSIGNMENT)
    return fill_handout(handout, ASSIGNMENT, student_id, CORRECT_ANSWERS | answers)


def find_cell(notebook, text):
    """Return the last cell containing `text`; the set-up cell mentions every name."""
    return [cell for cell in notebook.cells if text in cell.source][-1]


def insert_code_cells(notebook, part_name, sources, offset=0):
    index = notebook.cells.index(find_cell(notebook, f'record("{part_name}"')) + offset
    notebook.cells[index:index] = map(nbformat.v4.new_code_cell, sources)


def parse_notebook(notebook, assignment=ASSIGNMENT):
    return parse_submission(nbformat.v4.writes(notebook).encode(), "a.ipynb", assignment)


def grade_notebook(notebook, assignment=ASSIGNMENT):
    return grade_problems(assignment, parse_notebook(notebook, assignment))


def get_points(notebook, assignment=ASSIGNMENT):
    """Return each problem's points, or its status if it is held."""
    return {
        name: grade.status if grade.points is None else grade.points
        for name, grade in grade_notebook(notebook, assignment).items()
    }

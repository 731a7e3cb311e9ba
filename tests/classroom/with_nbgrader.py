"""Runs the real nbgrader on an exported set, for the tests and the benchmark."""

import copy
import os
import subprocess
import sys
import sysconfig
from collections.abc import Mapping
from pathlib import Path

import nbformat
from nbformat import NotebookNode

from lsq_helpers.classroom.assignment import Assignment
from lsq_helpers.classroom.authoring.handout import format_preamble


def run_nbgrader(course_directory: Path, *arguments: str) -> None:
    command = [sys.executable, "-m", "nbgrader", *arguments]
    # nbgrader runs alembic from PATH, which lacks it unless the environment is activated.
    search_path = os.pathsep.join([sysconfig.get_path("scripts"), *os.get_exec_path()])
    environment = os.environ | {"PATH": search_path}
    process = subprocess.run(
        command, cwd=course_directory, env=environment, capture_output=True, text=True, check=False
    )
    assert process.returncode == 0, process.stderr


def generate_release(course_directory: Path) -> NotebookNode:
    run_nbgrader(course_directory, "generate_assignment", "homework")
    released: NotebookNode = nbformat.read(course_directory / "release/homework/homework.ipynb", 4)
    return released


def submit_answers(
    course_directory: Path,
    released: NotebookNode,
    assignment: Assignment,
    student_id: str,
    answers: Mapping[str, str],
) -> None:
    notebook = copy.deepcopy(released)
    notebook.cells[1].source = f'STUDENT_ID = "{student_id}"'
    cells = {cell.metadata.get("nbgrader", {}).get("grade_id"): cell for cell in notebook.cells}
    for problem in assignment.problems:
        if problem.name in answers:
            cell = cells[f"{problem.name}-answer"]
            cell.source = f"{format_preamble(problem)}\n{answers[problem.name]}"
    directory = course_directory / "submitted" / student_id / "homework"
    directory.mkdir(parents=True)
    nbformat.write(notebook, directory / "homework.ipynb")


def run_autograde(course_directory: Path) -> None:
    run_nbgrader(course_directory, "autograde", "homework")

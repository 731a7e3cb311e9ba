"""An assignment as an nbgrader source notebook, whose hidden tests call this package.

Exported courses call `grade_answer` and `require_right`, so those names must not change.
"""

from pathlib import Path
from typing import Any

from nbformat import NotebookNode

from lsq_helpers.exercises.snippets import dedent_source

from .assignment import Assignment
from .authoring import handout
from .grading import scoring
from .grading.submission import Answer
from .homework import Homework, display_message
from .problems import Part, Written
from .schema import parse_assignment

INSTRUCTIONS = """\
Type your student ID in the next cell and run all cells: the numbers in the problems are your own.
In each answer cell, replace every `...` and delete the line `raise NotImplementedError()`. Round
only at the end; more digits than are asked for do no harm."""

HIDDEN_TEST_TEMPLATE = """\
### BEGIN HIDDEN TESTS
from lsq_helpers.classroom.nbgrader_source import grade_answer

grade_answer(homework, {name!r}, {course_directory!r})
### END HIDDEN TESTS"""


def get_key_path(identifier: str) -> str:
    """Return the path, in the course directory, of the solutions that the hidden tests read."""
    return f"lsq-keys/{identifier}.json"


def grade_answer(homework: Homework, name: str, course_directory: str) -> float:
    """Return the points for the answer just recorded, which nbgrader reads as partial credit."""
    assignment = _load_key(homework.assignment.identifier, Path(course_directory))
    if name not in homework.records:
        raise AssertionError(homework.form_errors[name])
    answers = []
    for problem in assignment.problems:
        record = homework.records.get(problem.name)
        if record:
            answer = Answer(
                outcomes=record.outcomes,
                recorded_outcomes=record.outcomes,
                component_outcomes=record.component_outcomes,
            )
            answers.append((problem, answer))
        if problem.name == name:
            break
    data = assignment.generate_data(homework.student_id)
    grade = scoring.grade_answer(*answers[-1], data, answers[:-1])
    if not grade.points:
        raise AssertionError(grade.message)
    if grade.message:
        display_message(grade.message)
    return float(grade.points)


def _load_key(identifier: str, course_directory: Path) -> Assignment:
    """nbgrader's feedback shows a hidden test's source, so the solutions are in a file."""
    key_path = get_key_path(identifier)
    for directory in [*Path.cwd().parents, course_directory]:
        if (directory / key_path).is_file():
            return parse_assignment((directory / key_path).read_text(encoding="utf-8"))
    raise FileNotFoundError(
        f"{key_path} was not found. Copy the lsq-keys directory that `lsq assign` wrote into the "
        "nbgrader course directory, and autograde again with --force."
    )


def require_right(homework: Homework, answer: object, private: str) -> None:
    """Run a hidden test of a version 1 export. `private` is an assignment with one problem."""
    (problem,) = parse_assignment(private).problems
    data = homework.assignment.generate_data(homework.student_id)
    verdict = scoring.judge_outcomes(problem, homework.observe_answer(problem, answer), data)
    if verdict.status != "right":
        raise AssertionError(verdict.message)


def build_source_notebook(assignment: Assignment, course_directory: Path) -> NotebookNode:
    def create_part_cells(part: Part) -> list[NotebookNode]:
        if isinstance(part, Written):
            metadata = _create_metadata(part.name, is_solution=True, points=part.points)
            model_answer = handout.create_markdown_cell(dedent_source(part.solution), metadata)
            return [handout.create_prompt_cell(part), model_answer]
        solution = f"### BEGIN SOLUTION\n{dedent_source(part.exercise.solution)}\n### END SOLUTION"
        hidden_test = HIDDEN_TEST_TEMPLATE.format(
            name=part.name,
            course_directory=str(course_directory.resolve()),
        )
        answer_metadata = _create_metadata(f"{part.name}-answer", is_solution=True)
        test_metadata = _create_metadata(part.name, is_solution=False, points=part.points)
        return [
            handout.create_code_cell(
                f"{handout.format_preamble(part)}\n{part.starter_source}\n\n{solution}",
                answer_metadata | handout.MAY_RAISE,
            ),
            handout.create_code_cell(
                f"{handout.format_record_call(part)}\n{hidden_test}",
                test_metadata | handout.MAY_RAISE,
            ),
        ]

    notebook = handout.build_notebook(assignment, create_part_cells, INSTRUCTIONS)
    # nbgrader restores a locked cell before it grades, so a student cannot replace the data.
    setup_cell = notebook.cells[handout.SETUP_CELL_INDEX]
    setup_cell.metadata.update(_create_metadata("set-up", is_solution=False))
    return notebook


def _create_metadata(
    grade_id: str, is_solution: bool, points: float | None = None
) -> dict[str, Any]:
    metadata = {
        "schema_version": 3,
        "grade_id": grade_id,
        "solution": is_solution,
        "locked": not is_solution,
        "task": False,
        "grade": points is not None,
    }
    if points is not None:
        metadata["points"] = points
    return {"nbgrader": metadata}

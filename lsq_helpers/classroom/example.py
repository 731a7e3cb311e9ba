"""A synthetic class to try the grader on. Its answers are the set's solutions and mistakes."""

import copy
import itertools
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import nbformat
from IPython.core.interactiveshell import InteractiveShell
from IPython.utils.capture import capture_output
from nbformat import NotebookNode
from traitlets.config import Config

from lsq_helpers.exercises.snippets import dedent_source, find_last_expression

from .assignment import Assignment
from .authoring.assign import create_assignment
from .authoring.handout import ID_CELL_INDEX, build_handout, format_answer_source
from .problems import Problem, Written
from .schema import RECORD_CALL_PATTERN, WRITTEN_PROMPT_PATTERN

CLASS_SIZE = 12


def write_attempt(problem: Problem, mistake_index: int | None = None) -> str:
    """Return code that solves `problem`, or that makes its declared mistake `mistake_index`."""
    solution = dedent_source(problem.exercise.solution)
    mistakes = list(problem.exercise.mistakes)
    if mistake_index is None or not mistakes:
        return solution
    mistake = dedent_source(mistakes[mistake_index % len(mistakes)])
    statements = f"{mistake}\n" if "\n" in mistake else ""
    targets = ", ".join(problem.exercise.part_names)
    return f"{solution}\n{statements}{targets} = {find_last_expression(mistake)}"


def fill_handout(
    handout: NotebookNode, assignment: Assignment, student_id: str, answers: Mapping[str, str]
) -> NotebookNode:
    """Return a copy of `handout` with `student_id`, and code or prose for each of `answers`."""
    notebook = copy.deepcopy(handout)
    problems = {problem.name: problem for problem in assignment.problems}
    notebook.cells[ID_CELL_INDEX].source = f'STUDENT_ID = "{student_id}"'
    for previous_cell, cell in itertools.pairwise(notebook.cells):
        prompt = WRITTEN_PROMPT_PATTERN.search(previous_cell.source)
        record_call = RECORD_CALL_PATTERN.search(cell.source)
        if prompt and prompt[1] in answers:
            cell.source = answers[prompt[1]]
        elif record_call and record_call[1] in answers:
            cell.source = format_answer_source(problems[record_call[1]], answers[record_call[1]])
    return notebook


@contextmanager
def open_shell() -> Iterator[Any]:
    """Yield an in-process IPython shell, which is much faster than a kernel for each notebook."""
    shell = InteractiveShell.instance(config=Config({"HistoryManager": {"enabled": False}}))
    try:
        yield shell
    finally:
        shell.cleanup()
        InteractiveShell.clear_instance()


def run_notebook(notebook: NotebookNode, shell: Any) -> NotebookNode:
    """Run the code cells of `notebook` in an empty namespace, and store their outputs in it."""
    shell.user_ns.clear()
    shell.init_user_ns()
    shell.history_manager.reset()
    code_cells = (cell for cell in notebook.cells if cell.cell_type == "code")
    for execution_count, cell in enumerate(code_cells, start=1):
        with capture_output() as captured:
            shell.run_cell(cell.source, store_history=True)
        cell.execution_count = execution_count
        cell.outputs = [
            nbformat.v4.new_output("display_data", output.data) for output in captured.outputs
        ]
    return notebook


def generate_answers(assignment: Assignment, student_number: int) -> dict[str, str]:
    """Return answers by part. Student 1 is always correct; others have mistakes and gaps."""
    answers = {}
    for index, part in enumerate(assignment.parts):
        quality = 6
        if student_number > 1:
            quality = (student_number**2 + 3 * index * student_number + index) % 7
        if isinstance(part, Written):
            paragraphs = dedent_source(part.solution).split("\n\n")
            answers[part.name] = "\n\n".join(paragraphs[: 1 + quality // 2]) if quality else ""
        elif quality < 3:
            answers[part.name] = write_attempt(part, mistake_index=quality // 2)
        elif quality > 3:
            answers[part.name] = write_attempt(part)
    return answers


def create_example_class(directory: Path) -> None:
    if directory.exists() and any(directory.iterdir()):
        raise ValueError(f"{directory} is not empty. Choose a new directory.")
    assignment, _ = create_assignment("1", directory / "assignment")
    handout = build_handout(assignment)
    submission_directory = directory / "submissions"
    submission_directory.mkdir()
    student_ids = [f"s{number:03}" for number in range(1, CLASS_SIZE + 1)]
    (directory / "roster.csv").write_text("\n".join(["ID", *student_ids, ""]), encoding="utf-8")

    # The last four students show the cases that need the instructor's attention.
    *_, edited_id, mistyped_id, truncated_id, missing_id = student_ids
    with open_shell() as shell:
        for student_number, student_id in enumerate(student_ids, start=1):
            if student_id == missing_id:
                continue
            typed_id = student_id.replace("0", "o", 1) if student_id == mistyped_id else student_id
            answers = generate_answers(assignment, student_number)
            notebook = run_notebook(fill_handout(handout, assignment, typed_id, answers), shell)
            if student_id == edited_id:
                cell = next(c for c in notebook.cells if RECORD_CALL_PATTERN.search(c.source))
                cell.source = cell.source.replace("\n\nhomework.", "\nmean += 0.01\n\nhomework.")
            text = nbformat.writes(notebook)
            if student_id == truncated_id:
                text = text[: len(text) // 2]
            path = submission_directory / f"{student_id}_handout.ipynb"
            path.write_text(text, encoding="utf-8")

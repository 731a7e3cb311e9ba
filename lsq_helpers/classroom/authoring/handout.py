"""Builds the handout, which students get, and the key, which they do not."""

import textwrap
from collections.abc import Callable
from typing import Any

from nbformat import NotebookNode, from_dict, v4

from lsq_helpers.classroom import schema
from lsq_helpers.classroom.assignment import Assignment
from lsq_helpers.classroom.problems import Data, Part, Problem, Text, Written, format_points
from lsq_helpers.exercises import Formula, Number
from lsq_helpers.exercises.faults import format_code_span
from lsq_helpers.exercises.placeholders import fill_placeholders
from lsq_helpers.exercises.snippets import dedent_source
from lsq_helpers.exercises.values import format_value, normalize_value
from lsq_helpers.jupyter.lesson_format import LESSON_METADATA

KEY_STUDENT_ID = "example"
ID_CELL_INDEX = 1
SETUP_CELL_INDEX = 2

# Cell metadata.
LOCKED = {"editable": False, "deletable": False}
UNDELETABLE = {"deletable": False}
MAY_RAISE = {"tags": ["raises-exception"]}

INSTRUCTIONS = """\
Type your student ID in the next cell and run all cells: the numbers in the problems are your own.
Replace each `...` with your answer, and keep the line `homework.record(…)` under it. You may add
cells for your working, above the answer. Round only at the end; more digits than are asked for do
no harm."""

KEY_INSTRUCTIONS = (
    "**The key: not for students.** Type any ID and run all cells to see its answers."
)

SETUP_TEMPLATE = """\
# Set-up. Run this cell; there is nothing in it to read or change.
try:
    import numpy as np
    import sympy as sp

    import lsq_helpers as lsq
    from lsq_helpers.classroom.homework import Homework
except ImportError as error:
    raise ImportError(
        f"{{error}}. Put this file in the folder with your lessons, start the course as usual "
        "(python start.py), and open the file in the JupyterLab that appears."
    ) from None

# Assignment {identifier}
homework = Homework(STUDENT_ID, {assignment})"""


def build_handout(assignment: Assignment) -> NotebookNode:
    def create_part_cells(part: Part) -> list[NotebookNode]:
        if isinstance(part, Written):
            return [create_prompt_cell(part), create_markdown_cell(schema.PLACEHOLDER, UNDELETABLE)]
        source = format_answer_source(part, part.starter_source)
        return [create_code_cell(source, UNDELETABLE | MAY_RAISE)]

    return build_notebook(assignment, create_part_cells, INSTRUCTIONS)


def build_key(assignment: Assignment) -> NotebookNode:
    def create_part_cells(part: Part) -> list[NotebookNode]:
        heading = f"**Solution** (`{part.name}`, {format_points(part.points)})."
        if isinstance(part, Written):
            rubric = "\n".join(
                f"- {description} ({format_points(points)})"
                for description, points in part.rubric.items()
            )
            text = f"{heading}\n\n{dedent_source(part.solution)}\n\n{rubric}"
            return [create_markdown_cell(text.strip(), {})]
        exercise = part.exercise
        scope = exercise.build_scope(assignment.generate_data(KEY_STUDENT_ID))
        scope = exercise.run_solution(scope)
        paragraphs = [f"{heading}\n\n{fill_placeholders(exercise.explanation, scope)}"]
        if isinstance(exercise, Number):
            value = format_code_span(format_value(normalize_value(scope["answer"])))
            paragraphs.append(f"For the ID `{KEY_STUDENT_ID}` this gives {value}.")
        messages = [*exercise.mistakes.values(), *getattr(exercise, "conditions", {}).values()]
        if messages:
            messages = [fill_placeholders(message, scope) for message in messages]
            paragraphs.append("A wrong answer may be told:")
            paragraphs.append("\n".join(f"- {' '.join(message.split())}" for message in messages))
        solution = dedent_source(exercise.solution)
        source = f"{format_preamble(part)}\n{solution}\n\n{part.answer_expression}"
        return [create_markdown_cell("\n\n".join(paragraphs), {}), create_code_cell(source, {})]

    notebook = build_notebook(assignment, create_part_cells, KEY_INSTRUCTIONS, KEY_STUDENT_ID)
    notebook.cells.pop()  # the key records nothing for homework.finish() to list
    return notebook


def build_notebook(
    assignment: Assignment,
    create_part_cells: Callable[[Part], list[NotebookNode]],
    instructions: str,
    student_id: str = "",
) -> NotebookNode:
    """Return the title, set-up, statements and data, with `create_part_cells` for each part."""
    setup_source = SETUP_TEMPLATE.format(
        identifier=assignment.identifier,
        assignment=_format_string_literal(
            schema.serialize_assignment(assignment.strip_solutions())
        ),
    )
    cells = [
        create_markdown_cell(f"# {assignment.title}\n\n{instructions}"),
        create_code_cell(
            f'STUDENT_ID = "{student_id}"  # between the quotation marks', UNDELETABLE
        ),
        create_code_cell(setup_source, LOCKED | {"jupyter": {"source_hidden": True}}),
    ]
    for item in assignment.items:
        if isinstance(item, Text):
            cells.append(create_markdown_cell(item.markdown))
            if item.attachments:
                cells[-1]["attachments"] = dict(item.attachments)
        elif isinstance(item, Data):
            names = ", ".join(item.variables)
            cells.append(create_code_cell(f'{names} = homework.data("{names}")'))
        else:
            definitions = _format_definitions(item) if isinstance(item, Problem) else ""
            if definitions:
                cells.append(create_code_cell(f"{schema.SYMBOLS_COMMENT}\n{definitions}"))
            cells += create_part_cells(item)
    cells.append(create_code_cell("\n".join(schema.FINISH_LINES)))
    for index, cell in enumerate(cells):
        cell["id"] = f"cell-{index}"
    notebook: NotebookNode = v4.new_notebook(cells=cells, metadata=from_dict(LESSON_METADATA))
    return notebook


def create_markdown_cell(source: str, metadata: dict[str, Any] = LOCKED) -> NotebookNode:
    cell: NotebookNode = v4.new_markdown_cell(source, metadata=from_dict(metadata))
    return cell


def create_code_cell(source: str, metadata: dict[str, Any] = LOCKED) -> NotebookNode:
    cell: NotebookNode = v4.new_code_cell(source, metadata=from_dict(metadata))
    return cell


def create_prompt_cell(part: Written) -> NotebookNode:
    points = format_points(part.points)
    return create_markdown_cell(
        f"<!-- written: {part.name} -->\n\n**Your answer** (`{part.name}`, {points}):"
    )


def format_answer_source(problem: Problem, body: str) -> str:
    return f"{format_preamble(problem)}\n{body}\n\n{format_record_call(problem)}"


def format_record_call(problem: Problem) -> str:
    return f'homework.record("{problem.name}", {problem.answer_expression})'


def format_preamble(problem: Problem) -> str:
    """Return the top of an answer cell: its points, its rounding and its definitions."""
    exercise = problem.exercise
    comment = f"# {problem.name}: {format_points(problem.points)}."
    if isinstance(exercise, Number):
        comment += f" Round to {exercise.rounding}." if exercise.rounding else " Do not round."
    return f"{comment}\n{_format_definitions(problem)}".strip()


def _format_definitions(problem: Problem) -> str:
    """Return the code that defines a formula's symbols and the exercise's `given` names."""
    exercise = problem.exercise
    lines = []
    if isinstance(exercise, Formula):
        entries = exercise.symbols.split()
        scalars = [entry for entry in entries if entry.isidentifier()]
        if "[]" in exercise.symbols and "n" not in scalars:
            scalars.append("n")
        if scalars:
            lines.append(f'{", ".join(scalars)} = sp.symbols("{" ".join(scalars)}")')
        for suffix, class_name in (("[]", "IndexedBase"), ("()", "Function")):
            names = [entry.removesuffix(suffix) for entry in entries if entry.endswith(suffix)]
            lines += [f'{name} = sp.{class_name}("{name}")' for name in names]
    return "\n".join([*lines, dedent_source(exercise.given)]).strip()


def _format_string_literal(text: str) -> str:
    """Return `text` as a parenthesized Python literal, wrapped to fit an editor."""
    lines = textwrap.wrap(text, 90, drop_whitespace=False)
    return "(\n" + "".join(f"    {line!r}\n" for line in lines) + ")"

"""Finds a problem's record in a notebook, and verifies it against the saved cells."""

import ast
import re
from dataclasses import replace

from lsq_helpers.classroom import schema
from lsq_helpers.classroom.assignment import Assignment
from lsq_helpers.classroom.cell_syntax import parse_cell
from lsq_helpers.classroom.dataflow import ReplayLimitError, find_divergence
from lsq_helpers.classroom.effects import MAX_CELL_LENGTH, find_written_names
from lsq_helpers.classroom.problems import Problem
from lsq_helpers.classroom.records import Record
from lsq_helpers.exercises.faults import Fault

from .notebook import SavedCell
from .statuses import Status
from .submission import Answer, Cell
from .version1_records import analyze_names, find_changed_cell

MAX_ANSWER_CELL_COUNT = 20  # copies of one answer cell
HANDOUT_CODE_PATTERN = re.compile(rf"STUDENT_ID|homework\.|{re.escape(schema.SYMBOLS_COMMENT)}")


def find_recorded_answer(
    problem: Problem, cells: list[SavedCell], assignment: Assignment, student_id: str
) -> Answer:
    code_cells = [cell for cell in cells if cell.is_code]
    indices = [
        index for index, cell in enumerate(code_cells) if problem.name in cell.recorded_names
    ]
    if not indices:
        converted_cells = [cell.content for cell in cells if problem.name in cell.recorded_names]
        if converted_cells:
            note = "The answer's cell was changed from Code to Markdown or Raw, so it cannot run."
            as_code = [replace(cell, cell_type="code") for cell in converted_cells]
            return Answer(as_code, review_reason=Status.NOT_CODE, note=note)
        return Answer(review_reason=Status.DELETED, note="No cell records this answer.")
    if len(indices) > MAX_ANSWER_CELL_COUNT:
        note = f"There are {len(indices)} copies of the cell."
        return Answer(review_reason=Status.DUPLICATED, note=note)
    answers = [
        _read_answer(problem, code_cells[: index + 1], assignment, student_id) for index in indices
    ]
    if len(answers) > 1:
        return _merge_duplicates(answers)
    (answer,) = answers
    has_blank = Fault("blank") in answer.outcomes
    misplaced_cells = _find_misplaced_cells(problem, code_cells, answer) if has_blank else []
    if misplaced_cells:
        note = "The answer's cell was left blank, but another cell may hold the answer."
        return Answer([*misplaced_cells, *answer.cells], review_reason=Status.MISPLACED, note=note)
    return answer


def _merge_duplicates(answers: list[Answer]) -> Answer:
    attempts = [answer for answer in answers if not answer.is_blank] or answers
    if (
        len(
            {
                repr((answer.review_reason, answer.outcomes, answer.component_outcomes))
                for answer in attempts
            }
        )
        > 1
    ):
        cells = [cell for answer in attempts for cell in answer.cells]
        note = "Copies of the cell give different answers."
        return Answer(cells, review_reason=Status.DUPLICATED, note=note)
    note = attempts[-1].note or "The cell was duplicated. The copies hold only this one answer."
    return replace(attempts[-1], note=note)


def _find_misplaced_cells(
    problem: Problem, code_cells: list[SavedCell], answer: Answer
) -> list[Cell]:
    """Return the student's own cells that assign one of the names left blank in `answer`."""
    blank_names = set(problem.exercise.part_names)
    for name, outcomes in zip(problem.exercise.part_names, answer.component_outcomes, strict=False):
        if Fault("blank") not in outcomes:
            blank_names.discard(name)
    return [
        cell.content
        for cell in code_cells
        if "homework." not in cell.source
        and not cell.source.startswith(schema.SYMBOLS_COMMENT)
        and analyze_names(cell.content.source).written & blank_names
    ]


def _read_answer(
    problem: Problem, code_cells: list[SavedCell], assignment: Assignment, student_id: str
) -> Answer:
    """Read the record of the last of `code_cells`. The others are the cells above it."""
    cell = code_cells[-1]
    answer = Answer([cell.content])
    if not cell.has_record_output:
        return _hold_answer(answer, Status.NOT_RUN, "The cell was saved without a recorded answer.")
    records = [record for record in cell.records if record.problem_name == problem.name]
    if not records:
        return _hold_answer(answer, Status.DAMAGED, "The record under the cell cannot be read.")
    record = records[-1]
    if len(record.outcomes) != problem.select_trials(record.handout_version).exercise.trial_count:
        return _hold_answer(answer, Status.DAMAGED, "The record has the wrong number of values.")

    answer = replace(
        answer,
        recorded_outcomes=record.outcomes,
        component_outcomes=record.component_outcomes,
        working_sources=_list_working_sources(record),
        handout_version=record.handout_version,
    )
    if (record.assignment_identifier, record.student_id) != (assignment.identifier, student_id):
        note = "The answer was recorded under another ID or assignment."
        return _hold_answer(answer, Status.STALE, note)
    verify_record = _verify_executions if record.history_hash else _verify_version_1_record
    answer = verify_record(answer, record, code_cells)
    if answer.review_reason:
        return answer
    has_values = not any(isinstance(outcome, Fault) for outcome in record.outcomes)
    if has_values and _assigns_placeholder(cell.source, problem):
        return _hold_answer(
            answer, Status.DAMAGED, "The answer is `...`, but its record has values."
        )
    return replace(answer, outcomes=record.outcomes)


def _list_working_sources(record: Record) -> tuple[str, ...]:
    return tuple(
        execution.source
        for execution in record.executions
        if not HANDOUT_CODE_PATTERN.search(execution.source)
    )


def _hold_answer(answer: Answer, review_reason: Status, note: str) -> Answer:
    return replace(answer, review_reason=review_reason, note=note)


def _verify_executions(answer: Answer, record: Record, code_cells: list[SavedCell]) -> Answer:
    """Hold `answer` unless running `code_cells` in order reproduces `record`."""
    sources = [cell.source for cell in code_cells]
    if schema.hash_sources(sources) == record.history_hash:  # Restart and Run All
        return answer
    try:
        if not record.executions:  # the kernel reached the same limit
            raise ReplayLimitError
        divergence = find_divergence(record.executions, sources)
    except ReplayLimitError:
        note = "The cells were run out of order, and there is too much code to compare."
        return _hold_answer(answer, Status.STALE, note)
    if divergence is None:
        return answer
    # Report the first difference. A data cell differs only as a result of another.
    changed_cells = [
        code_cells[index].content
        for index in divergence.saved_indices
        if "homework.data(" not in sources[index]
    ]
    executed_sources = [
        source for source in divergence.executed_sources if "homework.data(" not in source
    ]
    answer = replace(
        answer, changed_cells=changed_cells[:1], executed_source="".join(executed_sources[:1])
    )
    note = (
        "The code that produced this value differs from the saved cells above it: a cell was "
        "edited, added, deleted, skipped, or run out of order."
    )
    return _hold_answer(answer, Status.STALE, note)


def _verify_version_1_record(answer: Answer, record: Record, code_cells: list[SavedCell]) -> Answer:
    changed_cell = find_changed_cell(record, code_cells)
    if changed_cell is None:
        return answer
    note = "A cell that it relies on was changed after it was last run."
    if changed_cell is code_cells[-1]:
        note = "The cell was edited after it was last run."
    return _hold_answer(replace(answer, changed_cells=[changed_cell.content]), Status.STALE, note)


def _assigns_placeholder(source: str, problem: Problem) -> bool:
    """Return whether the last statement to assign one of the answer's names assigns `...`."""
    if "..." not in source or len(source) > MAX_CELL_LENGTH:
        return False
    placeholder_names: set[str] = set()
    try:
        for statement in parse_cell(source):
            match statement:
                case (
                    ast.Assign(targets=[ast.Name(id=name)], value=ast.Constant(value=value))
                    | ast.FunctionDef(name=name, body=[ast.Return(ast.Constant(value=value))])
                ) if value is ...:
                    placeholder_names.add(name)
                case _:
                    placeholder_names -= find_written_names(ast.unparse(statement))
    except RecursionError, MemoryError, ValueError:
        return False
    return bool(placeholder_names & set(problem.exercise.part_names))

"""Parses one submitted notebook into its student ID and its answers."""

import re
from dataclasses import replace

from lsq_helpers.classroom.assignment import Assignment, normalize_id
from lsq_helpers.classroom.problems import Part, Problem, Text, Written
from lsq_helpers.classroom.schema import IDENTIFIER_PATTERN

from .notebook import SavedCell, parse_cells, replace_inline_images
from .recorded_answers import find_recorded_answer
from .statuses import Status
from .submission import InvalidSubmissionError, Submission
from .written_answers import find_written_answer

STUDENT_ID_PATTERN = re.compile(
    r"""^STUDENT_ID *= *(?:"+(.*?)"|'+(.*?)'|(\d+)\s*(?:#|$))""", re.MULTILINE
)
EMPTY_ID_PATTERN = re.compile(r"""^STUDENT_ID *= *(["'])\1(?!["'])""", re.MULTILINE)
MAX_ID_LENGTH = 100


def parse_submission(content: bytes, file_name: str, assignment: Assignment) -> Submission:
    """Raise InvalidSubmissionError unless `content` is a handout of `assignment`."""
    cells = parse_cells(content, file_name)
    code = "\n".join(cell.source for cell in cells if cell.is_code)
    records = [record for cell in cells for record in cell.records]
    identifiers = IDENTIFIER_PATTERN.findall(code)
    identifiers = identifiers or [record.assignment_identifier for record in records]
    if assignment.identifier not in identifiers:
        detail = "the handout of a different assignment" if identifiers else "not a handout"
        raise InvalidSubmissionError(Status.ANOTHER_ASSIGNMENT, f"The notebook is {detail}.")

    student_ids = _find_typed_ids(code) or [record.student_id for record in records]
    student_id = normalize_id(student_ids[-1]) if student_ids else ""
    if len(student_id) > MAX_ID_LENGTH:
        raise InvalidSubmissionError(
            Status.DAMAGED, f"STUDENT_ID has more than {MAX_ID_LENGTH} characters."
        )

    answers = {}
    for part in assignment.parts:
        if isinstance(part, Written):
            answers[part.name] = find_written_answer(part, cells, assignment)
        else:
            answers[part.name] = find_recorded_answer(part, cells, assignment, student_id)
    if assignment.version > 1:
        for name in _find_changed_statements(cells, assignment):
            answers[name] = replace(answers[name], has_other_statement=True)
    return Submission(student_id, max((record.time for record in records), default=""), answers)


def _find_typed_ids(code: str) -> list[str]:
    # STUDENT_ID_PATTERN accepts doubled opening quotes, so it would misread an empty string.
    code = EMPTY_ID_PATTERN.sub("STUDENT_ID = ' '", code)
    return ["".join(groups) for groups in STUDENT_ID_PATTERN.findall(code)]


def _find_changed_statements(cells: list[SavedCell], assignment: Assignment) -> list[str]:
    """Return the names of the problems whose statement in `assignment` is not among `cells`."""
    saved_texts = {" ".join(cell.content.source.split()) for cell in cells if not cell.is_code}
    problem_names, is_changed = [], False
    for item in assignment.items:
        if isinstance(item, Text):
            statement = " ".join(replace_inline_images(item.markdown).split())
            is_changed |= statement not in saved_texts
        elif isinstance(item, Part):
            if is_changed and isinstance(item, Problem):
                problem_names.append(item.name)
            is_changed = False
    return problem_names

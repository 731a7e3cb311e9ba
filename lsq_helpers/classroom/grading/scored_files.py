"""Parses and scores the submitted files, one at a time, and keeps only what the reports show.

An automatic grade depends on its file alone, so the records are dropped before the next file is
read. Images go to disk, and the work and grades that students have in common are stored once.
"""

import hashlib
from collections.abc import Hashable, Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from lsq_helpers.exercises import Formula, Function
from lsq_helpers.exercises.faults import Fault, format_code_span
from lsq_helpers.exercises.values import format_value

from ..assignment import Assignment
from ..problems import Data, Part, Problem
from ..records import format_outcomes
from .answer_results import AnswerResult, Work, WorkCell
from .discovery import SubmittedFile
from .images import store_image
from .notices import Cause, Notice
from .parsing import parse_submission
from .scoring import grade_parts
from .submission import Answer, Cell, InvalidSubmissionError, Submission
from .work_hashes import hash_work


@dataclass(frozen=True, slots=True, eq=False)
class ScoredFile:
    name: str
    typed_id: str  # which selects the student's data
    last_run_time: str
    is_blank: bool
    character_count: int  # of the text and images of all answers
    answers: Mapping[str, AnswerResult]  # by part name, with the automatic grades
    data_descriptions: tuple[str, ...]  # Markdown, for each Data item

    @property
    def typed_label(self) -> str:
        return self.typed_id or f"(no ID) {self.name}"


class UnreadFile(NamedTuple):
    notice: Notice
    digest: str


@dataclass(frozen=True)
class Submissions:
    notebooks: tuple[ScoredFile, ...]
    unread_files: tuple[UnreadFile, ...]
    ignored_notices: tuple[Notice, ...]


def score_submissions(
    files: Iterable[SubmittedFile], assignment: Assignment, image_directory: Path
) -> Submissions:
    scorer = _FileScorer(assignment, image_directory)
    notebooks, unread_files, ignored_notices = [], [], []
    for file in files:
        notice = file.notice
        if notice is None:
            try:
                submission = parse_submission(file.content, file.name, assignment)
            except InvalidSubmissionError as error:
                notice = Notice(file.name, error.status, error.detail)
            else:
                notebooks.append(scorer.score_file(file.name, submission))
                continue
        if notice.cause == Cause.IGNORED:
            ignored_notices.append(notice)
        else:
            unread_files.append(UnreadFile(notice, hashlib.sha256(file.content).hexdigest()))
    return Submissions(tuple(notebooks), tuple(unread_files), tuple(ignored_notices))


class _FileScorer:
    def __init__(self, assignment: Assignment, image_directory: Path) -> None:
        self._assignment = assignment
        self._image_directory = image_directory
        self._interned_values: dict[Hashable, Any] = {}

    def score_file(self, name: str, submission: Submission) -> ScoredFile:
        assignment = self._assignment
        data = assignment.generate_data(submission.student_id)
        grades = grade_parts(assignment.parts, submission, data)
        answers = {}
        for part in assignment.parts:
            answer = submission.answers[part.name]
            answers[part.name] = AnswerResult(
                grade=self._intern_value(grades[part.name]),
                work=self._intern_value(self._extract_work(answer)),
                work_hash=self._intern_value(hash_work(answer)),
                recorded_value=self._intern_value(format_outcomes(answer.recorded_outcomes)),
                feedback_value=_format_feedback_value(part, answer),
            )
        data_items = [item for item in assignment.items if isinstance(item, Data)]
        return ScoredFile(
            name=name,
            typed_id=submission.student_id,
            last_run_time=submission.last_run_time,
            is_blank=submission.is_blank,
            character_count=_count_characters(submission),
            answers=answers,
            data_descriptions=tuple(item.format_values(data) for item in data_items),
        )

    def _intern_value[Value: Hashable](self, value: Value) -> Value:
        """Return the first value that was equal to `value`, as sys.intern does for a string."""
        first_value: Value = self._interned_values.setdefault(value, value)
        return first_value

    def _extract_work(self, answer: Answer) -> Work:
        return Work(
            cells=tuple(map(self._convert_cell, answer.cells)),
            working_sources=tuple(map(self._intern_value, answer.working_sources)),
            changed_cells=tuple(map(self._convert_cell, answer.changed_cells)),
            executed_source=answer.executed_source,
            review_reason=answer.review_reason,
            note=answer.note,
            handout_version=answer.handout_version,
        )

    def _convert_cell(self, cell: Cell) -> WorkCell:
        images = (store_image(*image, self._image_directory) for image in cell.images)
        return WorkCell(cell.cell_type == "code", cell.source, tuple(images))


def _count_characters(submission: Submission) -> int:
    cells = [cell for answer in submission.answers.values() for cell in answer.cells]
    image_length = sum(len(encoded) for cell in cells for _, encoded in cell.images)
    return sum(len(cell.source) for cell in cells) + image_length


def _format_feedback_value(part: Part, answer: Answer) -> str:
    """The outcomes of a function or a formula are values at trial inputs, so they are omitted."""
    if not isinstance(part, Problem) or isinstance(part.exercise, Function | Formula):
        return ""
    values = [value for value in answer.outcomes if not isinstance(value, Fault)]
    return ", ".join(format_code_span(format_value(value)) for value in values)

"""The values that describe one submitted notebook."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from lsq_helpers.classroom.schema import FORMAT_VERSION
from lsq_helpers.exercises.faults import Fault

from .statuses import Status


class InvalidSubmissionError(Exception):
    """A file that cannot be graded."""

    def __init__(self, status: Status, detail: str) -> None:
        super().__init__(status, detail)
        self.status = status
        self.detail = detail


@dataclass(frozen=True, slots=True)
class Cell:
    cell_type: str
    source: str  # with each inline image replaced by "attachment:"
    images: Sequence[tuple[str, str]] = ()  # media type and base64


@dataclass(frozen=True, slots=True)
class Answer:
    cells: Sequence[Cell] = ()
    outcomes: list[Any] = field(default_factory=list)  # empty if the answer is written or held
    review_reason: Status | None = None  # why the answer is held
    note: str = ""
    recorded_outcomes: list[Any] = field(default_factory=list)  # also set if the answer is held
    component_outcomes: list[list[Any]] = field(default_factory=list)  # see Record
    working_sources: tuple[str, ...] = ()  # of the student's own cells that the answer used
    changed_cells: Sequence[Cell] = ()  # as they were saved
    executed_source: str = ""  # of the changed or deleted cell, as it was executed
    handout_version: int = FORMAT_VERSION
    has_other_statement: bool = False  # the handout's question differs from the assignment's

    @property
    def is_blank(self) -> bool:
        return not self.cells or (Fault("blank") in self.outcomes and not self.component_outcomes)


@dataclass(frozen=True)
class Submission:
    student_id: str  # as typed in the notebook; it seeded the data
    last_run_time: str  # empty if no answer was recorded
    answers: dict[str, Answer]  # by part name

    @property
    def is_blank(self) -> bool:
        return all(answer.is_blank for answer in self.answers.values())

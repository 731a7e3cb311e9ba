"""What the reports show of one answer. Grading keeps nothing else for a whole class."""

from dataclasses import dataclass
from typing import NamedTuple

from ..schema import FORMAT_VERSION
from .images import Image
from .manual_grades import ManualGrade
from .scoring import Grade
from .statuses import Status


class WorkCell(NamedTuple):
    is_code: bool
    source: str
    images: tuple[Image, ...]


@dataclass(frozen=True, slots=True)
class Work:
    """The fields of an `Answer` that do not depend on the student's data."""

    cells: tuple[WorkCell, ...] = ()
    working_sources: tuple[str, ...] = ()
    changed_cells: tuple[WorkCell, ...] = ()
    executed_source: str = ""
    review_reason: Status | None = None
    note: str = ""
    handout_version: int = FORMAT_VERSION


@dataclass(frozen=True, slots=True)
class AnswerVersion:
    """One file's version of a held answer. The values are Markdown, for the instructor alone."""

    file_name: str
    work: Work
    recorded_value: str = ""
    expected_value: str = ""


@dataclass(frozen=True, slots=True)
class AnswerResult:
    grade: Grade
    work: Work
    work_hash: str
    recorded_value: str = ""  # Markdown, for the instructor if the answer is held
    feedback_value: str = ""  # Markdown, for the student; empty if there is no single value
    versions: tuple[AnswerVersion, ...] = ()  # empty unless the answer is held
    manual_grades: tuple[ManualGrade, ...] = ()  # the rows that were entered for this work

    @property
    def is_held(self) -> bool:
        return self.grade.points is None and self.grade.status != Status.NEEDS_MANUAL_GRADE

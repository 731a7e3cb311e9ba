"""The results of grading a class: everything that the reports show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from ..assignment import Assignment
from ..manifest import Settings, WorkHashes
from ..platforms.base import Platform
from .answer_results import AnswerResult
from .notices import Cause, Notice
from .statuses import Status
from .student_ids import get_page_name

POINTS_DECIMALS = 9  # removes the rounding error of a sum of fractions
DISPUTED_OWNER_CAUSES = {Cause.ANOTHER_ID, Cause.SHARED_NAME}  # the work may be a classmate's
GRADEBOOK_FILE_NAME = "gradebook.csv"
# The gradebook's columns before and after those of the parts.
LEADING_COLUMNS = ["student", "name"]
TRAILING_COLUMNS = ["total", "so far", "out of", "status", "file", "feedback"]
LATE_COLUMNS = ["late work", "late penalty"]  # last, and only if some work is late


@dataclass(frozen=True, slots=True)
class StudentResult:
    student_id: str
    name: str
    file_name: str  # empty if the student has no notebook
    identity_warnings: tuple[Cause, ...]
    answers: Mapping[str, AnswerResult]  # by part name, in the assignment's order
    data_descriptions: tuple[str, ...]  # Markdown, for each Data item
    section: str = ""
    upload_name: str = ""  # of the feedback in the platform's ZIP
    is_excused: bool = False
    is_late: bool = False
    late_penalty: float = 0  # in points

    @property
    def points_so_far(self) -> float | None:
        """The sum of the parts that have a grade, or None if none has."""
        grades = (answer.grade for answer in self.answers.values())
        points = [grade.points for grade in grades if grade.points is not None]
        return round(sum(points), POINTS_DECIMALS) if points else None

    @property
    def pending_statuses(self) -> list[Status]:
        """The distinct reasons why parts have no grade."""
        grades = (answer.grade for answer in self.answers.values())
        return list(dict.fromkeys(grade.status for grade in grades if grade.points is None))

    @property
    def total(self) -> float | None:
        points = self.points_so_far
        is_disputed = not DISPUTED_OWNER_CAUSES.isdisjoint(self.identity_warnings)
        if points is None or self.pending_statuses or is_disputed or self.is_excused:
            return None
        return max(0, points - self.late_penalty)

    @property
    def final_grade(self) -> float | None:
        """The total, once the owner of the work is certain too."""
        return None if self.identity_warnings else self.total

    @property
    def is_settled(self) -> bool:
        return self.is_excused or self.final_grade is not None

    @property
    def status_text(self) -> str:
        if self.is_excused:
            return "excused"
        return "; ".join([*self.identity_warnings, *self.pending_statuses]) or "complete"

    @property
    def feedback_path(self) -> str:
        if not self.file_name:
            return ""
        # While the owner of the work is in doubt, its page stays out of those to be sent.
        directory_name = "unconfirmed" if self.identity_warnings else "feedback"
        return f"{directory_name}/{get_page_name(self.student_id)}"


@dataclass(frozen=True)
class UploadPlan:
    platform: Platform
    grade_rows: Sequence[Sequence[str]] = ()  # with the header; empty if there is no column
    column_title: str = ""
    max_points: float = 0  # of the column; the totals are scaled to it


@dataclass(frozen=True)
class GradingResults:
    assignment: Assignment
    students: tuple[StudentResult, ...]
    notices: tuple[Notice, ...]
    hashes: WorkHashes
    settings: Settings
    upload_plan: UploadPlan | None = None

    @property
    def submitting_students(self) -> list[StudentResult]:
        return [student for student in self.students if student.file_name]

    def list_feedback_recipients(self) -> list[StudentResult]:
        """Return the students whose feedback is final and can go through the platform."""
        students = (student for student in self.students if student.upload_name)
        return [student for student in students if student.final_grade is not None]

    def list_pending_answers(self) -> list[tuple[str, str]]:
        """Return the student ID and part name of each submitted answer that has no grade."""
        students = [student for student in self.submitting_students if not student.is_excused]
        return [
            (student.student_id, part.name)
            for part in self.assignment.parts
            for student in students
            if student.answers[part.name].grade.points is None
        ]

"""The CSV reports: the gradebook, and the template for manual grades."""

from pathlib import Path

from ..grading.manual_grades import COLUMN_NAMES
from ..grading.results import (
    LATE_COLUMNS,
    LEADING_COLUMNS,
    TRAILING_COLUMNS,
    GradingResults,
    StudentResult,
)
from ..spreadsheets import write_rows


def write_gradebook(results: GradingResults, path: Path) -> None:
    part_names = [part.name for part in results.assignment.parts]
    max_points = results.assignment.points
    header = [*LEADING_COLUMNS, *part_names, *TRAILING_COLUMNS]
    if any(student.is_late for student in results.students):
        header += LATE_COLUMNS
    rows = [_build_row(student, max_points)[: len(header)] for student in results.students]
    write_rows(path, [header, *rows])


def write_manual_grades_template(results: GradingResults, path: Path) -> None:
    rows = [[*answer, "", "", ""] for answer in results.list_pending_answers()]
    write_rows(path, [COLUMN_NAMES, *rows])


def _build_row(student: StudentResult, max_points: float) -> list[str | float | None]:
    grades = [answer.grade for answer in student.answers.values()]
    return [
        student.student_id,
        student.name,
        *(grade.status if grade.points is None else grade.points for grade in grades),
        student.total,
        student.points_so_far,
        max_points,
        student.status_text,
        student.file_name,
        student.feedback_path,
        "late" if student.is_late else "",
        student.late_penalty or None,
    ]

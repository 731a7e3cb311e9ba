"""Decides what goes back to the learning platform."""

import re
from collections.abc import Sequence
from dataclasses import replace

from ..platforms.base import GradeColumn, Platform
from ..platforms.detection import detect_edited_export
from ..spreadsheets import Table
from .matching import MatchedClass
from .notices import Cause, Notice
from .results import GradingResults, StudentResult, UploadPlan
from .roster import Roster


def add_upload_plan(
    results: GradingResults, matched_class: MatchedClass, roster: Roster
) -> GradingResults:
    platform, column_name = matched_class.platform, results.settings.column_name
    edited_platform = None if roster.platform else detect_edited_export(roster.tables)
    if edited_platform:
        detail = (
            f"The roster resembles an export from {edited_platform.name}, but its columns or "
            f"sheets differ. Pass {edited_platform.export_instructions} as --roster, unedited."
        )
        return _add_plan_without_grades(results, platform or edited_platform, detail)
    if platform is None:
        return results
    if roster.platform is None:
        detail = f"Pass {platform.export_instructions} as --roster."
        return _add_plan_without_grades(results, platform, detail)

    (table,) = roster.tables
    columns = platform.list_grade_columns(table)
    title = column_name or results.assignment.title
    matches = columns if platform.has_single_grade_column else _match_columns(table, columns, title)
    if len(matches) != 1:
        candidates = matches or columns
        headers = ", ".join(repr(table.raw_header[column.column_index]) for column in candidates)
        detail = (
            f"The export has {len(matches)} columns of points for {title!r}. Export it again, "
            f"or name one with --column: {headers or 'there is none'}."
        )
        if column_name:
            raise ValueError(detail)
        return _add_plan_without_grades(results, platform, detail)

    (column,) = matches
    max_points = column.max_points or results.assignment.points
    scale = max_points / results.assignment.points
    rows, notices, excused_ids = [], [], set()
    for student, result in zip(matched_class.students, results.students, strict=True):
        if student.roster_row is None:
            continue
        cells = list(student.roster_row.cells)
        value = _format_grade(result, scale, platform)
        if platform.excused_value and cells[column.column_index] == platform.excused_value:
            excused_ids.add(student.student_id)
            continue
        if result.is_excused and not value:
            detail = f"{platform.name} cannot import an excusal. Enter it there."
            notices.append(Notice(student.student_id, Cause.NOT_UPLOADED, detail))
        # An empty cell would delete a grade that the platform has, so its row is left out.
        if value:
            cells[column.column_index] = value
            rows.append(cells)
    plan = UploadPlan(
        platform,
        grade_rows=platform.build_upload(table, column.column_index, rows),
        column_title=column.title,
        max_points=max_points,
    )
    results = _excuse_students(results, excused_ids)
    return replace(results, upload_plan=plan, notices=(*results.notices, *notices))


def _excuse_students(results: GradingResults, student_ids: set[str]) -> GradingResults:
    """Apply the excusals that the platform's export has."""
    students = (
        replace(student, is_excused=True) if student.student_id in student_ids else student
        for student in results.students
    )
    notices = (notice for notice in results.notices if notice.student_id not in student_ids)
    return replace(results, students=tuple(students), notices=tuple(notices))


def _add_plan_without_grades(
    results: GradingResults, platform: Platform, detail: str
) -> GradingResults:
    notice = Notice("upload/grades.csv", Cause.NOT_UPLOADED, detail)
    return replace(results, upload_plan=UploadPlan(platform), notices=(*results.notices, notice))


def _match_columns(table: Table, columns: Sequence[GradeColumn], title: str) -> list[GradeColumn]:
    """Match the whole header, or else the title without the punctuation that platforms alter."""
    by_header = [column for column in columns if table.raw_header[column.column_index] == title]
    return by_header or [
        column for column in columns if _list_words(column.title) == _list_words(title)
    ]


def _list_words(title: str) -> list[str]:
    return re.findall(r"\w+", title.casefold())


def _format_grade(result: StudentResult, scale: float, platform: Platform) -> str:
    if result.is_excused:
        return platform.excused_value
    if result.final_grade is None:
        return ""
    return f"{round(result.final_grade * scale, 2):g}"

"""The lines that `lsq grade` prints when it has finished."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from ..grading.manual_grades import MANUAL_GRADES_FILE_NAME
from ..grading.notices import CONSOLE_CAUSES
from ..grading.results import GradingResults, UploadPlan
from .upload import UPLOAD_DIRECTORY_NAME

MAX_LISTED_STUDENTS = 30  # for each status


def describe_results(results: GradingResults, output_directory: Path) -> Iterator[str]:
    yield f"Submissions marked: {len(results.submitting_students)}."
    causes = Counter(notice.cause for notice in results.notices if notice.needs_attention)
    if causes:
        counts = ", ".join(f"{count} {cause}" for cause, count in causes.items())
        yield f"Needing attention: {counts}."
    for notice in results.notices:
        if notice.cause in CONSOLE_CAUSES:
            yield f"{notice.subject}: {notice.cause}. {notice.detail}"
    yield from _describe_late_work(results)
    pending_count = len(results.list_pending_answers())
    if pending_count:
        yield (
            f"Answers to mark by hand: {pending_count}. Use the marking pages that the summary "
            f"links to, or {output_directory / MANUAL_GRADES_FILE_NAME}, and grade again."
        )
    if results.upload_plan:
        upload_directory = output_directory / UPLOAD_DIRECTORY_NAME
        yield from _describe_upload(results, results.upload_plan, upload_directory)
    yield f"Open {output_directory / 'summary.html'}"


def _describe_late_work(results: GradingResults) -> Iterator[str]:
    settings = results.settings
    late_count = sum(student.is_late for student in results.students)
    if late_count or settings.late_penalty_percent or settings.due_time:
        deadline = f", after {settings.due_time:%Y-%m-%d %H:%M}" if settings.due_time else ""
        yield f"Late: {late_count}{deadline}. Penalty: {settings.late_penalty_percent:g}%."


def _describe_upload(results: GradingResults, plan: UploadPlan, directory: Path) -> Iterator[str]:
    if plan.grade_rows:
        line = f"Grades for {plan.platform.name}: {len(plan.grade_rows) - 1}"
        if plan.max_points != results.assignment.points:
            line += f", scaled from {results.assignment.points:g} points to {plan.max_points:g}"
        yield f"{line}, under {plan.column_title!r} in {directory / 'grades.csv'}"
        yield from _describe_omitted_students(results)
    recipient_count = len(results.list_feedback_recipients())
    if recipient_count:
        path = directory / "feedback.zip"
        yield f"Feedback for {plan.platform.name}: {recipient_count} in {path}"


def _describe_omitted_students(results: GradingResults) -> Iterator[str]:
    ids_by_status = defaultdict(list)
    for student in results.students:
        if not student.is_settled:
            ids_by_status[student.status_text].append(student.student_id)
    for status, student_ids in ids_by_status.items():
        line = f"  No grade ({status}): {', '.join(student_ids[:MAX_LISTED_STUDENTS])}"
        unlisted_count = len(student_ids) - MAX_LISTED_STUDENTS
        yield f"{line}, and {unlisted_count} more in the summary" if unlisted_count > 0 else line

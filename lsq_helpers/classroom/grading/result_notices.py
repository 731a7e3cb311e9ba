"""The notices that depend on grades: held answers, unknown times, and what has been settled."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from ..manifest import Settings
from .matching import Student
from .notices import Cause, Notice
from .results import StudentResult
from .statuses import Status

UNREAD_NOTEBOOK_CAUSES = {Status.DAMAGED, Status.LATER_FORMAT, Cause.TOO_LARGE}
UNREAD_FILE_CAUSES = {*UNREAD_NOTEBOOK_CAUSES, Status.NOT_A_NOTEBOOK, Status.ANOTHER_ASSIGNMENT}


def list_answer_notices(student: Student, result: StudentResult) -> list[Notice]:
    """Return one notice for each group of parts that have the same cause and detail."""
    part_names: dict[tuple[Cause | Status, str], list[str]] = defaultdict(list)
    for part_name, answer_result in result.answers.items():
        grade, work = answer_result.grade, answer_result.work
        if grade.status == Status.MARKERS_DISAGREE:
            rows = [row for row in answer_result.manual_grades if row.points is not None]
            grades = "; ".join(f"{row.points:g} in {row.location}" for row in rows)
            part_names[grade.status, f"{grades}. Keep one."].append(part_name)
        elif student.file is None or grade.status == Status.MANUALLY_GRADED:
            continue
        elif answer_result.is_held:
            was_never_run = grade.status == Status.NOT_RUN and not student.file.last_run_time
            cause = Cause.NEVER_RUN if was_never_run else grade.status
            part_names[cause, grade.message].append(part_name)
        elif work.note and not work.review_reason:
            part_names[Status.DUPLICATED, work.note].append(part_name)
    subject = result.file_name or result.student_id
    return [
        Notice(subject, cause, f"{', '.join(names)}: {detail}", result.student_id)
        for (cause, detail), names in part_names.items()
    ]


def list_time_notices(students: Sequence[Student], settings: Settings) -> list[Notice]:
    """Report a late option that cannot be applied, because a time or the deadline is unknown."""
    submitting = [student for student in students if student.file and not student.adjustments]
    untimed_ids = [
        student.student_id
        for student in submitting
        if not (student.origin and student.origin.submission_time)
    ]
    if settings.due_time and untimed_ids:
        detail = (
            f"The file names of {len(untimed_ids)} of the students, including {untimed_ids[0]}, "
            "have no submission time. Their work is late only if the platform or a row says so."
        )
        return [Notice("--due", Cause.TIME_NOT_KNOWN, detail)]
    has_times = len(untimed_ids) < len(submitting)
    if settings.late_penalty_percent and has_times and not settings.due_time:
        detail = "This platform gives submission times, but not the deadline. Pass --due."
        return [Notice("--late-penalty", Cause.TIME_NOT_KNOWN, detail)]
    return []


def settle_notices(
    notices: Iterable[Notice], students: Sequence[Student], results: Sequence[StudentResult]
) -> list[Notice]:
    """Drop the notices about settled students. An unread file stays listed, as settled."""
    settled_students = {
        student.student_id: student
        for student, result in zip(students, results, strict=True)
        if result.is_settled
    }
    remaining = []
    for notice in notices:
        student = settled_students.get(notice.student_id)
        if student is None:
            remaining.append(notice)
        elif notice.cause in UNREAD_FILE_CAUSES and notice.subject != _get_file_name(student):
            remaining.append(notice._replace(is_settled=_is_file_settled(notice, student)))
    return remaining


def _get_file_name(student: Student) -> str:
    return student.file.name if student.file else ""


def _is_file_settled(notice: Notice, student: Student) -> bool:
    if student.file is None or student.is_file_chosen:
        return True
    # An unreadable notebook may be a later version of the one that was graded.
    return notice.cause not in UNREAD_NOTEBOOK_CAUSES and bool(student.manual_grades)

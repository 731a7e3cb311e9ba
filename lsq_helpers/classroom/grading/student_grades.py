"""Combines each student's automatic and manual grades."""

from dataclasses import replace

from ..assignment import Assignment
from ..manifest import Settings, WorkHashes
from ..problems import Part, Problem
from .answer_results import AnswerResult, AnswerVersion, Work
from .manual_grades import AdjustmentKind, ManualGrade, ManualGrades
from .matching import MatchedClass, Student, describe_unmatched_row
from .notices import Cause
from .result_notices import list_answer_notices, list_time_notices, settle_notices
from .results import GradingResults, StudentResult
from .scored_files import ScoredFile
from .scoring import Grade, describe_expected_value
from .statuses import Status
from .work_hashes import NO_WORK_HASH, GradeBinder, extend_work_hash, is_same_work

MISSING_ANSWER = AnswerResult(
    Grade(None, Status.MISSING), Work(review_reason=Status.MISSING), NO_WORK_HASH
)
REVIEW_NOTES = {
    Status.VERSIONS_DIFFER: "Several files have the same run time, and their answers differ.",
    Status.SEPARATE_FILE: "Nothing is written in the notebook. The answer may be in another file.",
    Status.MARKERS_DISAGREE: "The manual grades for this answer differ.",
    Status.CHANGED: (
        "The work differs from the work that was graded manually. The manual grade counts again "
        "once it, or its comment, has been edited."
    ),
}


def grade_students(
    matched_class: MatchedClass,
    assignment: Assignment,
    manual_grades: ManualGrades,
    previous_hashes: WorkHashes | None,
    settings: Settings,
) -> GradingResults:
    binder = GradeBinder(previous_hashes)
    students, unmatched_grades = _follow_graded_work(matched_class, binder)
    notices = [*matched_class.notices, *manual_grades.notices]
    for grade in unmatched_grades:
        binder.bind_grade(grade, [grade.student_id], NO_WORK_HASH)
        notices.append(describe_unmatched_row(grade))
    results = []
    for student in students:
        result = _grade_student(student, assignment, binder, settings)
        results.append(result)
        notices += list_answer_notices(student, result)
    notices += list_time_notices(students, settings)
    notices = settle_notices(notices, students, results)
    return GradingResults(assignment, tuple(results), tuple(notices), binder.hashes, settings)


def _follow_graded_work(
    matched_class: MatchedClass, binder: GradeBinder
) -> tuple[list[Student], list[ManualGrade]]:
    """Give a grade under a mistyped ID to the student who resubmitted that work with their own."""
    students, unmatched_grades = list(matched_class.students), []
    for grade in matched_class.unmatched_grades:
        graded_hashes = binder.find_graded_work(grade, [grade.student_id])
        indices = [
            index
            for graded_hash in graded_hashes
            if graded_hash.partition(":")[0]  # blank work identifies nobody
            for index, student in enumerate(students)
            if student.file
            and is_same_work(graded_hash, student.file.answers[grade.part_name].work_hash)
        ]
        if len(indices) == 1:
            student = students[indices[0]]
            grades = (*student.manual_grades, (grade.student_id, grade))
            students[indices[0]] = replace(student, manual_grades=grades)
        else:
            unmatched_grades.append(grade)
    return students, unmatched_grades


def _grade_student(
    student: Student, assignment: Assignment, binder: GradeBinder, settings: Settings
) -> StudentResult:
    answers = {
        part.name: _grade_part(student, assignment, part, binder) for part in assignment.parts
    }
    warnings = student.identity_warnings
    if all(answer.grade.status == Status.MANUALLY_GRADED for answer in answers.values()):
        warnings = tuple(warning for warning in warnings if warning != Cause.ANOTHER_ID)
    is_late = _is_late(student, settings)
    return StudentResult(
        student_id=student.student_id,
        name=student.roster_row.name if student.roster_row else "",
        file_name=student.file.name if student.file else "",
        identity_warnings=warnings,
        answers=answers,
        data_descriptions=student.file.data_descriptions if student.file else (),
        section=student.roster_row.section if student.roster_row else "",
        upload_name=student.origin.feedback_name if student.origin else "",
        is_excused=AdjustmentKind.EXCUSED in student.adjustments,
        is_late=is_late,
        late_penalty=assignment.points * settings.late_penalty_percent / 100 if is_late else 0,
    )


def _is_late(student: Student, settings: Settings) -> bool:
    if student.adjustments:
        return student.adjustments == {AdjustmentKind.LATE}
    origin, roster_row = student.origin, student.roster_row
    if origin and origin.submission_time and settings.due_time:
        return origin.submission_time > settings.due_time
    return bool(origin and origin.is_late) or bool(roster_row and roster_row.is_late)


def _grade_part(
    student: Student, assignment: Assignment, part: Part, binder: GradeBinder
) -> AnswerResult:
    result = student.file.answers[part.name] if student.file else MISSING_ANSWER
    grade, work, work_hash = result.grade, result.work, result.work_hash
    differing_files = [
        file
        for file in student.tied_files
        if file.answers[part.name].work_hash not in (work_hash, NO_WORK_HASH)
    ]
    hold_status = None
    if differing_files:
        hold_status = Status.VERSIONS_DIFFER
        related_hashes = [file.answers[part.name].work_hash for file in differing_files]
        work_hash = extend_work_hash(work_hash, related_hashes)
    elif student.separate_file_digests and not work.cells and not work.review_reason:
        hold_status = Status.SEPARATE_FILE
        work_hash = extend_work_hash(work_hash, student.separate_file_digests)

    binder.record_shown(student.student_id, part.name, work_hash)
    manual_grades, is_changed = _find_manual_grades(student, part, work_hash, binder)
    has_conflict = len({row.points for row in manual_grades} - {None}) > 1
    if is_changed or has_conflict:
        hold_status = Status.CHANGED if is_changed else Status.MARKERS_DISAGREE
    if hold_status:
        grade = Grade(None, hold_status, REVIEW_NOTES[hold_status])
    if manual_grades and not has_conflict:
        grade = _apply_manual_grades(grade, manual_grades, part)

    if hold_status or manual_grades:
        result = replace(
            result, grade=grade, work_hash=work_hash, manual_grades=tuple(manual_grades)
        )
    if not (result.is_held and student.file):
        return result
    files = [student.file, *differing_files]
    versions = tuple(_describe_version(file, assignment, part) for file in files)
    return replace(result, versions=versions)


def _find_manual_grades(
    student: Student, part: Part, work_hash: str, binder: GradeBinder
) -> tuple[list[ManualGrade], bool]:
    """Return the rows for this work, and whether the only points entered are for other work."""
    current_grades, has_outdated_points = [], False
    for label, grade in student.manual_grades:
        if grade.part_name != part.name:
            continue
        if binder.bind_grade(grade, [label, *student.identifiers], work_hash, student.former_ids):
            current_grades.append(grade)
        elif grade.points is not None:
            has_outdated_points = True
    has_current_points = any(grade.points is not None for grade in current_grades)
    return current_grades, has_outdated_points and not has_current_points


def _apply_manual_grades(grade: Grade, manual_grades: list[ManualGrade], part: Part) -> Grade:
    """`manual_grades` agree on the points, or have only a comment."""
    points = next((row.points for row in manual_grades if row.points is not None), None)
    comment = "\n\n".join(dict.fromkeys(row.comment for row in manual_grades)).strip()
    message = f"{grade.message}\n\n{comment}".strip()
    if points is None:
        return replace(grade, message=message)
    if points == part.points:
        return Grade(points, Status.MANUALLY_GRADED, comment)
    return Grade(points, Status.MANUALLY_GRADED, message, grade.mistake)


def _describe_version(file: ScoredFile, assignment: Assignment, part: Part) -> AnswerVersion:
    answer = file.answers[part.name]
    if not isinstance(part, Problem):
        return AnswerVersion(file.name, answer.work)
    problem = part.select_trials(answer.work.handout_version)
    expected_value = describe_expected_value(problem, assignment.generate_data(file.typed_id))
    return AnswerVersion(file.name, answer.work, answer.recorded_value, expected_value)

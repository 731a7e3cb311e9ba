"""Matches the files to the students, and selects the one that counts when a student has several."""

import re
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from datetime import datetime

from ..manifest import Manifest
from ..platforms.base import Origin, Platform
from .class_list import ClassList
from .manual_grades import Adjustment, AdjustmentKind, ManualGrade, ManualGrades
from .notices import Cause, Notice
from .origins import Origins, find_origins, ignore_metadata_files
from .ownership import Ownership, find_owners
from .roster import Roster, RosterRow
from .scored_files import ScoredFile, Submissions
from .separate_files import find_separate_files
from .statuses import Status
from .student_ids import IdIndex, get_page_name
from .work_hashes import have_same_cells

MAX_LISTED_STUDENTS = 5
MAX_SUGGESTION_COUNT = 50  # each one searches the roster


@dataclass(frozen=True, slots=True)
class Student:
    """One row of the gradebook."""

    student_id: str
    roster_row: RosterRow | None = None
    file: ScoredFile | None = None
    origin: Origin | None = None
    is_file_chosen: bool = False
    former_ids: tuple[str, ...] = ()  # under which earlier runs may have shown the file
    tied_files: tuple[ScoredFile, ...] = ()  # other versions that are not known to be older
    separate_file_digests: tuple[str, ...] = ()  # of unread files that may be this student's
    identity_warnings: tuple[Cause, ...] = ()
    # Each manual grade, with the ID that its row matched.
    manual_grades: tuple[tuple[str, ManualGrade], ...] = ()
    adjustments: frozenset[AdjustmentKind] = frozenset()

    @property
    def identifiers(self) -> tuple[str, ...]:
        return self.roster_row.identifiers if self.roster_row else (self.student_id,)


@dataclass(frozen=True)
class MatchedClass:
    students: tuple[Student, ...]
    unmatched_grades: tuple[ManualGrade, ...]
    notices: tuple[Notice, ...]
    platform: Platform | None


def match_students(
    submissions: Submissions, roster: Roster, manual_grades: ManualGrades
) -> MatchedClass:
    class_list = ClassList(roster, {file.typed_id for file in submissions.notebooks})
    origins = find_origins(submissions, class_list, roster.platform)
    submissions = ignore_metadata_files(submissions, origins.platform)
    owners, claim_notices = find_owners(
        submissions.notebooks, class_list, origins, manual_grades.claims
    )
    owners = _add_suggestions(owners, class_list)
    owners_by_id: dict[str, dict[ScoredFile, Ownership]] = defaultdict(dict)
    for file, owner in owners.items():
        owners_by_id[owner.student_id][file] = owner

    notices = [*_list_unread_notices(submissions, class_list, origins), *claim_notices]
    separate_files = find_separate_files(submissions, origins.origins)
    students = []
    for student_id in [*class_list.rows, *sorted(owners_by_id.keys() - class_list.rows.keys())]:
        student = Student(student_id, class_list.rows.get(student_id))
        if student_id in owners_by_id:
            student, file_notices = _select_file(student, owners_by_id[student_id], origins)
            unread_files = separate_files.get(student.file, []) if student.file else []
            digests = tuple(unread.digest for unread in unread_files)
            student = replace(student, separate_file_digests=digests)
            notices += file_notices
        else:
            detail = "On the roster, but with no notebook that could be read."
            notices.append(Notice(student_id, Status.MISSING, detail, student_id))
        students.append(student)

    students, unmatched_rows = _assign_manual_rows(manual_grades, students, class_list)
    unmatched_grades = tuple(row for row in unmatched_rows if isinstance(row, ManualGrade))
    notices += [
        describe_unmatched_row(row) for row in unmatched_rows if isinstance(row, Adjustment)
    ]
    notices += [*submissions.ignored_notices, *roster.notices]
    if origins.platform and not origins.is_verifiable:
        detail = (
            "The roster does not identify the submitters, so the typed IDs are trusted. "
            f"Pass {origins.platform.export_instructions} as --roster."
        )
        notices.append(Notice(origins.platform.name, Cause.SUBMITTERS_NOT_CHECKED, detail))
    return MatchedClass(tuple(students), unmatched_grades, tuple(notices), origins.platform)


def describe_unmatched_row(row: ManualGrade | Adjustment) -> Notice:
    return Notice(row.location, Cause.ROW_NOT_USED, f"There is no student {row.student_id}.")


def require_previous_students(
    matched_class: MatchedClass, submissions: Submissions, previous_manifest: Manifest
) -> None:
    """Refuse a run that would delete the grades of students whose files it was not given."""
    students = [student for student in matched_class.students if student.file]
    labels = [identifier for student in students for identifier in student.identifiers]
    labels += [file.typed_label for file in submissions.notebooks]
    page_names = set(map(get_page_name, labels))
    notebooks = {file.name: file for file in submissions.notebooks}
    unread_names = {unread.notice.subject for unread in submissions.unread_files}
    shown_hashes = {
        get_page_name(student_id): hashes
        for student_id, hashes in previous_manifest.hashes.shown.items()
    }

    def has_same_file(page_name: str, file_name: str) -> bool:
        if file_name not in notebooks:
            return file_name in unread_names
        # The name alone is not enough: another student's file may be handout.ipynb too.
        answers = notebooks[file_name].answers
        work_hashes = {part_name: answer.work_hash for part_name, answer in answers.items()}
        return have_same_cells(shown_hashes.get(page_name, {}), work_hashes)

    absent_ids = [
        page_name.removesuffix(".html")
        for page_name, file_name in previous_manifest.submission_names.items()
        if page_name not in page_names and not has_same_file(page_name, file_name)
    ]
    if absent_ids:
        raise ValueError(
            f"SUBMISSIONS lacks work that is already graded in --out (students: {len(absent_ids)}, "
            f"including {', '.join(absent_ids[:MAX_LISTED_STUDENTS])}). Nothing was changed. Put "
            "late files with the earlier ones and grade them all, or pass --drop-absent to delete "
            "those results."
        )


def _select_file(
    student: Student, owners: Mapping[ScoredFile, Ownership], origins: Origins
) -> tuple[Student, list[Notice]]:
    def rank_file(file: ScoredFile) -> tuple[object, ...]:
        owner, origin = owners[file], origins.origins.get(file.name)
        is_own_attempt = not file.is_blank and owner.warning != Cause.ANOTHER_ID
        # A file that the instructor added has no submission time, and follows those that do.
        submission_time = (origin and origin.submission_time) or datetime.max
        # A namesake needs a claim for each file, so that claim must not hide a later attempt.
        has_priority = owner.is_chosen or owner.warning == Cause.SHARED_NAME
        return has_priority, is_own_attempt, submission_time, file.last_run_time

    file = max(owners, key=lambda file: (rank_file(file), file.character_count, file.name))
    owner, origin = owners[file], origins.origins.get(file.name)
    warnings, notices = [], []
    if owner.warning:
        warnings.append(owner.warning)
        notices.append(Notice(file.name, owner.warning, owner.detail, student.student_id))

    other_files = [other for other in owners if other is not file]
    conflicting_files = [
        other for other in other_files if owners[other].is_chosen or not owner.is_chosen
    ]
    if any(
        not _have_same_submitter(origin, origins.origins.get(other.name))
        for other in conflicting_files
    ):
        warnings.append(Cause.REPEATED_ID)
        detail = f"For {student.student_id}, the file that counted is {file.name}, the latest."
        notices += [
            Notice(other.name, Cause.REPEATED_ID, detail, student.student_id)
            for other in conflicting_files
        ]
    tied_files = [other for other in conflicting_files if rank_file(other) == rank_file(file)]
    student = replace(
        student,
        file=file,
        origin=origin,
        is_file_chosen=owner.is_chosen,
        former_ids=tuple(sorted({file.typed_label, owner.unclaimed_id} - {""})),
        tied_files=tuple(other for other in tied_files if not other.is_blank),
        identity_warnings=tuple(warnings),
    )
    return student, notices


def _have_same_submitter(first: Origin | None, second: Origin | None) -> bool:
    return first is not None and second is not None and first.submitter == second.submitter


def _add_suggestions(
    owners: dict[ScoredFile, Ownership], class_list: ClassList
) -> dict[ScoredFile, Ownership]:
    """Name the likely owner of each unknown ID, preferring students who have no file."""
    missing_ids = class_list.rows.keys() - {owner.student_id for owner in owners.values()}
    unknown_files = [file for file, owner in owners.items() if owner.warning == Cause.UNKNOWN_ID]
    owners = dict(owners)
    for file in unknown_files[:MAX_SUGGESTION_COUNT]:
        owner = owners[file]
        suggestion = class_list.suggest_student(owner.student_id, sorted(missing_ids))
        suggestion = suggestion or class_list.suggest_student(owner.student_id, class_list.rows)
        if suggestion:
            owners[file] = owner._replace(detail=f"{owner.detail} Is it {suggestion}?")
    return owners


def _list_unread_notices(
    submissions: Submissions, class_list: ClassList, origins: Origins
) -> Iterable[Notice]:
    for unread in submissions.unread_files:
        name = unread.notice.subject
        named_ids = filter(None, map(class_list.find_student, re.findall(r"[^\W_]+", name)))
        student_id = origins.submitter_ids.get(name) or next(named_ids, "")
        yield unread.notice._replace(student_id=student_id)


def _assign_manual_rows(
    manual_grades: ManualGrades, students: list[Student], class_list: ClassList
) -> tuple[list[Student], list[ManualGrade | Adjustment]]:
    """Return the students with their grades and adjustments, and the rows that match nobody."""
    student_ids = IdIndex(student.student_id for student in students)

    def find_student(identifier: str) -> str | None:
        return student_ids.find_id(identifier) or class_list.find_student(identifier)

    # A row entered under a mistyped or blank ID follows the file to its owner.
    owner_ids = defaultdict(list)
    for student in students:
        for former_id in student.former_ids:
            if find_student(former_id) is None:
                owner_ids[former_id].append(student.student_id)
    aliases = IdIndex(label for label, owners in owner_ids.items() if len(owners) == 1)

    grades, adjustments = defaultdict(list), defaultdict(set)
    unmatched_rows = []
    rows: list[ManualGrade | Adjustment] = [*manual_grades.grades, *manual_grades.adjustments]
    for row in rows:
        label = find_student(row.student_id) or aliases.find_id(row.student_id)
        if label is None:
            unmatched_rows.append(row)
            continue
        student_id = owner_ids.get(label, [label])[0]
        if isinstance(row, ManualGrade):
            grades[student_id].append((label, row))
        else:
            adjustments[student_id].add(row.kind)
    students = [
        replace(
            student,
            manual_grades=tuple(grades[student.student_id]),
            adjustments=frozenset(adjustments[student.student_id]),
        )
        if student.student_id in grades or student.student_id in adjustments
        else student
        for student in students
    ]
    return students, unmatched_rows

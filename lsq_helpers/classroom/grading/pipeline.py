"""Grading, from the submitted files to `GradingResults`. No student code is run."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from ..assignment import Assignment
from ..manifest import MANIFEST_FILE_NAME, MANIFEST_REMEDY, Manifest, Settings
from .discovery import discover_files
from .manual_grades import read_manual_grades
from .matching import match_students, require_previous_students
from .results import GRADEBOOK_FILE_NAME, GradingResults
from .roster import Roster, read_roster
from .scored_files import score_submissions
from .student_grades import grade_students
from .upload_plan import add_upload_plan


@dataclass(frozen=True)
class GradingOptions:
    roster_path: Path | None = None
    drop_absent: bool = False  # allow a run that lacks files which the previous run graded
    # Fields of Settings. The others keep their values from the previous run.
    setting_changes: Mapping[str, Any] = field(default_factory=dict)
    report_progress: Callable[[str], None] = lambda message: None


def grade_submissions(
    assignment: Assignment,
    submissions_path: Path,
    output_directory: Path,
    image_directory: Path,
    previous_manifest: Manifest | None,
    options: GradingOptions,
) -> GradingResults:
    previous_settings = previous_manifest.settings if previous_manifest else Settings()
    settings = replace(previous_settings, **options.setting_changes)
    roster = (
        read_roster(options.roster_path, settings.encoding) if options.roster_path else Roster()
    )
    manual_grades = read_manual_grades(output_directory, assignment, settings.encoding)
    previous_hashes = previous_manifest.hashes if previous_manifest else None
    was_graded = (output_directory / GRADEBOOK_FILE_NAME).exists()
    if manual_grades.grades and was_graded and previous_manifest is None:
        raise ValueError(f"{output_directory / MANIFEST_FILE_NAME} is missing. {MANIFEST_REMEDY}")

    files = discover_files(submissions_path, excluded_directory=output_directory)
    submissions = score_submissions(_count_files(files, options), assignment, image_directory)
    students = match_students(submissions, roster, manual_grades)
    if previous_manifest and not options.drop_absent:
        require_previous_students(students, submissions, previous_manifest)
    results = grade_students(students, assignment, manual_grades, previous_hashes, settings)
    return add_upload_plan(results, students, roster)


def _count_files[File](files: Iterable[File], options: GradingOptions) -> Iterator[File]:
    for file_count, file in enumerate(files, start=1):
        yield file
        options.report_progress(f"Files graded: {file_count}")

"""`lsq grade`: run the grading pipeline, and replace the reports in one transaction."""

from dataclasses import replace
from pathlib import Path

from .grading.pipeline import GradingOptions, grade_submissions
from .grading.results import GradingResults
from .reports.output_directory import (
    IMAGE_DIRECTORY_NAME,
    commit_results,
    create_staging_directory,
    load_previous_manifest,
)
from .reports.output_lock import lock_output_directory
from .reports.writer import write_reports
from .schema import load_assignment


def grade_class(
    assignment_directory: Path,
    submissions_path: Path,
    output_directory: Path,
    options: GradingOptions | None = None,
) -> GradingResults:
    """Grade the files in `submissions_path`, and write the reports to `output_directory`."""
    assignment = load_assignment(assignment_directory)
    if submissions_path.resolve() == output_directory.resolve():
        raise ValueError(
            f"--out must differ from SUBMISSIONS; both resolve to {output_directory.resolve()}. "
            "Choose another --out."
        )
    if output_directory.is_file():
        raise ValueError(f"--out is {output_directory}, which is a file. Pass a directory.")
    with lock_output_directory(output_directory):
        previous_manifest = load_previous_manifest(output_directory, assignment.identifier)
        with create_staging_directory(output_directory) as staging_directory:
            results = grade_submissions(
                assignment,
                submissions_path,
                output_directory,
                image_directory=staging_directory / IMAGE_DIRECTORY_NAME,
                previous_manifest=previous_manifest,
                options=options or GradingOptions(),
            )
            write_reports(results, staging_directory)
            notices = commit_results(results, staging_directory, output_directory)
    return replace(results, notices=(*results.notices, *notices))

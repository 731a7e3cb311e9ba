"""Replaces the previous run's results as one transaction, and keeps files that a person edited.

Results are written to a staging directory. Its manifest is written last and is the commit point:
a staging directory without one is discarded, and one with it is moved into place.
"""

import hashlib
import itertools
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ..grading.manual_grades import MANUAL_GRADES_FILE_NAME, find_manual_grade_files
from ..grading.notices import Cause, Notice
from ..grading.results import GRADEBOOK_FILE_NAME, GradingResults
from ..grading.student_ids import get_page_name
from ..manifest import MANIFEST_FILE_NAME, Manifest
from ..schema import parse_manifest, serialize_manifest

UNKNOWN_OWNER_CAUSES = {
    Cause.BLANK_ID,
    Cause.UNKNOWN_ID,
    Cause.UNKNOWN_SUBMITTER,
    Cause.SHARED_NAME,
}
STAGING_PREFIX = ".grading-"
# Inside the staging directory.
BACKUP_DIRECTORY_NAME = ".previous"
IMAGE_DIRECTORY_NAME = ".images"
CONCURRENT_RUN_MESSAGE = (
    "Another run of lsq grade started with --out {} during this one, so this one wrote nothing. "
    "Grade again when it has finished."
)

Move = tuple[Path, Path]


def load_previous_manifest(output_directory: Path, assignment_identifier: str) -> Manifest | None:
    recover_interrupted_run(output_directory)
    manifest = read_manifest(output_directory)
    if manifest and manifest.assignment_identifier != assignment_identifier:
        raise ValueError(
            f"{output_directory} holds the grades of another assignment. Choose another --out."
        )
    return manifest


def read_manifest(directory: Path) -> Manifest | None:
    path = directory / MANIFEST_FILE_NAME
    return parse_manifest(path.read_bytes(), str(path)) if path.exists() else None


def recover_interrupted_run(output_directory: Path) -> None:
    """Complete or discard the results of a process that was killed."""
    for staging_directory in sorted(output_directory.glob(f"{STAGING_PREFIX}*")):
        if (staging_directory / MANIFEST_FILE_NAME).exists():
            moves, _ = _plan_moves(staging_directory, output_directory)
            for source, target in moves:
                _move_file(source, target)
        # On a file system without locks, its process may still be running. After an atomic rename,
        # it cannot commit a subset.
        renamed_directory = staging_directory.rename(_generate_staging_path(output_directory))
        _remove_staging_directory(renamed_directory)


def _generate_staging_path(output_directory: Path) -> Path:
    return output_directory / f"{STAGING_PREFIX}{uuid.uuid4().hex[:8]}"


@contextmanager
def create_staging_directory(output_directory: Path) -> Iterator[Path]:
    # Not tempfile: its directories are owner-only, and on Windows moved files keep that ACL.
    staging_directory = _generate_staging_path(output_directory)
    try:
        staging_directory.mkdir()
        yield staging_directory
    except FileNotFoundError:
        if output_directory.is_dir() and not staging_directory.exists():
            raise ValueError(CONCURRENT_RUN_MESSAGE.format(output_directory)) from None
        raise
    finally:
        # If a rollback failed too, the backup is still needed, and the next run recovers.
        if not (staging_directory / MANIFEST_FILE_NAME).exists():
            _remove_staging_directory(staging_directory)


def build_manifest(results: GradingResults, staging_directory: Path) -> Manifest:
    file_digests = {}
    for path in staging_directory.rglob("*"):
        name = path.relative_to(staging_directory).as_posix()
        if path.is_file() and not name.startswith((IMAGE_DIRECTORY_NAME, MANUAL_GRADES_FILE_NAME)):
            file_digests[name] = _compute_digest(path)
    submission_names = {
        get_page_name(student.student_id): student.file_name
        for student in results.submitting_students
        # Work without a known owner is usually resubmitted, and its first file deleted.
        if UNKNOWN_OWNER_CAUSES.isdisjoint(student.identity_warnings)
    }
    identifier = results.assignment.identifier
    return Manifest(identifier, file_digests, submission_names, results.hashes, results.settings)


def commit_results(
    results: GradingResults, staging_directory: Path, output_directory: Path
) -> list[Notice]:
    """Move the staged files into `output_directory`. On any exception, restore the old ones."""
    manifest = build_manifest(results, staging_directory)
    # The gradebook is written first, so it is absent if a later run removed the staging directory.
    if GRADEBOOK_FILE_NAME not in manifest.file_digests:
        raise ValueError(CONCURRENT_RUN_MESSAGE.format(output_directory))
    staged_manifest = staging_directory / MANIFEST_FILE_NAME
    partial_manifest = staged_manifest.with_suffix(".partial")
    started_moves: list[Move] = []
    try:
        partial_manifest.write_text(serialize_manifest(manifest), encoding="utf-8")
        partial_manifest.replace(staged_manifest)
        moves, notices = _plan_moves(staging_directory, output_directory)
        for move in moves:
            started_moves.append(move)
            _move_file(*move)
    except BaseException as error:
        is_committed = bool(started_moves) and not staged_manifest.exists()
        if not is_committed:
            for source, target in reversed(started_moves):
                if target.exists() and not source.exists():
                    _move_file(target, source)
            staged_manifest.unlink(missing_ok=True)
        if isinstance(error, PermissionError):
            raise ValueError(
                f"{error.filename} is in use or read-only. Close it and grade again."
            ) from None
        raise
    finally:
        directories = {path.parent for move in started_moves for path in move}
        for directory in sorted(directories - {staging_directory}, reverse=True):
            with suppress(OSError):  # it is not empty
                directory.rmdir()
    return notices


def _plan_moves(staging_directory: Path, output_directory: Path) -> tuple[list[Move], list[Notice]]:
    old_digests = _read_digests(output_directory)
    new_digests = _read_digests(staging_directory)
    root = output_directory.resolve()
    moves: list[Move] = []
    notices = []
    for name in sorted({*old_digests, *new_digests}):
        staged, target = staging_directory / name, output_directory / name
        if name in new_digests and not staged.exists():
            continue  # a killed process had moved it already
        if name not in new_digests and not target.resolve().is_relative_to(root):
            continue
        if target.is_file():
            backup = staging_directory / BACKUP_DIRECTORY_NAME / name
            if _compute_digest(target) not in (old_digests.get(name), new_digests.get(name)):
                backup = _find_unused_path(target, output_directory / "edited", moves)
                detail = (
                    f"Your version is kept as edited/{backup.name}. "
                    "Only grades in by-hand.csv count."
                )
                notices.append(Notice(name, Cause.EDITED_MANUALLY, detail))
            moves.append((target, backup))
        if name in new_digests:
            moves.append((staged, target))
    # The manual grades file is created once and then belongs to the instructor.
    template = staging_directory / MANUAL_GRADES_FILE_NAME
    if template.exists() and not find_manual_grade_files(output_directory):
        moves.append((template, output_directory / MANUAL_GRADES_FILE_NAME))
    moves.append((staging_directory / MANIFEST_FILE_NAME, output_directory / MANIFEST_FILE_NAME))
    return moves, notices


def _read_digests(directory: Path) -> dict[str, str]:
    manifest = read_manifest(directory)
    return manifest.file_digests if manifest else {}


def _move_file(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    source.replace(target)


def _remove_staging_directory(staging_directory: Path) -> None:
    try:
        shutil.rmtree(staging_directory, ignore_errors=True)
    except KeyboardInterrupt:
        shutil.rmtree(staging_directory, ignore_errors=True)
        raise


def _compute_digest(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()[:16]


def _find_unused_path(path: Path, directory: Path, planned_moves: list[Move]) -> Path:
    reserved = {target for _, target in planned_moves}
    candidates = (directory / f"{path.stem}-{index}{path.suffix}" for index in itertools.count(1))
    return next(path for path in candidates if not path.exists() and path not in reserved)

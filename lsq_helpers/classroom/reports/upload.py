"""The files that the learning platform imports."""

import csv
import io
import zipfile
from pathlib import Path

from ..grading.results import GradingResults, StudentResult, UploadPlan
from .feedback_notebook import build_feedback_notebook

UPLOAD_DIRECTORY_NAME = "upload"


def write_upload(results: GradingResults, output_directory: Path) -> None:
    """Write grades.csv and feedback.zip. The feedback pages must have been written."""
    plan = results.upload_plan
    if plan is None:
        return
    upload_directory = output_directory / UPLOAD_DIRECTORY_NAME
    upload_directory.mkdir(exist_ok=True)
    if plan.grade_rows:
        _write_grades(plan, upload_directory / "grades.csv")
    students = results.list_feedback_recipients()
    if students:
        with zipfile.ZipFile(upload_directory / "feedback.zip", "w") as archive:
            for student in students:
                content = _build_feedback(results, student, output_directory)
                _add_member(archive, student.upload_name, content)


def _write_grades(plan: UploadPlan, path: Path) -> None:
    # No byte-order mark: it would become part of the first header, which Canvas compares exactly.
    with path.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.writer(stream, quoting=plan.platform.quoting)
        writer.writerows(map(_escape_formula, cells) for cells in plan.grade_rows)


def _escape_formula(cell: str) -> str:
    """Students choose their display names, and instructors open this file in Excel."""
    return f"'{cell}" if len(cell) > 1 and cell.startswith(("=", "+", "-", "@")) else cell


def _build_feedback(
    results: GradingResults, student: StudentResult, output_directory: Path
) -> bytes:
    if student.upload_name.endswith(".ipynb"):
        return build_feedback_notebook(results.assignment, student)
    page = (output_directory / student.feedback_path).read_bytes()
    if not student.upload_name.endswith(".zip"):
        return page
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w") as archive:
        _add_member(archive, "feedback.html", page)
    return stream.getvalue()


def _add_member(archive: zipfile.ZipFile, name: str, content: bytes) -> None:
    member = zipfile.ZipInfo(name)  # with a fixed time, so equal results give equal files
    member.external_attr = 0o644 << 16
    archive.writestr(member, content, zipfile.ZIP_DEFLATED, compresslevel=1)

"""The marking pages: one for each written part, and one for held answers and unknown IDs."""

import base64
import hashlib
import shutil
from collections import defaultdict
from functools import partial
from pathlib import Path
from typing import Any

from markupsafe import Markup

from lsq_helpers.exercises.snippets import dedent_source

from ..grading.images import Image
from ..grading.results import GradingResults, StudentResult
from ..problems import Text, Written
from ..schema import hash_source
from .rendering import write_page

WRITTEN_DIRECTORY_NAME = "written"
IMAGE_DIRECTORY = Path(WRITTEN_DIRECTORY_NAME, "pictures")
SCRIPT_PATH = Path(__file__).with_name("templates") / "marking.js"


def write_review_pages(results: GradingResults, output_directory: Path) -> None:
    assignment = results.assignment
    context = _create_marking_context(results)
    statement = Text("")
    for item in assignment.items:
        if isinstance(item, Text):
            statement = item
        elif isinstance(item, Written):
            write_page(
                output_directory / WRITTEN_DIRECTORY_NAME / f"{item.name}.html",
                "written.html",
                title=assignment.title,
                page_name=item.name,
                statement=statement,
                part=item,
                model_answer=dedent_source(item.solution),
                locate_image=partial(copy_image, output_directory, "../"),
                **context,
            )
    if has_held_answers(results):
        details_by_file = defaultdict(list)
        for notice in results.notices:
            details_by_file[notice.subject, notice.cause].append(notice.detail)
        write_page(
            output_directory / "held.html",
            "held.html",
            title=f"{assignment.title}: held answers",
            page_name="held",
            missing_students=[student for student in results.students if not student.file_name],
            details_by_file=details_by_file,
            locate_image=partial(copy_image, output_directory, ""),
            **context,
        )


def _create_marking_context(results: GradingResults) -> dict[str, Any]:
    students = _list_students(results)
    script = SCRIPT_PATH.read_text(encoding="utf-8")
    return {
        "assignment": results.assignment,
        "students": students,
        "section_names": sorted({student.section for student in students} - {""}),
        "script": Markup(script),
        "script_hash": base64.b64encode(hashlib.sha256(script.encode()).digest()).decode(),
        "pseudonyms": {
            student.student_id: hash_source(results.assignment.identifier + student.student_id)[:6]
            for student in students
        },
    }


def has_held_answers(results: GradingResults) -> bool:
    """Return whether any answer is held, or the owner of any file is in doubt."""
    return any(
        student.identity_warnings or any(answer.is_held for answer in student.answers.values())
        for student in _list_students(results)
    )


def _list_students(results: GradingResults) -> list[StudentResult]:
    return [student for student in results.submitting_students if not student.is_excused]


def copy_image(output_directory: Path, url_prefix: str, image: Image) -> str:
    """Return the URL of a copy. A class's photographs, embedded, would make the page too large."""
    if image.path is None:
        return ""
    (output_directory / IMAGE_DIRECTORY).mkdir(parents=True, exist_ok=True)
    shutil.copyfile(image.path, output_directory / IMAGE_DIRECTORY / image.path.name)
    return url_prefix + (IMAGE_DIRECTORY / image.path.name).as_posix()

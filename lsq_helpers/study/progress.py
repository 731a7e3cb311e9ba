"""Derive a student's progress from the saved working copies. Nothing else is stored."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

from lsq_helpers.jupyter.save_hook import Json
from lsq_helpers.jupyter.student_work import (
    get_exercise_name,
    has_student_work,
    is_exercise,
    is_unedited,
    read_notebook,
    was_saved_by_jupyter,
)
from lsq_helpers.jupyter.working_copies import list_copies, list_lessons

EXERCISE_HEADING = re.compile(r"^#+ Exercise (\d+[A-Z]): (.*)", re.MULTILINE)


class Status(IntEnum):
    UNTOUCHED = 0
    TRIED = 1
    PASSED = 2


@dataclass(frozen=True)
class ExerciseProgress:
    label: str  # such as "4A"
    title: str
    status: Status
    cell_id: str  # of its statement, or "" to link to the top of the lesson


@dataclass(frozen=True)
class LessonProgress:
    number: int
    title: str
    file_name: str
    exercises: list[ExerciseProgress]
    last_saved: float  # the modification time of the student's work, or 0 if there is none


def read_progress(
    directory: Path, unsaved_statuses: Mapping[str, Status], number: int | None = None
) -> list[LessonProgress]:
    """Return the progress in lesson `number`, or in every lesson.

    `unsaved_statuses` maps exercise names to this kernel's verdicts, which are newer than any file.
    """
    paths = [path for path in list_lessons() if number in (None, int(path.name[:2]))]
    return [read_lesson_progress(path, directory, unsaved_statuses) for path in paths]


def read_lesson_progress(
    lesson_path: Path, directory: Path, unsaved_statuses: Mapping[str, Status]
) -> LessonProgress:
    lesson = read_notebook(lesson_path)
    if lesson is None:
        raise ValueError(f"{lesson_path} is not a notebook. Install the course again.")
    file_name, last_saved, linked_copy = lesson_path.name, 0.0, None
    statuses: dict[str, Status] = {}
    for path in list_copies(lesson_path.name, directory):
        notebook = read_notebook(path)
        if notebook is None:
            continue
        linked_copy = linked_copy or notebook
        was_used = was_saved_by_jupyter(notebook) or has_student_work(notebook)
        if was_used and path.stat().st_mtime > last_saved:
            file_name, last_saved, linked_copy = path.name, path.stat().st_mtime, notebook
        for cell in notebook["cells"]:
            name = get_exercise_name(cell)
            statuses[name] = max(statuses.get(name, Status.UNTOUCHED), get_saved_status(cell))
    statuses |= unsaved_statuses

    # A lesson that is not started is linked at its top. That also keeps cell IDs, which change
    # with every edit of the prose, out of the outputs that are committed with the lessons.
    headings = list_exercises(lesson)
    is_started = last_saved > 0 or not headings.keys().isdisjoint(unsaved_statuses)
    statement_ids = {
        heading[1]: cell["id"]
        for cell in (linked_copy["cells"] if linked_copy and is_started else [])
        for heading in EXERCISE_HEADING.finditer(cell["source"])
    }
    exercises = [
        ExerciseProgress(
            label, title, statuses.get(name, Status.UNTOUCHED), statement_ids.get(label, "")
        )
        for name, (label, title) in headings.items()
    ]
    lesson_title = lesson["cells"][0]["source"].splitlines()[0].removeprefix("# ")
    return LessonProgress(int(lesson_path.name[:2]), lesson_title, file_name, exercises, last_saved)


def list_exercises(lesson: Json) -> dict[str, tuple[str, str]]:
    """Map the name of each exercise in `lesson` to the label and title in its heading."""
    exercises = {}
    heading = ("", "")
    for cell in lesson["cells"]:
        if is_exercise(cell):
            exercises[get_exercise_name(cell)] = heading
        elif cell["cell_type"] == "markdown":
            heading = (EXERCISE_HEADING.findall(cell["source"]) or [heading])[-1]
    return exercises


def get_saved_status(cell: Json) -> Status:
    """Return the status that the saved output of an exercise's cell shows."""
    bundles = [output.get("data", {}) for output in cell.get("outputs", [])]
    if any("".join(bundle.get("text/plain", "")).startswith("✓ Correct") for bundle in bundles):
        return Status.PASSED
    return Status.UNTOUCHED if is_unedited(cell) else Status.TRIED


def find_next_step(
    lessons: list[LessonProgress],
) -> tuple[LessonProgress, ExerciseProgress | None] | None:
    """Return the lesson and exercise to go on with, or None if every exercise is passed.

    That is the first untouched exercise after the last attempt, in course order from the lesson
    saved last. Skipped and failed exercises come after all of those.
    """
    # Lesson 0 is saved whenever a student looks at the progress there, so it marks no position.
    start = max(lessons, key=lambda lesson: lesson.last_saved if lesson.number else 0)
    for lesson in lessons[lessons.index(start) :]:
        attempts = [index for index, item in enumerate(lesson.exercises) if item.status]
        if not attempts:
            return lesson, None
        last_attempt = lesson.exercises[attempts[-1]]
        if last_attempt.status is Status.TRIED:
            return lesson, last_attempt
        if attempts[-1] + 1 < len(lesson.exercises):
            return lesson, lesson.exercises[attempts[-1] + 1]
    for lesson in lessons:
        for exercise in lesson.exercises:
            if exercise.status is not Status.PASSED:
                return lesson, exercise
    return None

"""Draw a student's progress as a table of links."""

import sys
from collections import Counter
from dataclasses import dataclass
from html import escape
from pathlib import Path
from urllib.parse import quote

from lsq_helpers.jupyter.working_copies import DEFAULT_DIRECTORY, list_lessons

from .practice_log import count_solved_templates
from .progress import ExerciseProgress, LessonProgress, Status, find_next_step, read_progress

# Inline styles, as JupyterLab removes a style sheet from an untrusted notebook. The symbol
# carries the status, so that colour is never the only sign of it.
SYMBOLS = {Status.PASSED: "✓", Status.TRIED: "✗", Status.UNTOUCHED: "○"}
COLOURS = {
    Status.PASSED: "background-color: #005a9c; color: #ffffff",
    Status.TRIED: "background-color: #ffd27f; color: #000000",
    Status.UNTOUCHED: "border: 1px solid #888888",
}
CHIP_STYLE = "display: inline-block; margin: 2px; padding: 3px 7px; border-radius: 4px"
CELL_STYLE = "text-align: left; font-size: 14px"


@dataclass(frozen=True, repr=False)
class Progress:
    """The result of `show_progress`, which a notebook draws."""

    lessons: list[LessonProgress]
    practice_counts: dict[int, int]

    @property
    def summary(self) -> str:
        counts = Counter(item.status for lesson in self.lessons for item in lesson.exercises)
        parts = (f"{SYMBOLS[status]} {counts[status]} {status.name.lower()}" for status in SYMBOLS)
        return f"Exercises: {', '.join(parts)}."

    def __repr__(self) -> str:
        return self.summary

    def _repr_html_(self) -> str:
        headers = "".join(
            f'<th scope="col" style="{CELL_STYLE}">{name}</th>'
            for name in ("Lesson", "Exercises", "Practice")
        )
        rows = "".join(self._format_row(lesson) for lesson in self.lessons)
        return (
            f"<p>{self.summary} {self._format_next_step()}</p>"
            f'<table style="margin-left: 0"><thead><tr>{headers}</tr></thead>'
            f"<tbody>{rows}</tbody></table>"
            "<p><em>As it stood when this cell last ran. Run it again to update it.</em></p>"
        )

    def _format_row(self, lesson: LessonProgress) -> str:
        solved_count = self.practice_counts.get(lesson.number, 0)
        cells = [
            f'<a href="{format_url(lesson)}">{escape(lesson.title)}</a>',
            "".join(format_chip(lesson, exercise) for exercise in lesson.exercises),
            f"{solved_count} solved" if solved_count else "–",
        ]
        return "<tr>" + "".join(f'<td style="{CELL_STYLE}">{cell}</td>' for cell in cells) + "</tr>"

    def _format_next_step(self) -> str:
        next_step = find_next_step(self.lessons)
        if next_step is None:
            return "<strong>Every exercise is passed.</strong>"
        lesson, exercise = next_step
        if exercise is None and len(self.lessons) == 1:
            exercise = lesson.exercises[0]
        text = f"Exercise {exercise.label}: {exercise.title}" if exercise else lesson.title
        link = f'<a href="{format_url(lesson, exercise)}">{escape(text)}</a>'
        return f"<strong>Go on with {link}</strong>"


def format_url(lesson: LessonProgress, exercise: ExerciseProgress | None = None) -> str:
    fragment = f"#cell-id={quote(exercise.cell_id)}" if exercise and exercise.cell_id else ""
    return quote(lesson.file_name) + fragment


def format_chip(lesson: LessonProgress, exercise: ExerciseProgress) -> str:
    description = escape(f"{exercise.title}: {exercise.status.name.lower()}")
    return (
        f'<a href="{format_url(lesson, exercise)}" title="{description}" '
        f'style="{CHIP_STYLE}; {COLOURS[exercise.status]}">'
        f"{SYMBOLS[exercise.status]}&nbsp;{exercise.label}</a>"
    )


def show_progress(lesson: int | None = None, directory: str | Path | None = None) -> Progress:
    """Draw each exercise as passed, tried or untouched, with a link to where to go on.

    The statuses come from the saved lessons, and from the checks that this kernel has run.
    Nothing is sent anywhere.

    Parameters
    ----------
    lesson : int, optional
        The number of one lesson. By default, every lesson.
    directory : str or Path, optional
        The directory of the working copies. By default, the current directory if it has any,
        and otherwise the directory that `lsq start` uses.

    Examples
    --------
    >>> show_progress(0, directory="no-such-directory")
    Exercises: ✓ 0 passed, ✗ 0 tried, ○ 1 untouched.
    """
    numbers = [int(path.name[:2]) for path in list_lessons()]
    if lesson is not None and lesson not in numbers:
        raise ValueError(f"lesson is {lesson!r}. Give an integer from 0 to {numbers[-1]}.")
    directory = find_working_directory() if directory is None else Path(directory).expanduser()
    lessons = read_progress(directory, get_unsaved_statuses(), lesson)
    return Progress(lessons, count_solved_templates(directory))


def find_working_directory() -> Path:
    has_lessons = any(Path.cwd().glob("[0-9][0-9]_*.ipynb"))
    return Path.cwd() if has_lessons else DEFAULT_DIRECTORY


def get_unsaved_statuses() -> dict[str, Status]:
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    session = getattr(shell, "lsq_session", None)
    verdicts = session.has_passed.items() if session else ()
    return {name: Status.PASSED if has_passed else Status.TRIED for name, has_passed in verdicts}

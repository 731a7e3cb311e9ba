"""Practice problems: one at a time from Python, or as a card in a notebook."""

import numbers
import random
import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from lsq_helpers.exercises.template import PracticeProblem, Template
from lsq_helpers.lessons.registry import list_practice_lessons, load_templates

if TYPE_CHECKING:
    from .practice_card import PracticeCard

type Lessons = int | str | Iterable[int] | None

LESSON_RANGE_PATTERN = re.compile(r"(\d{1,3})(?:[-–](\d{1,3}))?")


def parse_lessons(lessons: Lessons) -> list[int]:
    """Return the sorted lesson numbers in `lessons`, such as 4, [2, 3] or "2-5,8"."""
    available = list_practice_lessons()
    if lessons is None:
        return available
    values: list[object] = []
    if isinstance(lessons, str):
        for text in re.split(r"[,\s]+", re.sub(r"\s*([-–])\s*", r"\1", lessons).strip(", ")):
            match = LESSON_RANGE_PATTERN.fullmatch(text)
            lesson_range = range(int(match[1]), int(match[2] or match[1]) + 1) if match else None
            values.extend(lesson_range or [text])  # text is reported below
    else:
        values.extend(lessons if isinstance(lessons, Iterable) else [lessons])
    selected = [int(value) for value in values if isinstance(value, numbers.Integral)]
    if not selected or len(selected) < len(values) or not set(selected) <= set(available):
        raise ValueError(
            f"lessons is {lessons!r}, but there are practice problems only for lessons "
            f'{available[0]} to {available[-1]}. Give a number, or a range such as "2-5".'
        )
    return sorted(set(selected))


def select_templates(lessons: Lessons) -> list[tuple[int, Template]]:
    """Return each template of `lessons`, with the number of its lesson."""
    return [
        (lesson, template)
        for lesson in parse_lessons(lessons)
        for template in load_templates(lesson)
    ]


def draw_problem(lessons: Lessons = None, seed: int | str | None = None) -> PracticeProblem:
    """Draw a practice problem with new numbers.

    Parameters
    ----------
    lessons
        A lesson's number, several, or a text such as "2-5". The default is every lesson.
    seed
        The same seed gives the same problem. The default is a new problem each time.

    Returns
    -------
    PracticeProblem
        It has `name`, `statement` and `solution` (Markdown), `hints` and `check(answer)`.

    Examples
    --------
    >>> problem = draw_problem(lessons=5, seed=1)
    >>> problem.name
    'determinant_from_positions'
    >>> problem.check(problem.answer)
    ✓ Correct.
    """
    if isinstance(seed, numbers.Integral):  # random.Random refuses NumPy's integers
        seed = int(seed)
    elif seed is not None and not isinstance(seed, str):
        raise ValueError(f"seed is {seed!r}. Give an integer, or omit it.")
    generator = random.Random(seed)
    templates = select_templates(lessons)
    _, template = templates[int(generator.random() * len(templates))]
    return PracticeProblem(template, template.draw_valid_values(generator)[1])


def start_practice(lessons: Lessons = None) -> PracticeCard:
    """Return a card that sets practice problems. Make it the last line of a notebook's cell.

    Results are appended to practice-log.jsonl in the notebook's directory. A missed problem
    returns with new numbers, in this session or a later one.

    Parameters
    ----------
    lessons
        A lesson's number, several, or a text such as "2-5". The default is every lesson.

    Examples
    --------
    >>> start_practice([2, 3])
    <Practice card: lessons 2, 3>
    """
    from .practice_card import PracticeCard
    from .practice_session import PracticeSession

    session = PracticeSession(select_templates(lessons), Path.cwd())
    if lessons is None:
        return PracticeCard(session, "all lessons")
    lesson_numbers = sorted(set(session.lessons_by_name.values()))
    noun = "lesson" if len(lesson_numbers) == 1 else "lessons"
    return PracticeCard(session, f"{noun} {', '.join(map(str, lesson_numbers))}")

"""Finds the lessons' exercises and practice templates by import, and checks answers."""

import difflib
import functools
import importlib
import pkgutil
from pathlib import Path

from lsq_helpers.exercises import Exercise, Result, Template
from lsq_helpers.exercises.cell import get_running_shell, has_caret, register_error_advice
from lsq_helpers.exercises.remedies import POWER
from lsq_helpers.exercises.verdict import create_mistake_verdict

LESSONS_DIRECTORY = Path(__file__).parent


@functools.cache
def find_lessons(module_name: str) -> tuple[str, ...]:
    """Return the lesson packages, such as "lesson04", that contain the module `module_name`."""

    def list_modules(directory: Path) -> list[str]:
        return sorted(module.name for module in pkgutil.iter_modules([str(directory)]))

    lessons = list_modules(LESSONS_DIRECTORY)
    return tuple(name for name in lessons if module_name in list_modules(LESSONS_DIRECTORY / name))


def load_exercises(lesson: str) -> list[Exercise]:
    """Return the exercises of the package `lesson`, in their declared order."""
    return list(importlib.import_module(f"{__package__}.{lesson}.exercises").EXERCISES)


def list_exercise_names() -> dict[str, list[str]]:
    """Return the names of the exercises in each lesson package."""
    return {
        lesson: [exercise.name for exercise in load_exercises(lesson)]
        for lesson in find_lessons("exercises")
    }


def find_exercise(name: str) -> Exercise:
    """Return the exercise called `name`. Lessons after the one that declares it stay unimported."""
    if not isinstance(name, str):
        raise ValueError(
            f"name must be text, not {type(name).__name__}. "
            'The name comes first, in quotes: lsq.check("variance", answer).'
        )
    known_names = []
    for lesson in find_lessons("exercises"):
        for exercise in load_exercises(lesson):
            if exercise.name == name:
                return exercise
            known_names.append(exercise.name)
    similar = difflib.get_close_matches(name.lower(), known_names, n=1, cutoff=0.5)
    remedy = f"Did you mean {similar[0]!r}?" if similar else "Use the name that the cell came with."
    raise ValueError(f"There is no exercise with name={name!r}. {remedy}")


@functools.cache
def load_templates(lesson_number: int) -> tuple[Template, ...]:
    """Return the practice templates of one lesson, in their declared order."""
    module = importlib.import_module(f"{__package__}.lesson{lesson_number:02}.practice")
    return tuple(module.TEMPLATES)


def list_practice_lessons() -> list[int]:
    """Return the numbers of the lessons that have practice templates."""
    return [int(lesson.removeprefix("lesson")) for lesson in find_lessons("practice")]


def find_template(name: str) -> Template:
    """Return the practice template called `name`."""
    templates = {
        template.name: template
        for lesson_number in list_practice_lessons()
        for template in load_templates(lesson_number)
    }
    if name not in templates:
        similar = difflib.get_close_matches(str(name).lower(), templates, n=1, cutoff=0.5)
        remedy = f"Did you mean {similar[0]!r}?" if similar else "See docs/practice.md."
        raise ValueError(f"There is no practice template with name={name!r}. {remedy}")
    return templates[name]


def check(name: str | Exercise, answer: object) -> Result:
    """Check an answer to an exercise, and name the mistake if it is wrong.

    Parameters
    ----------
    name
        The exercise's name, or a declaration from `lsq_helpers.exercises`.
    answer
        A number, a function, a SymPy formula, an example or a choice, as the exercise asks.

    Returns
    -------
    Result
        It has `passed` and `message`. A notebook also shows the hints and the worked solution.

    Examples
    --------
    >>> check("slope_and_intercept", (-2, 7))
    ✓ Correct.
    >>> check("slope_and_intercept", (2, 7)).message
    'The minus sign belongs to the slope. Does this line rise or fall?'
    """
    exercise = name if isinstance(name, Exercise) else find_exercise(name)
    verdict = exercise.check_answer(answer)
    shell = get_running_shell()
    if shell:
        register_error_advice(shell)
        if verdict.status == "wrong" and has_caret(shell):
            verdict = create_mistake_verdict(POWER)
    return Result(exercise, verdict)

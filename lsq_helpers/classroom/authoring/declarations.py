"""Checks a set's declarations without running their code."""

import ast
from collections.abc import Iterator, Mapping

from lsq_helpers.classroom.assignment import Assignment
from lsq_helpers.classroom.grading.results import LEADING_COLUMNS, TRAILING_COLUMNS
from lsq_helpers.classroom.problems import Data, Item, Problem, Written
from lsq_helpers.exercises import Function
from lsq_helpers.exercises.snippets import dedent_source

MAX_RUBRIC_ITEM_COUNT = 26  # the marking page gives each one a letter


def validate_declarations(assignment: Assignment) -> None:
    """Raise ValueError, naming the part, at the first invalid declaration."""
    for item in assignment.items:
        _validate_syntax(item)
    _validate_parts(assignment)
    _validate_names(assignment)
    for problem in assignment.problems:
        _validate_shares(problem)
    for part in assignment.written_parts:
        _validate_rubric(part)


def describe_error(error: Exception) -> str:
    if isinstance(error, SyntaxError) and error.text:
        return f"a SyntaxError on line {error.lineno} ({error.msg}): {error.text.strip()!r}"
    return f"the error {error!r}"


def _validate_syntax(item: Item) -> None:
    for parameter, source in _list_snippets(item):
        try:
            ast.parse(dedent_source(source))
        except (SyntaxError, TypeError, AttributeError) as error:  # the last two: not a string
            owner = f"The part {item.name!r}" if isinstance(item, Problem) else "A Data"
            raise ValueError(
                f"{owner} has, in its {parameter}, {describe_error(error)}. Correct it."
            ) from None


def _list_snippets(item: Item) -> Iterator[tuple[str, str]]:
    """Yield each piece of code in `item`, after the name of its parameter."""
    if isinstance(item, Data):
        yield f"code for {item.names!r}", item.code
    if isinstance(item, Problem):
        exercise = item.exercise
        for parameter in ("given", "solution", "answer", "starter"):
            yield parameter, getattr(exercise, parameter)
        sources_by_parameter = {
            "mistakes": exercise.mistakes,
            "conditions": getattr(exercise, "conditions", ()),
            "where": getattr(exercise, "where", {}).values(),
            "follows": item.follows.values(),
        }
        if isinstance(exercise, Function):
            sources_by_parameter["trials"] = [f"[{call}]" for call in exercise.calls]
        for parameter, sources in sources_by_parameter.items():
            for source in sources:
                yield parameter, source


def _validate_parts(assignment: Assignment) -> None:
    if not assignment.parts:
        raise ValueError("The set has no parts. End a code cell with a Problem or a Written.")
    for part in assignment.parts:
        if part.name.casefold() in LEADING_COLUMNS + TRAILING_COLUMNS:
            raise ValueError(f"{part.name!r} is a column of the gradebook. Rename that part.")
        if not (isinstance(part.points, int | float) and part.points > 0):
            raise ValueError(
                f"The part {part.name!r} has points={part.points!r}. Pass a positive number."
            )
        if isinstance(part, Problem) and not part.exercise.solution.strip():
            raise ValueError(f"The part {part.name!r} has no solution. Pass solution=.")


def _validate_names(assignment: Assignment) -> None:
    part_names = [part.name.casefold() for part in assignment.parts]
    data_items = [item for item in assignment.items if isinstance(item, Data)]
    data_names = [name for item in data_items for name in item.variables]
    answer_names = {name for problem in assignment.problems for name in problem.exercise.part_names}
    for names in (part_names, [*data_names, *answer_names]):
        for name in names:
            if not (name.isidentifier() and name.isascii()):
                raise ValueError(
                    f"{name!r} cannot name a part or a variable. Use an ASCII Python identifier."
                )
            if names.count(name) > 1:
                raise ValueError(f"The set declares the name {name!r} twice. Rename one of them.")


def _validate_shares(problem: Problem) -> None:
    names = problem.exercise.part_names
    for parameter, mapping in (("weights", problem.weights), ("follows", problem.follows)):
        if mapping and not problem.has_shares:
            raise ValueError(
                f"The part {problem.name!r} has {parameter}, which applies only to a Number or a "
                "Formula with partial_credit=True. Remove it."
            )
        unknown_names = [name for name in mapping if name not in names]
        if unknown_names:
            raise ValueError(
                f"The part {problem.name!r} has {parameter} for {unknown_names}. "
                f"Use the names of its answer, {names}."
            )
    if not _has_positive_values(problem.weights):
        raise ValueError(
            f"The part {problem.name!r} has weights={problem.weights!r}. Pass positive numbers."
        )


def _validate_rubric(part: Written) -> None:
    if not _has_positive_values(part.rubric) or len(part.rubric) > MAX_RUBRIC_ITEM_COUNT:
        raise ValueError(
            f"The part {part.name!r} has rubric={part.rubric!r}. Pass a dict from at most "
            f"{MAX_RUBRIC_ITEM_COUNT} descriptions to positive numbers of points."
        )


def _has_positive_values(mapping: object) -> bool:
    return isinstance(mapping, Mapping) and all(
        isinstance(value, int | float) and value > 0 for value in mapping.values()
    )

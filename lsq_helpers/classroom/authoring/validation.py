"""Runs a set's solutions and mistakes on sample student IDs before it is handed out."""

import copy
import itertools
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import unquote

from bs4 import BeautifulSoup
from markdown_it import MarkdownIt

from lsq_helpers.classroom.assignment import Assignment
from lsq_helpers.classroom.grading.partial_credit import (
    Component,
    matches_follow_through,
    split_components,
)
from lsq_helpers.classroom.grading.scoring import compute_expected_outcomes
from lsq_helpers.classroom.problems import Problem, Text
from lsq_helpers.classroom.schema import encode_outcomes
from lsq_helpers.exercises import Counterexample, Exercise, Number
from lsq_helpers.exercises.execution import suppress_numeric_warnings
from lsq_helpers.exercises.faults import Fault
from lsq_helpers.exercises.snippets import Scope, run_snippet
from lsq_helpers.exercises.values import describe_shape, is_undefined

SAMPLE_ID_COUNT = 20
MAX_COPY_PASS_RATE = 0.05


class ValidationResult(NamedTuple):
    shapes: list[str]  # of each trial's expected outcome; empty if they vary between students
    warnings: list[str]


def validate_assignment(assignment: Assignment) -> tuple[Assignment, list[str]]:
    """Return `assignment` with each problem's `shapes` set, and any warnings."""
    try:
        samples = [assignment.generate_data(f"s{index}") for index in range(SAMPLE_ID_COUNT)]
        repeated_sample = assignment.generate_data("s0")
    except Exception as error:
        raise ValueError(f"The code of a Data declaration raises {error!r}. Correct it.") from None
    if repr(repeated_sample) != repr(samples[0]):
        raise ValueError("The data differ between runs for one ID. Draw them from `random` alone.")
    items, warnings = [], []
    for item in assignment.items:
        if isinstance(item, Problem):
            result = validate_problem(item, samples)
            earlier_problems = assignment.problems[: assignment.problems.index(item)]
            _validate_follow_through(item, earlier_problems, samples[0])
            item = replace(item, shapes=result.shapes)
            warnings += result.warnings
        elif isinstance(item, Text):
            warnings += [
                f"The image {link!r} is not in the handout, so students will not see it. "
                "Paste or drag the image into its Markdown cell."
                for link in _find_local_images(item)
            ]
        items.append(item)
    return replace(assignment, items=items), warnings


def validate_problem(problem: Problem, samples: Sequence[Scope]) -> ValidationResult:
    """Run the solution and each declared mistake on the data of each of `samples`."""
    exercise = problem.exercise
    expected_by_sample: list[list[Any]] = []
    ambiguous_mistakes: list[str] = []
    for data in samples:
        try:
            with suppress_numeric_warnings():
                scope = exercise.build_scope(copy.deepcopy(data))
                solved = exercise.run_solution(scope)
                expected = exercise.observe_reference(solved["answer"], scope)
                encode_outcomes(expected)
                verdict = exercise.judge_outcomes(expected, scope)
                if verdict.status != "right" or all(map(is_undefined, expected)):
                    raise ValueError(verdict.message or "its solution is NaN or infinite")
                ambiguous_mistakes += _find_ambiguous_mistakes(exercise, expected, scope, solved)
        except Exception as error:
            raise ValueError(
                f"The part {problem.name!r} cannot be graded: {error!r}. Correct its declaration."
            ) from None
        expected_by_sample.append(expected)

    warnings = [
        f"{problem.name}: the mistake {mistake!r} is not always distinguished from the solution "
        "or from an earlier mistake."
        for mistake in dict.fromkeys(ambiguous_mistakes)
    ]
    if isinstance(exercise, Number) and len(samples) > 1:
        pairs = list(itertools.permutations(expected_by_sample, 2))
        pass_rate = sum(exercise.tolerance.is_match(*pair) for pair in pairs) / len(pairs)
        if pass_rate >= MAX_COPY_PASS_RATE:
            warnings.append(
                f"{problem.name}: {pass_rate:.0%} of copied answers pass. "
                "Vary the data or ask for more digits."
            )
    distinct_shapes = {tuple(map(describe_shape, expected)) for expected in expected_by_sample}
    if isinstance(exercise, Counterexample) or len(distinct_shapes) > 1:
        return ValidationResult([], warnings)
    return ValidationResult(list(distinct_shapes.pop()), warnings)


def _validate_follow_through(
    problem: Problem, earlier_problems: Sequence[Problem], data: Scope
) -> None:
    """Raise ValueError unless each of `problem.follows` gives the solution from correct inputs."""

    def split_solution(solved_problem: Problem) -> dict[str, Component]:
        expected = compute_expected_outcomes(solved_problem, data)
        return split_components(solved_problem, expected, [], expected)

    if not problem.follows:
        return
    available: dict[str, Component] = {}
    for earlier in earlier_problems:
        if isinstance(earlier.exercise, Number):
            available |= split_solution(earlier)
    for name in problem.exercise.part_names:  # these hide an earlier part's names
        available.pop(name, None)
    for name, component in split_solution(problem).items():
        if name in problem.follows:
            location = f"follows[{name!r}] of the part {problem.name!r}"
            inputs = {key: available[key] for key in problem.list_inputs(name) & available.keys()}
            try:
                is_match = matches_follow_through(problem, name, component.expected, inputs, data)
            except Exception as error:
                raise ValueError(
                    f"{location} raises {error!r}. Use only the data and earlier answers' names."
                ) from None
            if not (inputs and is_match):
                raise ValueError(
                    f"{location} does not compute {name} from an earlier answer. Correct it."
                )
        available[name] = component


def _find_ambiguous_mistakes(
    exercise: Exercise, expected: list[Any], scope: Scope, solved: Scope
) -> Iterator[str]:
    """Yield the mistakes that would pass, or would get the message of an earlier one."""
    earlier_outcomes: list[list[Any]] = []
    for mistake in exercise.mistakes:
        outcomes = exercise.observe_reference(run_snippet(mistake, dict(solved)), scope)
        if Fault("blank") in outcomes:  # a choice with `...` as a wildcard
            continue
        matches_earlier = any(
            exercise.tolerance.is_match_on_all_trials(outcomes, other) for other in earlier_outcomes
        )
        if matches_earlier or not exercise.find_failed_trials(outcomes, expected):
            yield mistake
        earlier_outcomes.append(outcomes)


def _find_local_images(text: Text) -> list[str]:
    """Return the image links in `text` that will be broken on a student's computer."""
    page = BeautifulSoup(MarkdownIt().render(text.markdown), "html.parser")
    links = [unquote(str(image.get("src", ""))) for image in page.find_all("img")]
    attachments = {f"attachment:{unquote(name)}" for name in text.attachments}
    return [
        link
        for link in links
        if link not in attachments and not link.startswith(("http://", "https://", "data:"))
    ]

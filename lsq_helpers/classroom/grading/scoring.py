"""Computes the automatic grade of one answer."""

import copy
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from lsq_helpers.classroom.assignment import Assignment
from lsq_helpers.classroom.problems import Part, Problem, Written
from lsq_helpers.classroom.records import format_outcomes
from lsq_helpers.exercises import Number
from lsq_helpers.exercises.execution import suppress_numeric_warnings
from lsq_helpers.exercises.faults import format_code_span
from lsq_helpers.exercises.snippets import Scope, dedent_source
from lsq_helpers.exercises.values import format_value
from lsq_helpers.exercises.verdict import Verdict

from .partial_credit import Component, Share, compute_points, compute_shares, split_components
from .statuses import Status
from .submission import Answer, Submission


@dataclass(frozen=True, slots=True)
class Grade:
    points: float | None  # None while the part waits for the instructor
    status: Status
    message: str = ""  # Markdown, for the student
    mistake: str = ""  # the same for every student who made it; empty if it is not recognized


EarlierAnswers = Sequence[tuple[Problem, Answer]]


def grade_problems(assignment: Assignment, submission: Submission) -> dict[str, Grade]:
    """Return the automatic grade of each problem of `assignment`, by name."""
    data = assignment.generate_data(submission.student_id)
    return grade_parts(assignment.problems, submission, data)


def grade_parts(parts: Sequence[Part], submission: Submission, data: Scope) -> dict[str, Grade]:
    grades = {}
    earlier_answers: list[tuple[Problem, Answer]] = []
    for part in parts:
        answer = submission.answers[part.name]
        grades[part.name] = grade_answer(part, answer, data, earlier_answers)
        if isinstance(part, Problem):
            earlier_answers.append((part, answer))
    return grades


def grade_answer(
    part: Part, answer: Answer, data: Scope, earlier_answers: EarlierAnswers = ()
) -> Grade:
    """Grade `answer`, given the `data` of the student ID that was typed in its notebook."""
    if answer.review_reason:
        return Grade(None, answer.review_reason, answer.note)
    if isinstance(part, Written):
        if answer.cells:
            return Grade(None, Status.NEEDS_MANUAL_GRADE)
        return Grade(0, Status.UNANSWERED, "Nothing was written.")
    problem = part.select_trials(answer.handout_version)
    try:
        return _grade_problem(problem, answer, data, earlier_answers)
    except Exception as error:  # raised by the set's own code on this student's data
        return Grade(None, Status.SET_FAILED, _format_solution_error(error))


def _grade_problem(
    problem: Problem, answer: Answer, data: Scope, earlier_answers: EarlierAnswers
) -> Grade:
    verdict = judge_outcomes(problem, answer.outcomes, data)
    if verdict.status == "right":
        return Grade(problem.points, Status.CORRECT)
    message = dedent_source(verdict.message)
    if verdict.status == "unanswered":
        message = "The answer, or a piece of it, was left as `...`."
        if not answer.component_outcomes:
            return Grade(0, Status.UNANSWERED, message)
    if answer.has_other_statement:
        message = "The question in this handout differs from the assignment's."
        return Grade(None, Status.DIFFERENT_QUESTION, message)

    paragraphs, points = [message], 0.0
    is_number = isinstance(problem.exercise, Number)
    expected = compute_expected_outcomes(problem, data) if problem.has_shares or is_number else []
    if problem.has_shares:
        components = split_components(problem, answer.outcomes, answer.component_outcomes, expected)
        earlier_components = _collect_earlier_components(problem, earlier_answers, data)
        shares = compute_shares(problem, components, earlier_components, data)
        points = compute_points(problem, shares)
        if points == problem.points:  # every difference follows from an earlier part
            paragraphs = []
        paragraphs += _describe_shares(shares)
    if is_number:
        expected_value = format_code_span(format_value(expected[0]))
        paragraphs.append(f"With your numbers, the answer is {expected_value}.")
    message = "\n\n".join(paragraphs)
    if points == problem.points:
        return Grade(points, Status.CORRECT, message)
    status = Status.PARTLY_CORRECT if points else Status.WRONG
    return Grade(points, status, message, sys.intern(dedent_source(verdict.cause)))


def _collect_earlier_components(
    problem: Problem, earlier_answers: EarlierAnswers, data: Scope
) -> dict[str, Component]:
    """Return the values that `problem.follows` takes from earlier parts, as they were recorded."""
    input_names = {name for key in problem.follows for name in problem.list_inputs(key)}
    input_names -= set(problem.exercise.part_names)
    components: dict[str, Component] = {}
    for earlier, answer in earlier_answers if input_names else ():
        if isinstance(earlier.exercise, Number) and input_names & {*earlier.exercise.part_names}:
            expected = compute_expected_outcomes(earlier, data)
            components |= split_components(
                earlier, answer.recorded_outcomes, answer.component_outcomes, expected
            )
    return components


def _describe_shares(shares: Sequence[Share]) -> list[str]:
    descriptions = []
    for share in shares:
        if share.is_follow_through:
            descriptions.append(f"`{share.name}`, which follows from your own earlier values")
        elif share.fraction == 1:
            descriptions.append(f"`{share.name}`")
        elif share.fraction:
            descriptions.append(f"{share.fraction:.0%} of `{share.name}`")
    return [f"Credit for: {'; '.join(descriptions)}."] if descriptions else []


def judge_outcomes(problem: Problem, outcomes: list[Any], data: Scope) -> Verdict:
    with suppress_numeric_warnings():
        return problem.exercise.judge_outcomes(
            outcomes, problem.exercise.build_scope(copy.deepcopy(data))
        )


def compute_expected_outcomes(problem: Problem, data: Scope) -> list[Any]:
    exercise = problem.exercise
    with suppress_numeric_warnings():
        scope = exercise.build_scope(copy.deepcopy(data))
        return exercise.observe_reference(exercise.run_solution(scope)["answer"], scope)


def describe_expected_value(problem: Problem, data: Scope) -> str:
    """Return the expected outcomes as Markdown, for the instructor only."""
    try:
        return format_outcomes(compute_expected_outcomes(problem, data))
    except Exception as error:  # raised by the set's own code on this student's data
        return _format_solution_error(error)


def _format_solution_error(error: Exception) -> str:
    return f"The solution could not be run: {format_code_span(repr(error))}"

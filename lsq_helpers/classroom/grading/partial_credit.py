"""Shares of a problem's points: one for each of its numbers or formulas, with follow-through."""

import copy
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from lsq_helpers.classroom.problems import Problem
from lsq_helpers.exercises import Formula, Number
from lsq_helpers.exercises.execution import suppress_numeric_warnings
from lsq_helpers.exercises.faults import Fault
from lsq_helpers.exercises.snippets import Scope, run_snippet
from lsq_helpers.exercises.tolerance import Tolerance
from lsq_helpers.exercises.values import (
    describe_shape,
    flatten_value,
    is_undefined,
    normalize_value,
)

# Rounding the inputs may move a follow-through value by at most this fraction of itself.
MAX_ROUNDING_EFFECT = 0.01


class Component(NamedTuple):
    """One named number or formula of an answer, with its outcome on each trial."""

    actual: list[Any]
    expected: list[Any]
    tolerance: Tolerance

    @property
    def is_correct(self) -> bool:
        return self.tolerance.is_match(self.actual, self.expected)


class Share(NamedTuple):
    name: str
    fraction: float  # of this component that is correct
    is_follow_through: bool = False


def split_components(
    problem: Problem,
    outcomes: list[Any],
    component_outcomes: list[list[Any]],
    expected_outcomes: list[Any],
) -> dict[str, Component]:
    """Return the answer's components by name; none if `outcomes` has the wrong shape."""
    names, tolerance = problem.exercise.part_names, problem.exercise.tolerance
    actual = component_outcomes or _transpose_outcomes(outcomes, len(names))
    expected = _transpose_outcomes(expected_outcomes, len(names))
    if not len(actual) == len(expected) == len(names):
        return {}
    return {
        name: Component(actual_values, expected_values, tolerance)
        for name, actual_values, expected_values in zip(names, actual, expected, strict=True)
        if len(actual_values) == len(expected_values)
    }


def _transpose_outcomes(outcomes: list[Any], component_count: int) -> list[list[Any]]:
    if component_count == 1:
        return [outcomes]
    rows = []
    for outcome in outcomes:
        if isinstance(outcome, list) and len(outcome) == component_count:
            rows.append(outcome)
        else:  # a fault or a wrong shape applies to every component
            rows.append([Fault("shape")] * component_count)
    return [[row[index] for row in rows] for index in range(component_count)]


def compute_shares(
    problem: Problem,
    components: Mapping[str, Component],
    earlier_components: Mapping[str, Component],
    data: Scope,
) -> list[Share]:
    shares = []
    inputs = dict(earlier_components)
    for name, component in components.items():
        share = Share(name, _compute_correct_fraction(problem, component))
        if share.fraction < 1 and _follows_from_wrong_input(problem, name, component, inputs, data):
            share = Share(name, 1, is_follow_through=True)
        shares.append(share)
        inputs[name] = component
    return shares


def compute_points(problem: Problem, shares: Sequence[Share]) -> float:
    weights = {name: problem.weights.get(name, 1) for name in problem.exercise.part_names}
    earned_weight = sum(weights[share.name] * share.fraction for share in shares)
    return min(problem.points, round(problem.points * earned_weight / sum(weights.values()), 2))


def _compute_correct_fraction(problem: Problem, component: Component) -> float:
    """A component that is itself a list has an equal share for each of its entries."""
    pairs = list(zip(component.actual, component.expected, strict=True))
    pairs = [(actual, expected) for actual, expected in pairs if not is_undefined(expected)]
    if not pairs:
        return 0
    entry_count = len(flatten_value(pairs[0][1]))
    actual_rows, expected_rows = [], []
    for actual, expected in pairs:
        if isinstance(actual, Fault) or describe_shape(actual) != describe_shape(expected):
            actual_rows.append([np.nan] * entry_count)
        else:
            actual_rows.append(flatten_value(actual))
        expected_rows.append(flatten_value(expected))
    if any(len(row) != entry_count for row in expected_rows):  # the length depends on the trial
        return 0
    correct_count = sum(
        not problem.exercise.find_failed_trials(
            [row[index] for row in actual_rows], [row[index] for row in expected_rows]
        )
        for index in range(entry_count)
    )
    return correct_count / entry_count


def _follows_from_wrong_input(
    problem: Problem, name: str, component: Component, inputs: Mapping[str, Component], data: Scope
) -> bool:
    used_inputs = {key: inputs[key] for key in problem.list_inputs(name) if key in inputs}
    wrong_inputs = [item for item in used_inputs.values() if not item.is_correct]
    # A wrong 0 would make most later values trivial.
    if not wrong_inputs or not all(any(flatten_value(item.actual)) for item in wrong_inputs):
        return False
    try:
        return matches_follow_through(problem, name, component.actual, used_inputs, data)
    except Exception:  # the set's expression is undefined at the student's values
        return False


def matches_follow_through(
    problem: Problem, name: str, actual: list[Any], inputs: Mapping[str, Component], data: Scope
) -> bool:
    """Return whether `actual` is `problem.follows[name]` at the actual values of `inputs`."""
    exercise, expression = problem.exercise, problem.follows[name]
    with suppress_numeric_warnings():
        scope = exercise.build_scope(copy.deepcopy(data))
        if isinstance(exercise, Formula):
            expected = _evaluate_formula(exercise, expression, inputs, scope)
            return not exercise.find_failed_trials(actual, expected)
        assert isinstance(exercise, Number)
        values = {key: np.array(item.actual[0], dtype=float)[()] for key, item in inputs.items()}
        expected_value = np.array(run_snippet(expression, scope | values), dtype=float)
        # The student may have computed with unrounded values and recorded rounded ones.
        rounding_effect = np.zeros_like(expected_value)
        for key, item in inputs.items():
            step = np.vectorize(item.tolerance.compute_max_error)(values[key])
            shifted_value = run_snippet(expression, scope | values | {key: values[key] + step})
            rounding_effect += abs(shifted_value - expected_value)
        if describe_shape(actual[0]) != describe_shape(normalize_value(expected_value)):
            return False
        max_error = np.vectorize(exercise.tolerance.compute_max_error)(expected_value)
        max_error += np.minimum(rounding_effect, MAX_ROUNDING_EFFECT * abs(expected_value))
        is_close = abs(np.array(actual[0], dtype=float) - expected_value) <= max_error
        return bool(np.all(is_close & np.isfinite(expected_value)))


def _evaluate_formula(
    exercise: Formula, expression: str, inputs: Mapping[str, Component], scope: Scope
) -> list[Any]:
    from lsq_helpers.exercises.symbolic import convert_to_formula

    outcomes = []
    for trial_index in range(exercise.trial_count):
        # An earlier Number has one outcome, which holds on every trial.
        values = {key: item.actual[trial_index % len(item.actual)] for key, item in inputs.items()}
        formula = convert_to_formula(run_snippet(expression, scope | values), scope)
        outcomes.append(exercise.build_trial(trial_index, scope).evaluate_formula(formula))
    return outcomes

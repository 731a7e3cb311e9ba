"""An exercise that any example passes, if it meets every condition."""

import itertools
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from .bytecode import is_unimplemented
from .calls import convert_to_array
from .execution import AnswerTimeout, call_with_timeout
from .exercise import Exercise
from .faults import Fault, format_code_span
from .remedies import format_error
from .snippets import Scope, run_snippet
from .values import is_undefined, normalize_value
from .verdict import RIGHT, UNANSWERED, Verdict, create_mistake_verdict

TYPE_DESCRIPTIONS = ["one number", "a list of numbers", "a table of numbers"]  # by dimension


@dataclass(frozen=True, kw_only=True)
class Counterexample(Exercise):
    """An exercise with many right answers: any example that meets every condition.

    Parameters
    ----------
    conditions
        Maps each test to the message shown if it is the first to fail. A test sees the answer's
        parts under their names, as floats, arrays or functions.

    See `Exercise` for the other parameters.

    Examples
    --------
    >>> import lsq_helpers as lsq
    >>> conditions = {"r.sum() == 0": "They do not cancel.", "r.any()": "All are zero."}
    >>> cancelling = Counterexample("cancelling", solution="r = [1, -1]", conditions=conditions)
    >>> lsq.check(cancelling, [2, -1, -1]).passed
    True
    """

    conditions: Mapping[str, str]

    def compute_outcomes(self, answer: Any, scope: Scope) -> list[Any]:
        part_count = len(self.part_names)
        parts = [answer]
        if part_count > 1 and isinstance(answer, Iterable) and not isinstance(answer, str):
            parts = list(itertools.islice(answer, part_count + 1))
        if any(map(is_unimplemented, parts)):
            raise Fault("blank")
        return [[part if callable(part) else normalize_value(part) for part in parts]]

    def judge_outcomes(self, outcomes: list[Any], scope: Scope) -> Verdict:
        (values,) = outcomes
        if isinstance(values, Fault):
            return UNANSWERED if values.kind == "blank" else self.explain_fault(values, "")
        if not isinstance(values, list) or len(values) != len(self.part_names):
            names = format_code_span(", ".join(self.part_names))
            return create_mistake_verdict(f"Give {names}, in that order.")
        if is_undefined(values):
            return create_mistake_verdict(
                "Use ordinary numbers: the example holds a NaN or an infinity."
            )
        (solution_values,) = self.compute_outcomes(self.run_solution(scope)["answer"], scope)
        example = {}
        for name, value, solution in zip(self.part_names, values, solution_values, strict=True):
            expected_type = describe_type(solution)
            if expected_type == TYPE_DESCRIPTIONS[1] and isinstance(value, float):
                value = [value]  # normalize_value unwraps a one-item list
            if describe_type(value) != expected_type:
                message = f"{format_code_span(name)} should be {expected_type}."
                return create_mistake_verdict(message)
            example[name] = convert_to_array(value)
        return self.check_conditions(scope | example)

    def check_conditions(self, scope: Scope) -> Verdict:
        # Only a function can loop, and the timeout's hooks would slow the grading of a class.
        has_function = any(callable(scope[name]) for name in self.part_names)
        for condition, message in self.conditions.items():
            try:
                if has_function:
                    is_met = call_with_timeout(run_snippet, condition, dict(scope))
                else:
                    is_met = run_snippet(condition, dict(scope))
                if not is_met:
                    return create_mistake_verdict(message)
            except AnswerTimeout:
                return self.explain_fault(Fault("timeout"), "")
            except Exception as error:  # such as a fit to an x whose values are all equal
                reason = format_code_span(format_error(error))
                return Verdict("wrong", f"Your example could not be tested: {reason}.")
        return RIGHT


def describe_type(value: Any) -> str:
    if callable(value):
        return "a function"
    array = convert_to_array(value)
    if isinstance(array, list) or np.ndim(array) > 2:
        return "ragged"
    return TYPE_DESCRIPTIONS[np.ndim(array)]

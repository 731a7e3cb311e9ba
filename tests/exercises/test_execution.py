"""Timeouts, size limits and forbidden routines."""

import numpy as np
import pytest
import sympy as sp

from lsq_helpers import check
from lsq_helpers.exercises import Counterexample, execution
from tests.exercises.examples import EXAMPLES, get_failure_message, get_fault_kind

LINE, MEAN_SQUARE = EXAMPLES["line_by_hand"], EXAMPLES["mean_square"]
SQUARE = EXAMPLES["expand_the_square"]

a, b, k, n = sp.symbols("a b k n")


def loop_forever(r):
    while True:
        pass


def loop_past_every_exception(r):
    while True:
        try:  # noqa: SIM105 (as a student writes it)
            print(sum(range(10)))
        except BaseException:
            pass


def recurse_exponentially(r, depth=200):
    return depth and recurse_exponentially(r, depth - 1) + recurse_exponentially(r, depth - 1)


@pytest.mark.parametrize(
    "function", [loop_forever, loop_past_every_exception, recurse_exponentially]
)
def test_endless_function_times_out(function, monkeypatch):
    monkeypatch.setattr(execution, "TIMEOUT_SECONDS", 0.1)
    assert get_fault_kind(MEAN_SQUARE, function) == "timeout"
    monkeypatch.undo()
    assert check(MEAN_SQUARE, lambda r: np.mean(r**2)).passed


def test_endless_formula_and_example_time_out(monkeypatch):
    monkeypatch.setattr(execution, "TIMEOUT_SECONDS", 0.1)
    nested_sum = sp.Sum(b, (n, 1, 900), (k, 1, 900), (a, 1, 900))
    assert get_fault_kind(SQUARE, nested_sum) == "timeout"
    exercise = Counterexample("root", solution="f = np.sin", conditions={"f(0) == 0": "No."})
    assert "did not finish" in get_failure_message(exercise, loop_forever)


@pytest.mark.parametrize("formula", [b**b**b, sp.factorial(b**b), sp.exp(sp.exp(sp.exp(b)))])
def test_huge_formula_is_reported_as_overflow(formula):
    assert get_fault_kind(SQUARE, formula) == "overflow"


@pytest.mark.parametrize("value", [np.zeros(10**7), [[0] * 10**4] * 10**3, range(10**7)])
def test_ten_million_values_are_refused(value):
    assert get_fault_kind(MEAN_SQUARE, lambda r: value) == "large"
    assert get_fault_kind(LINE, value) == "large"


def test_forbidden_routine_is_found_under_an_alias():
    alias = np.polyfit
    assert "`polyfit`" in get_failure_message("best_line", lambda x, y: alias(x, y, 1))

    def fit_line(x, y):
        return np.linalg.solve([[x @ x, sum(x)], [sum(x), len(x)]], [x @ y, sum(y)])

    assert check("best_line", fit_line).passed

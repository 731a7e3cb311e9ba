"""Function: equivalent implementations, diagnoses and placeholders."""

import math
import sys
from dataclasses import replace

import numpy as np
import pytest
import sympy as sp

from lsq_helpers import check
from lsq_helpers.exercises import (
    Function,
)
from tests.exercises.examples import EXAMPLES, get_failure_message

MEAN_SQUARE = EXAMPLES["mean_square"]
N = 5  # a notebook variable that a wrong answer reads


def average_squares_in_loop(r):
    squares = 0
    for value in r:
        squares += value * value
    return squares / len(r)


def average_squares_of_list(r):
    return 0 if not r else sum(value**2 for value in r) / len(r)


@pytest.mark.parametrize(
    "function",
    [
        average_squares_in_loop,
        average_squares_of_list,
        lambda r: r @ r / r.size,
        lambda r: np.var(r) + np.mean(r) ** 2,
        lambda r: np.mean(r[..., None] ** 2, axis=0),
        lambda r: sp.Matrix(r).norm() ** 2 / len(r),
    ],
)
def test_equivalent_function_passes(function):
    assert check(MEAN_SQUARE, function).passed


def square_in_place(r):
    r **= 2
    return r.mean()


def print_mean_square(r):
    print(np.mean(r**2))


@pytest.mark.parametrize(
    ("function", "expected_fragment"),
    [
        (lambda r: 5, "`mean_square([2, -1, 5])` your function returns `5`"),
        (lambda r: max(r), "`mean_square([1, 3])` your function returns `3`"),
        (lambda r: sum(float(v) ** 2 for v in r) / (len(r) - 1), "$N - 1$"),
        (lambda r: np.mean(r**2) + 0 * r[1], "One value has a mean square too"),
        (lambda r: r.average(), "AttributeError"),
        (lambda r: np.mean(r ^ 2), "A power is `x**2`"),
        (lambda r: r[len(r)], "counts from 0"),
        (lambda r: (1 / len(r))(r @ r), "needs its `*`"),
        (lambda r: r[0] - r.mean, "not called"),
        (lambda r: math.sqrt(-1), "negative number"),
        (lambda r: sum(v**2 / N for v in r), "takes `N` from elsewhere"),
        (lambda r: sys.exit(), "SystemExit"),
        (lambda r: r**2, "should be one number"),
        (lambda r: np.sqrt(-r[0]), "NaN"),
        (lambda r, s: 0, "must take `1` argument"),
        (square_in_place, "changes the data"),
        (print_mean_square, "`return`"),
        (5.0, "asks for a function"),
    ],
)
def test_wrong_function_is_diagnosed(function, expected_fragment):
    assert expected_fragment in get_failure_message(MEAN_SQUARE, function)


def test_printed_output_is_shown_for_first_trial_only(capsys):
    check(MEAN_SQUARE, print_mean_square)
    assert capsys.readouterr().out == "5.0\n"


def test_function_may_round_finely_but_not_coarsely():
    assert check(MEAN_SQUARE, lambda r: round(np.mean(r**2), 2)).passed
    assert not check(MEAN_SQUARE, lambda r: round(np.mean(r**2) + 0.01, 2)).passed
    assert "rounds" in get_failure_message(MEAN_SQUARE, lambda r: round(np.mean(r**2)))
    version_1 = replace(MEAN_SQUARE, trial_version=1)
    assert not check(version_1, lambda r: round(np.mean(r**2), 2)).passed


def test_trial_arguments_may_be_functions():
    exercise = Function(
        "design",
        solution="def design(x, fs): return np.column_stack([f(x) for f in fs])",
        trials=["[1, 2, 3], [np.sin, lambda x: x**2]"],
    )
    assert check(exercise, lambda x, fs: [[f(value) for f in fs] for value in x]).passed
    assert "3 rows of 2 numbers" in get_failure_message(exercise, lambda x, fs: [f(x) for f in fs])


def do_nothing(r): ...


def do_nothing_with_docstring(r):
    """The mean square."""


def use_placeholder(r):
    squares = ...
    return squares / len(r)


@pytest.mark.parametrize(
    "answer", [..., do_nothing, do_nothing_with_docstring, use_placeholder, lambda r: (..., ...)]
)
def test_placeholder_is_reported_as_unanswered(answer):
    assert check(MEAN_SQUARE, answer).verdict.status == "unanswered"


def test_starter_is_reported_as_unanswered_with_failing_input():
    result = check(EXAMPLES["mend_residuals"], lambda a, b, x, y: y - a * x + b)
    assert result.verdict.status == "unanswered"
    assert "residuals(2, 1, [0, 1], [1, 4])" in result.message

"""Number: containers, rounding and diagnoses."""

from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
import sympy as sp
from hypothesis import given, settings
from hypothesis import strategies as st

from lsq_helpers import check
from lsq_helpers.exercises import Number
from tests.exercises.examples import EXAMPLES, get_failure_message

LINE = EXAMPLES["line_by_hand"]


@pytest.mark.parametrize(
    "answer",
    [
        (2 / 7, 9 / 7),
        [0.29, 1.29],
        np.array([0.286, 1.286], dtype=np.float32),
        (Fraction(2, 7), Decimal("1.29")),
        (sp.Rational(2, 7), sp.Float(1.29)),
        sp.Matrix([2, 9]) / 7,
        sp.Tuple(sp.sqrt(4) / 7, 1.29),
        np.array([[0.29], [1.29]]),
        pd.Series([0.29, 1.29], index=["a", "b"]),
    ],
)
def test_number_passes_in_any_container(answer):
    assert check(LINE, answer).passed


@pytest.mark.parametrize(
    ("answer", "expected_fragment"),
    [
        ((1.29, 0.29), "wrong order"),
        ((-0.29, -1.29), "sign"),
        ((0.29, 1.28), "close, but not right to 2 decimal places"),
        ((0.3, 1.3), "close, but not right to 2 decimal places"),
        ((0.29, 5), "`a` right, but not `b`"),
        ((7, 5), "`[7, 5]` is not the answer"),
        (0.29, "should be 2 numbers, but yours is one number"),
        ([], "yours is 0 numbers"),
        ((np.nan, 1), "NaN"),
        ((sp.zoo, 1), "NaN"),
        ((10**400, 1), "infinite"),
        (("0.29", "1.29"), "is text"),
        (None, "`None`"),
        ({0.29, 1.29}, "square brackets"),
        ((sp.Symbol("a"), 1), "symbols `a`"),
        ((1j, 1), "complex"),
        (len, "type"),
        (range(10**12), "entries"),
    ],
)
def test_wrong_number_is_diagnosed(answer, expected_fragment):
    assert expected_fragment in get_failure_message(LINE, answer)


@settings(derandomize=True, deadline=None)
@given(st.floats(1.001, 9.98), st.integers(-6, 6), st.sampled_from([-1, 1]))
def test_rounded_value_passes_and_adjacent_digit_fails(mantissa, exponent, sign):
    value = sign * mantissa * 10.0**exponent
    exercise = Number("value", solution=f"value = {value!r}", figures=3)
    rounded = Decimal(f"{value:.2e}")
    assert check(exercise, rounded).passed
    unit = Decimal(1).scaleb(exponent - 2)
    for neighbour in (rounded - unit, rounded + unit):
        is_tie = abs(neighbour - Decimal(value)) < unit * Decimal("0.500001")
        assert check(exercise, neighbour).passed == is_tie


def test_rounded_mistake_and_wrong_entry_are_named():
    exercise = Number(
        "thirds", solution="v = [1 / 3, 2 / 3, 1]", mistakes={"np.square(v)": "Root."}
    )
    assert get_failure_message(exercise, [0.11, 0.44, 1]) == "Root."
    assert "exact value" in get_failure_message(exercise, [0.3, 0.7, 1])
    assert "number 2." in get_failure_message(exercise, [1 / 3, 5, 1])


def test_half_may_be_rounded_either_way():
    exercise = Number("half", solution="half = 0.125", decimals=2)
    assert check(exercise, 0.12).passed and check(exercise, 0.13).passed


@pytest.mark.parametrize("error", [0.14, 0.15, 0.06])
def test_wildcard_mistake_matches_any_value_of_that_part(error):
    assert "textbook" in get_failure_message("g_from_a_slope", (9.81, error))

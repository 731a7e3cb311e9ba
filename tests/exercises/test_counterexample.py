"""Counterexample: the types of the parts, and the conditions."""

import numpy as np
import pytest

from lsq_helpers import check
from lsq_helpers.exercises import Counterexample
from tests.exercises.examples import EXAMPLES, get_failure_message

ZERO_SUM = EXAMPLES["zero_sum_bad_fit"]


@pytest.mark.parametrize(
    ("answer", "expected_fragment"),
    [
        ([1, 2, 3], "Give `x, y`"),
        (7, "Give `x, y`"),
        (([0, 1], [np.nan, 1]), "NaN"),
        (([0, 1], [[1, 2], [3]]), "`y` should be a list of numbers"),
        (([0], [0]), "lie on the line"),
        (([0, 1], "ab"), "is text"),
    ],
)
def test_wrong_example_is_diagnosed(answer, expected_fragment):
    assert expected_fragment in get_failure_message(ZERO_SUM, answer)


def test_example_may_contain_functions():
    exercise = Counterexample(
        "vanishing",
        solution="f, x = np.sin, [0, np.pi]",
        conditions={"np.allclose(f(x), 0)": "It does not vanish."},
    )
    assert check(exercise, (lambda x: x * (x - 1), np.arange(2))).passed
    assert "could not be tested" in get_failure_message(exercise, (lambda: 0, [1, 2]))

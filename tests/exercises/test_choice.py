"""Choice: the spelling of labels, and multiple selection."""

import numpy as np
import sympy as sp

from lsq_helpers import check
from lsq_helpers.exercises import Choice
from tests.exercises.examples import EXAMPLES, get_failure_message


def test_labels_ignore_case_brackets_and_filler_words():
    for answer in [("Same", "(b)"), ["same ", "B."], "same, b", ("stays the same", "b")]:
        assert check(EXAMPLES["shifted_spread"], answer).passed
    for answer in [2, "2", 2.0, np.int64(2), sp.Integer(2), "(2)", [2], "line 2"]:
        assert check(EXAMPLES["slip_in_derivative"], answer).passed
    assert "Choose one of" in get_failure_message(EXAMPLES["shifted_spread"], ("not the same", "b"))
    assert "Choose one of `1`, `2`, `3`" in get_failure_message(
        EXAMPLES["slip_in_derivative"], (1, 2, 3)
    )
    assert "`prediction` right, but not `reason`" in get_failure_message(
        EXAMPLES["shifted_spread"], "same c"
    )


def test_several_options_are_compared_as_a_set():
    exercise = Choice(
        "all", options="A B C D", several=True, solution='"A C"', mistakes={'"A B C"': "Not B."}
    )
    for answer in [{"c", "a"}, "C, A", "AC", "A and C"]:
        assert check(exercise, answer).passed
    assert "not complete" in get_failure_message(exercise, "a")
    assert get_failure_message(exercise, "a b") == get_failure_message(exercise, "ABCD") == "Not B."
    assert "does not belong" in get_failure_message(exercise, "a d")
    assert "At least one of the options" in get_failure_message(exercise, [])
    assert "`A`, `B`" in get_failure_message(exercise, "E")

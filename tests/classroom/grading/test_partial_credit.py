"""Each number or formula of an answer earns its share. Expected points are worked out by hand."""

from dataclasses import replace

import pytest

from lsq_helpers.classroom.assignment import Assignment
from lsq_helpers.classroom.authoring.handout import build_handout
from lsq_helpers.classroom.authoring.validation import validate_assignment
from lsq_helpers.classroom.example import fill_handout, run_notebook
from lsq_helpers.classroom.grading.statuses import Status
from lsq_helpers.classroom.problems import Data, Problem
from lsq_helpers.classroom.schema import FORMAT_VERSION, parse_assignment, serialize_assignment
from lsq_helpers.exercises import Formula, Number
from tests.classroom.solving import grade_notebook

LINE = Problem(
    Number("line", solution="a, b, c = k / 3, 10 - k, 7", answer="a, b, c", decimals=2),
    points=8,
    weights={"a": 2},
    follows={"b": "10 - 3 * a"},
)
DOUBLE = Problem(
    Number("double", solution="d = 2 * k / 3", decimals=2), points=1, follows={"d": "2 * a"}
)
VECTOR = Problem(Number("vector", solution="v = [1, 2, 3, k]"), points=2)
FORMULAS = Problem(
    Formula("formulas", symbols="x", solution="f, g = x**2, x**2 + x", answer="f, g"),
    points=4,
    follows={"g": "f + x"},
)
ASSIGNMENT = Assignment(
    "shares", "Shares", [Data("k", "k = 5"), LINE, DOUBLE, VECTOR, FORMULAS], FORMAT_VERSION
)


def grade_sources(shell, assignment=ASSIGNMENT, **answers):
    notebook = fill_handout(build_handout(assignment), assignment, "s001", answers)
    return grade_notebook(run_notebook(notebook, shell), assignment)


@pytest.mark.parametrize(
    ("values", "expected_points"),
    [
        ("1.67, 5, 7", 8),
        ("1.67, 5, 0", 6),
        ("1.67, 5, ...", 6),
        ("1.67, 'five', 7", 6),
        ("1.67, [5, 5], 7", 6),
        ("9, 5, 7", 4),
        ("2, 4, 7", 4),  # b follows from the wrong a
        ("2, 4.1, 7", 2),
        ("1.14, 6.57, 7", 4),  # b follows from a = 8 / 7, before rounding
        ("1.67, 4.99, 7", 6),  # a is correct, so b was only rounded too early
        ("0, 10, 7", 2),  # nothing follows from a wrong 0
        ("np.nan, np.nan, 7", 2),
        ("..., 4, 7", 2),
        ("1, 1, 1", 0),
    ],
)
def test_numbers_earn_weighted_shares(shell, values, expected_points):
    assert grade_sources(shell, line=f"a, b, c = {values}")["line"].points == expected_points


@pytest.mark.parametrize(
    ("values", "expected_points"),
    [
        ("x**2, x", 2),
        ("x**3, x**3 + x", 2),
        ("x**2, ...", 2),
        ("x**3, x**4", 0),
        ("x, x * x + x", 2),
    ],
)
def test_formulas_earn_shares(shell, values, expected_points):
    assert grade_sources(shell, formulas=f"f, g = {values}")["formulas"].points == expected_points


@pytest.mark.parametrize(("value", "expected_points"), [("[1, 2, 0, 5]", 1.5), ("[1, 2, 3]", 0)])
def test_list_entries_earn_equal_shares(shell, value, expected_points):
    assert grade_sources(shell, vector=f"v = {value}")["vector"].points == expected_points


def test_value_follows_from_an_earlier_part(shell):
    grades = grade_sources(shell, line="a, b, c = 2, 5, 7", double="d = 4")
    assert (grades["line"].status, grades["double"].points) == (Status.PARTLY_CORRECT, 1)
    assert "`d`, which follows" in grades["double"].message
    assert grade_sources(shell, line="a, b, c = 3, 5, 7", double="d = 4")["double"].points == 0


def test_version_1_and_partial_credit_false_are_all_or_nothing(shell):
    version_1 = parse_assignment(serialize_assignment(replace(ASSIGNMENT, version=1)))
    line = replace(LINE, partial_credit=False, weights={}, follows={})
    for assignment in (version_1, replace(ASSIGNMENT, items=[ASSIGNMENT.items[0], line])):
        grade = grade_sources(shell, assignment, line="a, b, c = 1.67, 5, 0")["line"]
        assert (grade.points, grade.status) == (0, Status.WRONG)


@pytest.mark.parametrize("expression", ["10 - 2 * a", "10 - k", "c - 2", "unknown"])
def test_invalid_follow_through_is_refused(expression):
    validate_assignment(ASSIGNMENT)
    items = [ASSIGNMENT.items[0], replace(LINE, follows={"b": expression})]
    with pytest.raises(ValueError, match=r"follows\['b'\].*'line'"):
        validate_assignment(replace(ASSIGNMENT, items=items))

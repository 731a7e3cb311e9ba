"""Lesson 2's identities for every N and on exact numbers, and the numbers in its prose."""

import statistics
from fractions import Fraction

import numpy as np
import pytest
import sympy as sp

import lsq_helpers as lsq
from lsq_helpers.sums import equal, mean, n, total
from tests.exact_sums import draw_fractions, evaluate_exactly
from tests.lessons.prose import assert_quoted

X = sp.IndexedBase("x")
center = mean(X[n])
variance = mean((X[n] - center) ** 2)
scale, shift = sp.symbols("scale shift")
converted = scale * X[n] + shift

IDENTITIES = {
    "deviations cancel": (total(X[n] - center), sp.S.Zero),
    "square taken apart": (
        mean(X[n] ** 2),
        variance + 2 * center * mean(X[n] - center) + center**2,
    ),
    "mean square": (mean(X[n] ** 2), variance + center**2),
    "change of units": (mean((converted - mean(converted)) ** 2), scale**2 * variance),
}


@pytest.mark.parametrize("name", IDENTITIES)
def test_identity_holds_symbolically_and_exactly(name):
    left, right = IDENTITIES[name]
    assert equal(left, right)
    assert not equal(left, right + center**2)
    for size in (1, 2, 7):
        assert evaluate_exactly(left - right, x=draw_fractions(size, seed=2), scale=3, shift=5) == 0


def test_quoted_gauge_statistics_match_standard_library():
    readings = [10, 20, 30, 40, 50]
    assert_quoted(
        "02",
        f"= {statistics.mean(abs(value - 30) for value in readings)} \\text{{ newtons}}",
        f"/5 = {statistics.pvariance(readings)}$",
        f"calculator may say {statistics.stdev(readings):.1f}",
        f"from {statistics.pstdev(readings):.1f} to {statistics.pstdev([0, 30, 30, 30, 60]):.1f}",
    )


def test_scores_are_minimal_at_median_and_mean(lesson):
    corners = lesson.centres[1:-1][abs(np.diff(lesson.by_distance, 2)) > 1e-9]
    assert list(corners) == [10, 20, 60]
    assert np.diff(lesson.by_square, 3) == pytest.approx(0, abs=1e-9)
    lowest = lesson.centres[[np.argmin(lesson.by_distance), np.argmin(lesson.by_square)]]
    assert list(lowest) == [20, 30]


def test_quoted_elephant_share_matches_data():
    mammals = lsq.load("mammals")
    heaviest = mammals.loc[mammals["body_kg"].idxmax()]
    squares = len(mammals) * statistics.pvariance(mammals["body_kg"])
    share = (heaviest["body_kg"] - statistics.mean(mammals["body_kg"])) ** 2 / squares
    assert_quoted("02", heaviest["species"], f"{len(mammals)} species", f"{share:.0%} of the sq")


def test_unit_conversion_exercise_matches_example():
    fahrenheit = [Fraction(9, 5) * celsius + 32 for celsius in (15, 25)]
    measures = statistics.mean, statistics.pstdev, statistics.pvariance
    assert lsq.check("change_of_units", [measure(fahrenheit) for measure in measures]).passed


def test_single_outlier_formula_matches_variance():
    N, d = sp.symbols("N d")
    formula = (N - 1) * d**2 / N**2
    assert lsq.check("one_wild_reading", formula).passed
    for size in (2, 3, 100):
        readings = [Fraction(7)] * (size - 1) + [Fraction(57)]
        assert statistics.pvariance(readings) == formula.subs({N: size, d: 50})
    assert 4.9 < statistics.pstdev(readings) < 5


def compute_with_early_return(x):
    total = 0
    for value in x:
        total += (value - sum(x) / len(x)) ** 2
        return total / len(x)


def compute_in_place(x):
    x -= x.mean()
    return (x**2).mean()


@pytest.mark.parametrize(
    ("answer", "expected_text"),
    [
        (statistics.variance, "$N - 1$"),
        (lambda x: sum((v - sum(x) / len(x)) ** 2 for v in x) / (len(x) - 1), "$N - 1$"),
        (statistics.pstdev, "standard deviation"),
        (lambda x: sum(x - x.mean()) ** 2 / len(x), "cancel"),
        (compute_with_early_return, "inside the loop"),
        (compute_in_place, "change"),
    ],
)
def test_check_diagnoses_common_variance_errors(answer, expected_text):
    assert lsq.check("variance", statistics.pvariance).passed
    result = lsq.check("variance", answer)
    assert not result.passed
    assert expected_text in result.message

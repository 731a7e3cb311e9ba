"""Lesson 3's identities for every N and on exact numbers, and the numbers in its prose."""

import statistics

import numpy as np
import pytest
import sympy as sp
from scipy import stats

import lsq_helpers as lsq
from lsq_helpers.sums import N, equal, mean, n, total
from tests.exact_sums import draw_fractions, evaluate_exactly
from tests.lessons.prose import assert_quoted

X, Y = sp.IndexedBase("x"), sp.IndexedBase("y")
a, b = sp.symbols("a b")
residual = Y[n] - (a * X[n] + b)
error = total(residual**2)
variance = mean((residual - mean(residual)) ** 2)
best_intercept = mean(Y[n]) - a * mean(X[n])

IDENTITIES = {
    "error in two parts": (error, N * variance + N * mean(residual) ** 2),
    "variance ignores b": (variance, variance.xreplace({b: 0})),
    "mean residual": (mean(residual), best_intercept - b),
    "floor of the valley": (
        error,
        error.xreplace({b: best_intercept}) + N * (b - best_intercept) ** 2,
    ),
}


@pytest.mark.parametrize("name", IDENTITIES)
def test_identity_holds_symbolically_and_exactly(name):
    left, right = IDENTITIES[name]
    assert equal(left, right)
    for size in (1, 2, 7):
        points = {"x": draw_fractions(size, seed=3), "y": draw_fractions(size, seed=4)}
        assert evaluate_exactly(left - right, **points, a=3, b=-2) == 0


def test_mean_square_is_not_the_variance():
    assert not equal(error / N, variance)


def test_quoted_rule_statistics_match_residuals(lesson):
    first, second = lesson.distance - 3 * lesson.speed, lesson.distance - (5 * lesson.speed - 35)
    assert 0.99 < sum(second**2) / sum(first**2) < 1
    assert statistics.pvariance(first) < statistics.pvariance(second)
    assert abs(statistics.mean(second)) < abs(statistics.mean(first))
    assert_quoted(
        "03",
        f"by {-statistics.mean(first):.2f} feet",
        f"$y = {statistics.mean(lesson.distance):.2f}$",
        f"is {statistics.mean(first**2):.1f} and the variance {statistics.pvariance(first):.1f}",
    )


def test_four_point_error_matches_quoted_polynomials(lesson):
    assert sp.expand(lesson.E.subs(a, 2)) == 4 * b**2 + 4 * b + 6
    error_at_best_intercept = lesson.E.subs(b, (9 - 5 * a) / 2)
    assert sp.expand(error_at_best_intercept - 5 * (a - sp.Rational("1.4")) ** 2) == sp.Rational(
        "3.2"
    )
    assert np.polyfit(lesson.x4, lesson.y4, 1) == pytest.approx([1.4, 1])


def test_contour_levels_are_closed_within_grid(lesson):
    boundary_heights = [lesson.heights[[0, -1]], lesson.heights[:, [0, -1]].T]
    assert lesson.heights.min() < lesson.levels[0] < lesson.levels[-1] < np.min(boundary_heights)


def test_grid_search_intercept_error_matches_prose(lesson):
    exact = stats.linregress(lesson.speed, lesson.distance)
    slope_error = exact.slope - lesson.slopes.flat[lesson.best]
    intercept_error = lesson.intercepts.flat[lesson.best] - exact.intercept
    assert 0.45 < intercept_error < 0.5
    assert intercept_error == pytest.approx(slope_error * lesson.speed.mean(), rel=0.05)
    assert exact.slope * 4 + exact.intercept < 0
    assert_quoted(
        "03",
        f"about {slope_error:.2f} too small",
        f"\\bar x = {lesson.speed.mean():.1f}$",
        f"{lesson.errors.size:,} lines",
    )


def sum_over_two_loops(a, b, x, y):
    return sum((v - (a * u + b)) ** 2 for u in x for v in y)


def sum_from_index_one(a, b, x, y):
    return sum((y[n] - (a * x[n] + b)) ** 2 for n in range(1, len(x)))


@pytest.mark.parametrize(
    ("answer", "expected_text"),
    [
        (lambda a, b, x, y: sum((y - a * x + b) ** 2), "wrong sign"),
        (lambda a, b, x, y: sum(y - (a * x + b)) ** 2, "squared the sum"),
        (lambda b, a, x, y: sum((y - (a * x + b)) ** 2), "swapped"),
        (lsq.absolute_error, "absolute values"),
        (sum_over_two_loops, "One loop"),
        (sum_from_index_one, "counts from 0"),
    ],
)
def test_check_diagnoses_common_squared_error_mistakes(answer, expected_text):
    result = lsq.check("squared_error", answer)
    assert not result.passed
    assert expected_text in result.message

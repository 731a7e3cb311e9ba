"""Lesson 1's claims and quoted numbers, worked out without the package's fits."""

import itertools

import numpy as np
import pytest
import sympy as sp
from scipy import stats

import lsq_helpers as lsq
from lsq_helpers.lessons.registry import find_exercise
from tests.lessons.prose import assert_quoted

x, y = lsq.spring()
reference = stats.linregress(x, y)


def compute_error(a, b):
    return np.sum((y - a * x - b) ** 2)


def test_figure_1_follows_the_papers_recipe():
    assert x == pytest.approx([5 + n / 5 for n in range(1, 101)])
    assert y == pytest.approx(5 * x + np.random.RandomState(117866).normal(0, 4, 100))
    assert_quoted(
        "01", f"$y = {reference.slope:.2f}x + {reference.intercept:.2f}$", "simulated", "picked"
    )


def test_single_measurements_and_neighbours_disagree():
    stiffness = y / x
    assert 1.3 < stiffness[2] / stiffness[0] < 4 / 3
    decrease_count = sum(after < before for before, after in itertools.pairwise(y))
    assert_quoted(
        "01",
        f"$k = {stiffness[0]:.2f}$",
        f"Of the 99 pairs, {decrease_count} claim",
        f"slope by {4 / (x[1] - x[0]):.0f} N/m",
    )


def test_two_point_formulas_solve_the_system():
    a, b, x1, x2, y1, y2 = sp.symbols("a b x1 x2 y1 y2")
    line = sp.solve([a * x1 + b - y1, a * x2 + b - y2], [a, b])
    assert sp.cancel(line[a] - (y2 - y1) / (x2 - x1)) == 0
    assert sp.cancel(line[b] - (y1 - line[a] * x1)) == 0


@pytest.mark.parametrize(("shift", "percent"), [(1.2, 10), (0.4, 1)])
def test_intercept_shift_raises_error_by_quoted_percentage(shift, percent):
    ratio = compute_error(reference.slope, reference.intercept + shift) / compute_error(
        reference.slope, reference.intercept
    )
    assert round(100 * (ratio - 1)) == percent
    assert_quoted("01", f"{shift} newtons")


def test_true_line_has_larger_error_and_sample_is_closer_than_median():
    assert compute_error(5, 0) > compute_error(reference.slope, reference.intercept)
    samples = 5 * x + np.random.RandomState(0).normal(0, 4, (1000, 100))
    slopes = np.polyfit(x, samples.T, 1)[0]
    assert np.median(abs(slopes - 5)) > abs(reference.slope - 5)


def test_each_criterion_selects_a_different_line(lesson):
    absolute_residuals = np.array(
        [abs(lesson.velocity - a * lesson.distance - b) for a, b in lesson.lines.values()]
    )
    penalties = [
        (absolute_residuals >= 100).sum(axis=1),
        absolute_residuals.max(axis=1),
        absolute_residuals.sum(axis=1),
    ]
    assert [list(np.flatnonzero(item == item.min())) for item in penalties] == [[0], [1], [2]]


def test_lines_through_two_of_three_points_miss_by_4_4_and_2():
    point_x, point_y = np.array([0, 1, 2]), np.array([0, 3, 2])
    lines = [np.polyfit(point_x[pair], point_y[pair], 1) for pair in ([0, 1], [1, 2], [0, 2])]
    assert [max(abs(point_y - np.polyval(line, point_x))) for line in lines] == pytest.approx(
        [4, 4, 2]
    )


def test_curve_exercise_matches_linear_solve():
    coefficients = np.linalg.solve([[1, n, 2**n] for n in range(3)], [2, 3, 7])
    assert lsq.check("curve_through_three", coefficients).passed


def test_average_slope_depends_only_on_end_points():
    forces = list(sp.symbols("y1:12"))

    def compute_average_slope():
        return sum(2 * (after - before) for before, after in itertools.pairwise(forces)) / 10

    assert compute_average_slope() == (forces[-1] - forces[0]) / 5
    forces[0], forces[5], forces[10] = 1, 31, 25
    assert compute_average_slope() == sp.Rational("4.8")
    forces[5], forces[10] = 13, sp.Rational("26.5")
    assert lsq.check("average_slope", compute_average_slope()).passed
    assert f"{(y[-1] - y[0]) / (x[-1] - x[0]):.2f}" in find_exercise("average_slope").explanation

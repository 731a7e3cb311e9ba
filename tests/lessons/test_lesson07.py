"""Lesson 7's theorems, and the numbers in its prose that no output shows."""

from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
import sympy as sp
from scipy.optimize import linprog

import lsq_helpers as lsq
from lsq_helpers import sums
from lsq_helpers.sums import N, n
from tests.lessons.prose import assert_quoted


def solve_least_absolute(columns, y):
    """Return the coefficients and the minimum error, from a linear program."""
    A, identity = np.column_stack(columns), np.eye(len(y))
    costs = [0] * len(columns) + [1] * 2 * len(y)
    bounds = [(None, None)] * len(columns) + [(0, None)] * 2 * len(y)
    result = linprog(costs, A_eq=np.hstack([A, identity, -identity]), b_eq=y, bounds=bounds)
    return result.x[: len(columns)], result.fun


def compute_two_point_errors(x, y):
    """Return the exact E_abs of each line through two of these integer points."""
    points = [(int(u), int(v)) for u, v in zip(x, y, strict=True)]
    return [
        sum(abs(v - v0 - Fraction(v1 - v0, u1 - u0) * (u - u0)) for u, v in points)
        for (u0, v0), (u1, v1) in combinations(points, 2)
        if u0 != u1
    ]


def test_mean_minimises_squares_for_every_n():
    Y, c = sp.IndexedBase("y"), sp.Symbol("c")
    mean = sums.mean(Y[n])
    split = sums.total((Y[n] - mean) ** 2) + N * (mean - c) ** 2
    assert sums.equal(sums.total((Y[n] - c) ** 2), split)


@pytest.mark.parametrize("seed", range(12))
def test_theorems_hold_on_small_data_with_ties(seed):
    random = np.random.RandomState(seed)
    x, y = np.append([0, 1], random.randint(6, size=3 + seed)), random.randint(9, size=5 + seed)
    assert np.abs(y - np.median(y)).sum() == pytest.approx(solve_least_absolute([x**0], y)[1])
    (a, b), min_error = solve_least_absolute([x, x**0], y)
    assert float(min(compute_two_point_errors(x, y))) == pytest.approx(min_error)

    residuals = y - (a * x + b)
    assert max(np.sum(residuals > 1e-9), np.sum(residuals < -1e-9)) <= len(x) / 2
    raised = y + 50 * (residuals > 1e-9)
    assert solve_least_absolute([x, x**0], raised)[1] == pytest.approx(
        np.abs(raised - a * x - b).sum()
    )


@pytest.mark.parametrize("pivot", range(5))
def test_error_about_pivot_is_weighted_sum_of_distances(pivot):
    x, y = np.array([0, 2, 2, 3, 7]), np.array([4, -1, 6, 5, 2])
    dx, dy = x - x[pivot], y - y[pivot]
    is_off_pivot = dx != 0
    for a in np.linspace(-7, 7, 29):
        weighted_distances = abs(dx[is_off_pivot]) @ abs(dy[is_off_pivot] / dx[is_off_pivot] - a)
        error = lsq.absolute_error(a, y[pivot] - a * x[pivot], x, y)
        assert error == pytest.approx(abs(dy[~is_off_pivot]).sum() + weighted_distances)


def test_derivatives_count_signs():
    x, y = lsq.spring()
    signs, step = np.sign(y - 4.9 * x - 1), 1e-7
    totals = lsq.absolute_error([4.9, 4.9 + step, 4.9], [1, 1, 1 + step], x, y)
    assert (totals[1:] - totals[0]) / step == pytest.approx([-signs @ x, -signs.sum()], rel=1e-4)


def test_quoted_spring_values_match_linear_program():
    x, y = lsq.spring()
    (a, b), min_error = solve_least_absolute([x, x**0], y)
    assert y[89] > a * x[89] + b
    assert_quoted(
        "07",
        f"{y[89]:.1f} N becomes 1207 N",
        f"= {solve_least_absolute([x], y)[1]:.2f}$, against the least value of {min_error:.2f}",
        f"from 6 to {np.mean([1, 2, 4, 7, 160])}",
    )
    assert np.abs(x - 15).sum() == pytest.approx(500)  # the total weight in Exercise 7E


def test_efficiency_loss_matches_simulation():
    x, _ = lsq.spring()
    slopes = [lsq.fit_line_absolute(x, y).a for y in lsq.simulate(x, 5, 0, 4, 4000, seed=7)]
    ratio = np.std(slopes) / (4 / np.sqrt(100 * x.var()))
    assert ratio == pytest.approx(1.25, abs=0.04)
    assert_quoted("07", f"roughly {round(100 * ratio**2, -1):.0f} measurements")


def test_boscovich_slopes_match_linear_program():
    table = lsq.load("boscovich")
    x, y = table["sin2_latitude"].to_numpy(), table["degree_length_toise"].to_numpy()
    constrained_slope = solve_least_absolute([x - x.mean()], y - y.mean())[0][0]
    free_slope = solve_least_absolute([x, x**0], y)[0][0]
    assert [round(slope) for slope in (constrained_slope, free_slope, np.polyfit(x, y, 1)[0])] == [
        692,
        800,
        723,
    ]


def test_tie_example_has_several_minimizers():
    assert sorted(compute_two_point_errors([0, 1, 2, 3], [0, 1, 1, 0])) == [2, 2, 2, 2, 4, 4]


def test_quoted_engel_slopes_match_data_without_maximum():
    x, y = lsq.load("engel").sort_values("income_francs").to_numpy()[:-1].T
    squares, absolute = np.polyfit(x, y, 1)[0], solve_least_absolute([x, x**0], y)[0][0]
    assert_quoted("07", f"the slopes become {squares:.2f} and {absolute:.2f}")


def test_giant_stars_hold_nearly_half_the_weight():
    x, _ = lsq.load("stars_cyg_ob1").to_numpy().T
    weighted_distances = np.abs(x - np.median(x))
    assert (
        np.sum(x < 3.6) == 4
        and 0.4 < weighted_distances[x < 3.6].sum() / weighted_distances.sum() < 0.5
    )

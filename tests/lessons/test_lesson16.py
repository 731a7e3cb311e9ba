"""Lesson 16's formulas, and the numbers in its prose that no output shows."""

import numpy as np
import pytest
import sympy as sp
from scipy import stats

import lsq_helpers as lsq
from lsq_helpers import sums
from lsq_helpers.sums import n
from tests.lessons.prose import assert_quoted


def test_perpendicular_error_in_terms_of_moments_for_every_n(lesson):
    a, x, y = sp.Symbol("a"), sp.IndexedBase("x")[n], sp.IndexedBase("y")[n]
    mean_square = sums.mean((y - sums.mean(y) - a * (x - sums.mean(x))) ** 2)
    expected = lesson.cov(y, y) - 2 * a * lesson.cov(x, y) + a**2 * lesson.cov(x, x)
    assert sums.equal(mean_square, expected)


def test_orthogonal_slope_is_principal_axis_and_york_line_with_equal_bars(lesson):
    x, y = lesson.xs[0], lesson.ys[0]
    slope = lesson.slope_formula(x.std(), y.std(), np.cov(x, y, ddof=0)[0, 1])
    direction = np.linalg.eigh(np.cov(x, y))[1][:, -1]
    assert slope == pytest.approx(direction[1] / direction[0])
    assert slope == pytest.approx(lsq.fit_line(x, y, sigma=1, sigma_x=1).a)


def test_attenuation_formula_is_limit_for_many_points():
    random = np.random.RandomState(0)
    true_x = random.normal(0, 4, 200_000)
    fit = lsq.fit_line(random.normal(true_x, 2), random.normal(2 * true_x, 3))
    assert fit.a == pytest.approx(2 * 16 / (16 + 4), abs=0.01)
    assert_quoted("16", f"the slope is {1 - 1 / (1 + 0.1**2):.0%} low")


def test_berkson_error_leaves_slope_unbiased():
    random, dial = np.random.RandomState(0), np.linspace(0, 10, 200_000)
    length = random.normal(2 * random.normal(dial, 2), 1)
    assert lsq.fit_line(dial, length).a == pytest.approx(2, abs=0.015)
    assert lsq.fit_line(dial[::20], length[::20], sigma=1, sigma_x=2).a > 2.5


def test_chi_squared_claims(lesson):
    assert lesson.york.error < stats.chi2.ppf(0.9, 8) < stats.chi2.ppf(0.999, 8)
    assert lesson.weighted.error > stats.chi2.ppf(0.999, 8)
    assert lesson.weighted.a < lesson.york.a < 0
    assert round(stats.chi2.ppf(0.95, 98), 1) == 122.1
    assert_quoted(
        "16", f"{lesson.york.error:.1f} is ordinary", f"{lesson.weighted.error:.1f} would"
    )


def test_calibration_claims(lesson):
    assert 1 / lesson.spread**2 > 0.8
    multiplier = stats.t.ppf(0.975, lesson.calibration.degrees_of_freedom)
    assert_quoted("16", f"reaches {multiplier:.2f} of these")

"""Straight lines, by each least-squares function, against exact and published values."""

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import assume, given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import lsq_helpers as lsq
from tests.core.cases import LEAST_SQUARES_LINE_FITS
from tests.exact import solve_polynomial_exactly


@pytest.fixture(params=LEAST_SQUARES_LINE_FITS)
def fit_line(request):
    return LEAST_SQUARES_LINE_FITS[request.param]


def test_spring_line_matches_paper(fit_line):
    fit = fit_line(*lsq.spring())
    assert fit.coefficients.round(2).tolist() == [4.99, 0.48]
    assert round(lsq.fit_line_absolute(*lsq.spring()).a, 2) == 5.03


def test_timestamps_give_exact_coefficients(fit_line):
    fit = fit_line(1700000000 + np.arange(5), [1, 3, 5, 7, 9])
    # The last bit from fit_basis depends on the BLAS library.
    tolerance = 1e-15 if fit_line is LEAST_SQUARES_LINE_FITS["basis"] else 0
    assert fit.coefficients == pytest.approx([2, -3399999999], rel=tolerance, abs=0)


@pytest.mark.parametrize("x_unit", [1e-200, 1e-15, 1e15, 1e200])
@pytest.mark.parametrize("y_unit", [1e-90, 1, 1e90])
def test_results_scale_with_units(fit_line, x_unit, y_unit):
    x, y = np.array([1, 2, 3, 4]), np.array([9, 8, 7.5, 6])
    fit, unscaled = fit_line(x * x_unit, y * y_unit), sm.OLS(y, np.vander(x, 2)).fit()
    units = np.array([y_unit / x_unit, y_unit])
    assert_allclose(fit.coefficients, unscaled.params * units)
    assert_allclose(fit.standard_errors, unscaled.bse * units)
    assert fit.r_squared == pytest.approx(unscaled.rsquared)


def test_constant_y_has_undefined_r_squared(fit_line):
    fit = fit_line([1, 2, 4], [0.1, 0.1, 0.1])
    assert fit.coefficients.tolist() == [0, 0.1]
    assert np.isnan(fit.r_squared)
    assert "R² = undefined" in repr(fit)
    assert fit_line([1, 2, 4], [0, 0, 0]).coefficients.tolist() == [0, 0]


def test_weights_are_one_over_sigma_squared(fit_line):
    fit = fit_line([0, 1, 2, 3], [0, 1, 2, 5], [1, 1, 1, 2])
    assert_allclose([*fit.coefficients, fit.error], np.array([25, -4, 12]) / 19)


@pytest.mark.parametrize("offset", [0.0, 1e3, 1.7e9, 1e15])
@pytest.mark.parametrize("weighted", [False, True])
def test_offset_x_keeps_13_digits(offset, weighted):
    random = np.random.RandomState(3)
    t = random.randint(0, 50, 30)
    x, y = offset + t, 2 * t + 20 + random.normal(size=30)
    sigma = random.uniform(0.1, 3, 30) if weighted else None
    fit = lsq.fit_line(x, y, sigma)
    assert_allclose(fit.coefficients, solve_polynomial_exactly(x, y, 1, sigma), rtol=1e-13)
    assert_allclose(fit(x), lsq.fit_line(t, y, sigma)(t), rtol=1e-13)


@pytest.mark.parametrize(
    ("name", "x", "y", "a", "b"),
    [
        ("cars", "speed_mph", "distance_ft", 3.9324, -17.5791),
        ("hubble_1929", "distance_mpc", "velocity_km_s", 454.16, -40.78),
        ("galton", "midparent_in", "child_in", 0.6463, 23.942),
        ("engel", "income_francs", "food_francs", 0.48518, 147.475),
        ("boscovich", "sin2_latitude", "degree_length_toise", 723.44, 56737.4),
    ],
)
def test_lines_match_published_values(name, x, y, a, b):
    table = lsq.load(name)
    assert_allclose(lsq.fit_line(table[x], table[y]).coefficients, [a, b], rtol=1e-4)


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.tuples(st.integers(-50, 50), st.integers(-50, 50)), min_size=2, max_size=12))
def test_line_matches_exact_arithmetic(points):
    x, y = zip(*points, strict=True)
    assume(len(set(x)) > 1)
    assert_allclose(lsq.fit_line(x, y).coefficients, solve_polynomial_exactly(x, y, 1), atol=1e-11)

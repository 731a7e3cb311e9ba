"""Fits with errors in x, against published values and a direct minimization."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose
from scipy.optimize import least_squares

import lsq_helpers as lsq

# Pearson's points (1901), with York's weights (1966).
X = np.array([0, 0.9, 1.8, 2.6, 3.3, 4.4, 5.2, 6.1, 6.5, 7.4])
Y = np.array([5.9, 5.4, 4.4, 4.6, 3.5, 3.7, 2.8, 2.8, 2.4, 1.5])
SIGMA_X = np.array([1000, 1000, 500, 800, 200, 80, 60, 20, 1.8, 1]) ** -0.5
SIGMA = np.array([1, 1.8, 4, 8, 20, 20, 70, 70, 100, 500]) ** -0.5


@pytest.mark.parametrize(
    "fit",
    [
        lambda: lsq.fit_line(X, Y, SIGMA, sigma_x=SIGMA_X),
        lambda: lsq.fit_curve(X, Y, "a*x + b", sigma=SIGMA, sigma_x=SIGMA_X),
    ],
)
def test_york_line_matches_published_values(fit):
    result = fit()
    assert_allclose(result.coefficients, [-0.480533, 5.479910], atol=1e-6)
    assert_allclose(result.standard_errors, [0.057985, 0.294971], atol=1e-6)
    assert result.error == pytest.approx(11.8664, abs=5e-5)
    assert_allclose([result.x, result.sigma, result.sigma_x], [X, SIGMA, SIGMA_X])
    assert_allclose(result.residuals, Y - result(X))
    assert_allclose(result.effective_sigma, np.hypot(SIGMA, result.a * SIGMA_X), rtol=1e-5)


def test_exchanging_axes_inverts_slope():
    fit, exchanged = lsq.fit_line(X, Y, SIGMA, SIGMA_X), lsq.fit_line(Y, X, SIGMA_X, SIGMA)
    assert_allclose(exchanged.propagate_error("1/a"), [fit.a, fit.standard_errors[0]], rtol=1e-11)


@pytest.mark.parametrize("sigma", [None, 0])
def test_line_with_exact_y_inverts_the_fit_of_x_to_y(sigma):
    (slope, intercept), covariance = np.polyfit(Y, X, 1, w=1 / SIGMA_X, cov="unscaled")
    fit = lsq.fit_line(X, Y, sigma, sigma_x=SIGMA_X)
    assert_allclose(fit.propagate_error("1/a"), [slope, covariance[0, 0] ** 0.5], rtol=1e-10)
    assert_allclose(fit.propagate_error("-b/a"), [intercept, covariance[1, 1] ** 0.5], rtol=1e-10)
    assert fit.error == pytest.approx(np.sum(((X - slope * Y - intercept) / SIGMA_X) ** 2))


def test_curve_with_exact_y_inverts_the_fit_of_x_to_y():
    (slope, _), covariance = np.polyfit(np.log(Y), X, 1, w=1 / SIGMA_X, cov="unscaled")
    fit = lsq.fit_curve(X, Y, "A*exp(-x/tau)", sigma_x=SIGMA_X)
    assert_allclose(fit.propagate_error("tau"), [-slope, covariance[0, 0] ** 0.5], rtol=1e-5)


@pytest.mark.parametrize("y", [[5, 2, 1, -0.1], [2, 2, 2, 2]])
def test_exact_y_that_the_curve_cannot_slope_through_is_rejected(y):
    with pytest.raises(ValueError, match=r"Pass sigma\b"):
        lsq.fit_curve([0, 1, 2, 3], y, "A*exp(k*x)", sigma_x=0.1)


def test_zero_sigma_x_gives_weighted_line():
    fit, expected = lsq.fit_line(X, Y, SIGMA, sigma_x=0), lsq.fit_line(X, Y, SIGMA)
    assert_allclose(fit.intervals(), expected.intervals(), rtol=1e-12)


@pytest.mark.parametrize(("offset", "x_unit", "y_unit"), [(1.7e9, 1, 1), (0, 1e-100, 1e90)])
def test_york_line_is_independent_of_origin_and_units(offset, x_unit, y_unit):
    fit = lsq.fit_line(X * x_unit + offset, Y * y_unit, SIGMA * y_unit, SIGMA_X * x_unit)
    assert fit.a * x_unit / y_unit == pytest.approx(-0.480533, abs=1e-6)


@settings(derandomize=True, deadline=None, max_examples=40)
@given(st.integers(0, 10**6))
def test_york_line_is_global_minimum(seed):
    random = np.random.RandomState(seed)
    x, y = random.normal(size=(2, 6))
    sigma, sigma_x = 10 ** random.uniform(-2, 0.5, (2, 6))
    slopes = np.tan(np.linspace(-1.57, 1.57, 20_000))[:, None]
    weights, heights = 1 / (sigma**2 + slopes**2 * sigma_x**2), y - slopes * x
    residuals = heights - np.average(heights, axis=1, weights=weights, keepdims=True)
    min_error = (weights * residuals**2).sum(axis=1).min()
    assert lsq.fit_line(x, y, sigma, sigma_x).error <= min_error * (1 + 1e-9)


def test_curve_matches_minimization_over_true_x():
    def compute_residuals(unknowns):
        (amplitude, tau), true_x = unknowns[:2], unknowns[2:]
        return np.r_[(Y - amplitude * np.exp(-true_x / tau)) / SIGMA, (X - true_x) / SIGMA_X]

    expected = least_squares(compute_residuals, [6, 7, *X], xtol=1e-14, ftol=1e-14, jac="3-point")
    covariance = np.linalg.inv(expected.jac.T @ expected.jac)[:2, :2]
    fit = lsq.fit_curve(X, Y, "A*exp(-x/tau)", sigma=SIGMA, sigma_x=SIGMA_X)
    assert_allclose([*fit.coefficients, fit.error], [*expected.x[:2], 2 * expected.cost], rtol=1e-5)
    assert_allclose(fit.covariance, covariance, rtol=1e-4)


def test_curve_with_constant_has_centered_r_squared():
    assert lsq.fit_curve(X, Y, "a*x^2 + c", sigma=SIGMA, sigma_x=SIGMA_X).r_squared_is_centred


@pytest.mark.parametrize(
    ("sigma", "sigma_x", "message"),
    [
        (None, 0, "sigma_x is 0 at index 0"),
        ([0] + [1] * 9, 1, "sigma .* positive"),
        (1, -1, "sigma_x .* -1"),
        (1, [1, 2], "sigma_x .* 10 points"),
    ],
)
def test_invalid_sigma_x_is_rejected(sigma, sigma_x, message):
    with pytest.raises(ValueError, match=message):
        lsq.fit_line(X, Y, sigma, sigma_x)


def test_vertical_line_is_rejected():
    with pytest.raises(ValueError, match="vertical"):
        lsq.fit_line([-1, 1, -1, 1], [0, 0, 9, 9], sigma=1, sigma_x=1)


@pytest.mark.parametrize("seed", [7, 12])
def test_points_near_a_crest_agree_with_a_fit_that_has_every_x_as_an_unknown(seed):
    random = np.random.RandomState(seed)
    true_x = np.linspace(0.1, 1, 12)
    sigma_x = random.choice([0.005, 0.02]) * random.uniform(0.5, 1.5, 12)
    sigma = random.choice([0.002, 0.05])

    def evaluate_peak(x, height, center, width):
        return height * np.exp(-((x - center) ** 2) / (2 * width**2))

    x = random.normal(true_x, sigma_x)
    y = random.normal(evaluate_peak(true_x, 3, 0.5, 0.12), sigma)

    def compute_residuals(unknowns):
        y_residuals = (evaluate_peak(unknowns[3:], *unknowns[:3]) - y) / sigma
        return np.concatenate([y_residuals, (unknowns[3:] - x) / sigma_x])

    expected = least_squares(compute_residuals, [3, 0.5, 0.12, *true_x], method="lm")
    fit = lsq.fit_curve(x, y, "A*exp(-(x - m)^2/(2*s^2))", sigma=sigma, sigma_x=sigma_x)
    assert (np.abs(fit.coefficients - expected.x[:3]) < 0.01 * fit.standard_errors).all()

"""`propagate_error` and `predict_x`, against closed formulas."""

import numpy as np
import pytest
import sympy as sp
from numpy.testing import assert_allclose

import lsq_helpers as lsq

X, Y = lsq.spring()


def test_propagation_includes_covariance():
    fit = lsq.fit_line(X, Y)
    assert_allclose(fit.propagate_error("a*15.1 + b"), [Y.mean(), fit.noise / 10])
    expected = 4 * np.pi**2 / fit.a * np.array([1, fit.standard_errors[0] / fit.a])
    for formula in ("4*pi**2/a", 4 * sp.pi**2 / sp.Symbol("a")):
        assert_allclose(fit.propagate_error(formula), expected)


def test_propagation_is_accurate_for_timestamps():
    fit = lsq.fit_line(1.7e9 + X, Y)
    assert fit.propagate_error("a*1700000015.1 + b")[1] == pytest.approx(fit.noise / 10, rel=1e-6)


def test_propagation_matches_reparameterized_fit():
    y = np.exp(-X / 7) + np.random.RandomState(0).normal(0, 0.01, len(X))
    half_life = lsq.fit_curve(X, y, "A*2^(-x/T)")
    expected = [half_life.coefficients[1], half_life.standard_errors[1]]
    assert_allclose(lsq.fit_curve(X, y, "A*exp(-k*x)").propagate_error("ln(2)/k"), expected)


@pytest.mark.parametrize(("formula", "message"), [("1/g", "'g' .* a, b"), ("ln(-a)", "undefined")])
def test_propagation_rejects_invalid_formula(formula, message):
    with pytest.raises(ValueError, match=message):
        lsq.fit_line(X, Y).propagate_error(formula)


@pytest.mark.parametrize(
    "fit",
    [
        lsq.fit_line(X, Y),
        lsq.fit_basis(X, Y, [lambda x: x, lambda x: 1]),
        lsq.fit_curve(X, Y, "a*x + b"),
    ],
    ids=["line", "basis", "curve"],
)
def test_predict_x_matches_calibration_formula(fit):
    (slope, intercept), readings = fit.coefficients, np.array([10, 50, 140])
    x = (readings - intercept) / slope
    line_variance = (1 + (x - X.mean()) ** 2 / X.var()) / len(X)
    assert_allclose(fit.predict_x(readings), [x, fit.noise / slope * np.sqrt(1 + line_variance)])
    assert_allclose(fit.predict_x(readings, sigma=0)[1], fit.noise / slope * np.sqrt(line_variance))


def test_predict_x_inverts_curve():
    fit = lsq.fit_polynomial(X, X**2, 2, sigma=1e-6)
    assert fit.predict_x(100, sigma=2) == pytest.approx((10, 0.1))


@pytest.mark.parametrize(
    ("fit", "message"),
    [
        (lsq.fit_line([0, 1, 2, 3], [1, 3, 0, 2]), "slope is within 2 standard errors"),
        (lsq.fit_line([0, 1, 2], [1, 1, 1]), "slope is within 2 standard errors"),
        (lsq.fit_polynomial(X, (X - 15) ** 2, 2), "x = 10 and x = 20|x = 9.9.* and x = 19.9"),
        (lsq.fit_curve(X, 1 - np.exp(-X / 9), "A*(1 - exp(-x/tau))"), "does not reach y = 25"),
        (lsq.fit_line(X, Y, sigma=X), "Pass it to predict_x as sigma"),
    ],
    ids=["insignificant", "flat", "ambiguous", "unreached", "unequal"],
)
def test_predict_x_rejects_undetermined_x(fit, message):
    with pytest.raises(ValueError, match=message):
        fit.predict_x(25)

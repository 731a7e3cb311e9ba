"""Nonlinear fits, against 50-digit arithmetic, SciPy and linear fits."""

import math

import numpy as np
import pytest
import sympy as sp
from numpy.testing import assert_allclose
from scipy.optimize import curve_fit
from scipy.special import erf

import lsq_helpers as lsq
from lsq_helpers.numerics.expression import parse_expression
from lsq_helpers.numerics.nonlinear import fitting

DECAY = "A*exp(-x/tau) + c"
X = np.linspace(0, 10, 30)
Y = 5 * np.exp(-X / 2.2) + 1 + np.random.RandomState(0).normal(0, 0.1, 30)


def compute_decay(x, A, tau, c):
    return A * np.exp(-x / tau) + c


def solve_to_50_digits(model, x, y, start):
    """Return the zero of the gradient of E near `start`, by Newton's method."""
    curve, symbols = sp.sympify(model), [sp.Symbol(name) for name in start]
    points = zip(map(sp.Rational, x), map(sp.Rational, y), strict=True)
    error = sum((value - curve.subs("x", position)) ** 2 for position, value in points)
    root = sp.nsolve(
        [error.diff(symbol) for symbol in symbols], symbols, [*start.values()], prec=50
    )
    return np.array(root, dtype=float).ravel()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("model", "truth", "noise"),
    [
        ("a*(1 - exp(-b*x))", {"a": 240, "b": 0.02}, 0.01),
        ("a*(x**2 + b*x)/(x**2 + c*x + 1)", {"a": 0.2, "b": 2, "c": 0.5}, 0.005),
        ("a*exp(-b*x) + c*exp(-d*x)", {"a": 1, "b": 0.4, "c": 2, "d": 0.9}, 1e-4),
    ],
)
def test_coefficients_have_9_correct_digits(model, truth, noise):
    x = np.arange(1, 13) / 2
    y = parse_expression(model).evaluate(truth | {"x": x})
    y += np.random.RandomState(1).normal(0, noise, len(x))
    fit = lsq.fit_curve(x, y, model, {name: 1.3 * value for name, value in truth.items()})
    expected = solve_to_50_digits(model, x, y, dict(zip(fit.names, fit.coefficients, strict=True)))
    assert_allclose(fit.coefficients, expected, rtol=1e-9)


@pytest.mark.parametrize("model", [DECAY, "y = A e^(-x/tau) + c", sp.sympify(DECAY), compute_decay])
@pytest.mark.parametrize("start", [None, {"A": 1, "tau": 1, "c": 0}])
@pytest.mark.parametrize("sigma", [None, np.linspace(0.05, 0.2, 30)])
def test_each_form_of_model_matches_scipy(model, start, sigma):
    fit = lsq.fit_curve(X, Y, model, start, sigma)
    coefficients, covariance = curve_fit(
        compute_decay, X, Y, [5, 2, 1], sigma, sigma is not None, ftol=1e-14, xtol=1e-14
    )
    assert fit.names == ("A", "tau", "c")
    assert_allclose(fit.coefficients, coefficients, rtol=1e-6)
    assert_allclose(fit.covariance, covariance, rtol=1e-4)
    assert_allclose(fit.residuals, Y - compute_decay(X, *fit.coefficients), atol=1e-13)
    assert fit(20) == pytest.approx(compute_decay(20, *fit.coefficients))


@pytest.mark.parametrize("point_count", [30, 10_000])
def test_linear_model_matches_fit_line(point_count):
    x, y = np.random.RandomState(0).normal(3, 1, (2, point_count))
    curve, line = lsq.fit_curve(x, y, "b + a*x"), lsq.fit_line(x, y)
    assert_allclose([curve.a, curve.b, curve.error], [line.a, line.b, line.error], rtol=1e-9)
    assert_allclose(curve.intervals()[::-1], line.intervals(), rtol=1e-9)
    assert_allclose(curve.band([0, 9], prediction=True), line.band([0, 9], prediction=True))
    assert curve.r_squared == pytest.approx(line.r_squared, abs=1e-12)


def test_sympy_model_may_use_special_functions():
    a, w, x = sp.symbols("a w x")
    assert_allclose(lsq.fit_curve(X, 2 * erf(X / 3), a * sp.erf(x / w)).coefficients, [2, 3])


def test_function_with_variable_arguments_takes_names_from_start():
    fit = lsq.fit_curve(X, Y, lambda x, *p: compute_decay(x, *p), {"u": 5, "v": 2, "w": 1})
    assert_allclose(fit.coefficients, lsq.fit_curve(X, Y, DECAY).coefficients, rtol=1e-9)


@pytest.mark.parametrize("model", ["A/(1 + (x - m)^2)", lambda x, A, m: A / (1 + (x - m) ** 2)])
def test_peak_position_far_from_zero_keeps_its_error(model):
    y = 3 / (1 + (X - 4) ** 2) + np.random.RandomState(0).normal(0, 0.05, len(X))
    shifted, unshifted = lsq.fit_curve(X + 1.7e9, y, model), lsq.fit_curve(X, y, model)
    assert_allclose(shifted.coefficients - [0, 1.7e9], unshifted.coefficients, rtol=1e-5)
    assert_allclose(shifted.standard_errors, unshifted.standard_errors, rtol=1e-4)


def test_singular_derivative_at_origin_is_handled():
    assert_allclose(lsq.fit_curve(X, np.sqrt(3 * X), "sqrt(a*x)").coefficients, [3])


def test_equation_reproduces_curve():
    fit = lsq.fit_curve(X + 2000, -Y, "A*exp(k*(x - 2000)) + c")
    printed = parse_expression(fit.equation.removeprefix("y = ")).evaluate({"x": X + 2000})
    assert np.abs(printed - fit(X + 2000)).max() < 0.02 * fit.noise
    assert "+ -" not in fit.equation


def test_text_form_names_each_coefficient():
    assert repr(lsq.fit_curve(X, Y, DECAY)).endswith(
        "A = 5.131 ± 0.076, tau = 2.175 ± 0.076, c = 1.026 ± 0.041"
    )


@pytest.mark.parametrize(
    ("model", "start", "message"),
    [
        ("a*b*exp(-x/tau)", None, "cannot separate the coefficients a, b:"),
        ("a*exp(b - x/tau)", {"a": 1, "b": 1, "tau": 2}, "cannot separate the coefficients a, b:"),
        (lambda x, a, b: (a + b) * x, None, "cannot separate the coefficients a, b:"),
        ("a*x + 0*b", None, "cannot determine b"),
        ("a*log(x - b)", {"a": 1, "b": 5}, "b = 5, model is undefined at x = 0"),
        ("a*log(-1 - x^2)", None, "undefined"),
        ("A*exp(-t/tau)", None, "no x"),
        ("A*exp(-kx)", None, r"write k\*x"),
        ("2*x", None, "no coefficient"),
        (DECAY, {"T": 1}, "start has 'T'"),
        (DECAY, [1, 1, 1], "start must map names"),
        (DECAY, {"A": math.nan}, r"start\['A'\]"),
        (5, None, "model must be text"),
        (lambda x, a: math.exp(a * x), None, "np.exp and not math.exp"),
        (lambda x, a: a * x[:2], {"a": 1}, "one number for each"),
    ],
)
def test_invalid_model_is_rejected(model, start, message):
    with pytest.raises(ValueError, match=message):
        lsq.fit_curve(X, Y, model, start)


@pytest.mark.parametrize("start", [None, {"A": 1, "tau": 1, "c": 0}])
def test_minimum_at_infinity_is_rejected(start):
    with pytest.raises(ValueError, match="did not converge|cannot separate"):
        lsq.fit_curve(X, 3 - 0.1 * X, DECAY, start)


@pytest.mark.parametrize("start", [{"A": 1, "tau": -1, "c": 0}, {"A": 1, "tau": 1e-3, "c": 1}])
def test_start_that_diverges_is_replaced_by_search(start):
    expected = lsq.fit_curve(X, Y, DECAY).coefficients
    assert_allclose(lsq.fit_curve(X, Y, DECAY, start).coefficients, expected, rtol=1e-9)


def test_large_fit_minimizes_only_on_a_subsample(monkeypatch):
    point_counts, minimize_error = [], fitting.minimize_error

    def record_point_count(model, points, *arguments, **options):
        point_counts.append(len(points.x))
        return minimize_error(model, points, *arguments, **options)

    monkeypatch.setattr(fitting, "minimize_error", record_point_count)
    x = np.linspace(0, 10, 100_000)
    y = np.random.RandomState(len(x)).normal(compute_decay(x, 5, 2.2, 1), 0.1)
    lsq.fit_curve(x, y, DECAY, {"A": 6.25, "tau": 2.75, "c": 1.25})
    assert point_counts == [fitting.SUBSAMPLE_SIZE]


@pytest.mark.parametrize("origin", [0, 1.7e9])
@pytest.mark.parametrize("point_count", [50, 20_000])
def test_function_agrees_with_exact_derivatives_to_9_digits(point_count, origin):
    def compute_peak(x, A, m, s, c):
        return A * np.exp(-(((x - m) / s) ** 2)) + c

    x = origin + np.linspace(0, 1000, point_count)
    y = np.random.RandomState(0).normal(compute_peak(x, 5, origin + 400, 120, 1), 0.3)
    start = {"A": 6, "m": origin + 450, "s": 150, "c": 0}
    fit = lsq.fit_curve(x, y, compute_peak, start)
    expected = lsq.fit_curve(x, y, "A*exp(-((x - m)/s)^2) + c", start)
    assert_allclose(fit.coefficients, expected.coefficients, rtol=1e-9)
    assert_allclose(fit.standard_errors, expected.standard_errors, rtol=1e-5)


def test_start_may_reorder_the_parameters_of_a_function():
    fit = lsq.fit_curve(X, Y, compute_decay, {"c": 1, "tau": 2, "A": 5})
    assert_allclose(fit.coefficients[::-1], lsq.fit_curve(X, Y, DECAY).coefficients, rtol=1e-9)


def test_exact_data_give_exact_zero():
    assert lsq.fit_curve(X, 5 * np.exp(-X / 2), DECAY).coefficients[2] == 0


def test_too_few_points_are_rejected():
    with pytest.raises(ValueError, match="3 coefficients .* 2 points"):
        lsq.fit_curve([0, 1], [2, 1], DECAY)


def test_prediction_rejects_non_pointwise_function():
    fit = lsq.fit_curve(X, Y, lambda x, a, b: a * (x - x.mean()) + b, {"a": 1, "b": 1})
    assert_allclose(fit(X), lsq.fit_line(X, Y)(X))
    with pytest.raises(ValueError, match="not pointwise"):
        fit(6)

"""Without a start, the fit finds the same minimum as it does from the true coefficients."""

import numpy as np
import pytest
from numpy.testing import assert_allclose

import lsq_helpers as lsq
from lsq_helpers.numerics.expression import parse_expression

# Each coefficient is (value, power of the unit of y, power of the unit of x), for x in [0, 1].
AMPLITUDE, BACKGROUND = (3, 1, 0), (1, 1, 0)
MODELS = {
    "A*exp(-x/tau) + c": [AMPLITUDE, (0.3, 0, 1), BACKGROUND],
    "A*exp(k*x)": [(-3, 1, 0), (4, 0, -1)],
    "A*(1 - exp(-k*x))": [AMPLITUDE, (5, 0, -1)],
    "V*x/(K + x)": [AMPLITUDE, (0.2, 0, 1)],
    "A*x^p": [(3, 1, -1.5), (1.5, 0, 0)],
    "A*exp(-(x - mu)^2/(2*s^2)) + c": [AMPLITUDE, (0.6, 0, 1), (0.04, 0, 1), BACKGROUND],
    "A/(1 + ((x - x0)/w)^2) + c": [(-3, 1, 0), (0.3, 0, 1), (0.05, 0, 1), BACKGROUND],
    "L/(1 + exp(-k*(x - x0)))": [AMPLITUDE, (15, 0, -1), (0.4, 0, 1)],
    "A*exp(-x/tau)*cos(w*x + phi) + c": [
        AMPLITUDE,
        (0.5, 0, 1),
        (45, 0, -1),
        (-2, 0, 0),
        BACKGROUND,
    ],
}


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize(("x_unit", "y_unit"), [(1, 1), (1e-6, 1e9), (3e4, 1e-5)])
def test_search_finds_global_minimum_with_conventional_signs(model, x_unit, y_unit):
    expression = parse_expression(model)
    names = [name for name in expression.names if name != "x"]
    values = [
        value * y_unit**y_power * x_unit**x_power for value, y_power, x_power in MODELS[model]
    ]
    truth = dict(zip(names, values, strict=True))
    x = np.linspace(0, 1, 80) * x_unit
    curve = expression.evaluate(truth | {"x": x})
    y = curve + 0.02 * np.ptp(curve) * np.random.RandomState(0).normal(size=len(x))
    expected = lsq.fit_curve(x, y, model, truth).coefficients
    assert_allclose(lsq.fit_curve(x, y, model).coefficients, expected, rtol=1e-7)


def test_search_finds_narrow_peak_among_many_points():
    x = np.linspace(0, 1000, 20_000)
    y = 5 * np.exp(-((x - 613) ** 2) / 2) + np.random.RandomState(0).normal(1, 0.1, len(x))
    fit = lsq.fit_curve(x, y, "A*exp(-(x - mu)^2/(2*s^2)) + c")
    assert (np.abs(fit.coefficients - [5, 613, 1, 1]) < 4 * fit.standard_errors).all()
    assert fit.noise == pytest.approx(0.1, rel=0.02)


def test_partial_start_selects_the_minimum_and_the_order():
    x = np.arange(40.0)
    y = 2 * np.sin(0.3 * x) + np.sin(1.9 * x)
    fit = lsq.fit_curve(x, y, "A*sin(w*x)", start={"w": 1.9})
    assert fit.names == ("w", "A")
    assert fit.coefficients[0] == pytest.approx(1.9, abs=0.02)


@pytest.mark.parametrize("seed", [15, 37])
def test_search_finds_peak_on_sloping_background(seed):
    random = np.random.RandomState(seed)
    x_unit = 10 ** random.uniform(-6, 6)
    model, x = "A*exp(-b*(x - m)^2) + c + d*x", x_unit * np.linspace(0, 1, 60)
    truth = {"A": random.choice([-1, 1]), "m": x_unit * random.uniform(0.2, 0.8), "c": 1}
    truth["d"] = random.uniform(-3, 3) / x_unit
    truth["b"] = 0.5 / (x_unit * random.uniform(0.02, 0.12)) ** 2
    y = parse_expression(model).evaluate(truth | {"x": x}) + random.normal(0, 0.03, 60)
    assert lsq.fit_curve(x, y, model).error == pytest.approx(
        lsq.fit_curve(x, y, model, truth).error
    )


@pytest.mark.parametrize(
    ("model", "x_range", "truth"),
    [
        ("A*exp(-E/(1.38e-23*x))", (280, 360), {"A": 1e12, "E": 1.2e-19}),
        ("I0*(exp(1.602e-19*x/(k*300)) - 1)", (0.4, 0.7), {"I0": 1e-12, "k": 1.38e-23}),
        ("C*b^x + c", (0, 6e5), {"C": 900, "b": 0.999993, "c": 40}),
    ],
)
def test_search_finds_coefficient_that_is_unrelated_to_the_scale_of_x(model, x_range, truth):
    x = np.linspace(*x_range, 12)
    y = parse_expression(model).evaluate(truth | {"x": x})
    assert_allclose(lsq.fit_curve(x, y, model).coefficients, list(truth.values()), rtol=1e-7)


@pytest.mark.parametrize("phase", [-1.2, -0.7, -0.2, 0.3, 0.8, 1.3])
def test_amplitude_of_squared_cosine_is_positive(phase):
    x = np.linspace(0, 2 * np.pi, 30)
    fit = lsq.fit_curve(x, 3 * np.cos(x - phase) ** 2 - 0.1, "A*cos(x - p)^2 + c")
    amplitude, actual_phase, background = fit.coefficients
    assert_allclose([amplitude, np.tan(actual_phase), background], [3, np.tan(phase), -0.1])


@pytest.mark.parametrize("seed", [1, 7, 10])
def test_oscillation_in_timestamps_is_not_replaced_by_an_alias(seed):
    elapsed = np.linspace(0, 1500, 45)
    y = np.random.RandomState(seed).normal(2 * np.sin(2 * np.pi * 0.003 * elapsed + seed), 0.1)
    fit = lsq.fit_curve(1.7e9 + elapsed, y, "A*sin(2*pi*f*(x - d)) + c")
    assert fit.coefficients[1] == pytest.approx(0.003, rel=0.02)


@pytest.mark.parametrize(
    ("model", "values", "point_count", "origin", "seed"),
    [
        ("A*cos(2*pi*x/T + phi) + b*x + c", [1, 0.004, 1, 9, 2], 1500, 0, 0),
        ("A*sin(w*x + p) + B*sin(v*x + q)", [1, 300, 1, 0.4, 470, -2], 1500, 0, 0),
        ("A*(sin(k*(x - m))/(k*(x - m)))^2 + c", [1, 35, 3.25, 0.5], 50, 3, 2),
        ("A*sin(w*x + phi) + c", [1, 20, 1, 2], 10, 0, 6),
    ],
    ids=["many periods on a trend", "two frequencies", "side lobes", "few points"],
)
def test_search_finds_global_minimum_across_a_gap_in_x(model, values, point_count, origin, seed):
    expression, random = parse_expression(model), np.random.RandomState(seed)
    truth = dict(zip([name for name in expression.names if name != "x"], values, strict=True))
    halves = [random.uniform(low, high, point_count // 2) for low, high in [(0, 0.35), (0.6, 1)]]
    x = origin + np.concatenate(halves)
    y = random.normal(expression.evaluate(truth | {"x": x}), 0.02)
    expected = lsq.fit_curve(x, y, model, truth).error
    assert lsq.fit_curve(x, y, model).error == pytest.approx(expected)


def test_function_is_searched_like_text():
    x = np.linspace(0, 1, 200)
    y = np.random.RandomState(0).normal(np.sin(150 * x + 1) + 20 * x, 0.05)
    fit = lsq.fit_curve(x, y, lambda x, A, w, p, b: A * np.sin(w * x + p) + b * x)
    assert (np.abs(fit.coefficients - [1, 150, 1, 20]) < 4 * fit.standard_errors).all()

"""Lesson 15's formulas, and the numbers in its prose that no output shows."""

import numpy as np
import pytest
import sympy as sp
from scipy.optimize import curve_fit, minimize_scalar

import lsq_helpers as lsq
from tests.lessons.prose import assert_quoted


def test_handwritten_steps_converge_to_scipy_minimum(lesson):
    expected, _ = curve_fit(lambda t, A, k: A * np.exp(-k * t), lesson.t, lesson.y, (400, 0.005))
    assert lesson.guess == pytest.approx(expected, rel=1e-6)


def test_step_is_descent_direction_for_any_damping():
    jacobian = sp.Matrix(3, 2, sp.symbols("j:6"))
    step, damping = sp.Matrix(sp.symbols("d:2")), sp.Symbol("lambda")
    matrix = jacobian.T * jacobian
    gradient = -2 * (matrix + damping * sp.diag(*matrix.diagonal())) * step
    penalty = sum((entry * step[index % 2]) ** 2 for index, entry in enumerate(jacobian))
    sum_of_squares = (jacobian * step).dot(jacobian * step) + damping * penalty
    assert sp.expand(gradient.dot(step) + 2 * sum_of_squares) == 0


def test_half_life_claims(lesson):
    assert 1.25 < -np.log(2) / lesson.slope / 153 < 1.33
    assert np.log(2) / 0.002 > 2 * 153
    half_life, error = lesson.fit.propagate_error("ln(2)/k")
    assert abs(half_life - 153) < error
    assert lesson.fit.covariance[1, 2] > 0
    assert_quoted("15", "over a quarter too long", f"the {lesson.fit.degrees_of_freedom} degrees")


def test_propagated_error_matches_simulation(lesson):
    random, truth = np.random.RandomState(0), lesson.fit(lesson.t)
    start = dict(zip(lesson.fit.names, lesson.fit.coefficients, strict=True))
    heights = [
        lsq.fit_curve(lesson.t, y, "A*exp(-k*x) + c", start, lesson.fit.sigma)(600)
        for y in random.normal(truth, lesson.fit.sigma, (400, len(truth)))
    ]
    expected = np.sqrt(lesson.slopes @ lesson.fit.covariance @ lesson.slopes)
    assert np.std(heights) == pytest.approx(expected, rel=0.1)


def test_logarithm_amplifies_late_noise(lesson):
    assert 90 < lesson.voltage[0] / lesson.voltage[-1] < 100
    assert_quoted("15", "nearly a hundred times")


def test_poor_start_ends_in_local_minimum(lesson):
    fit = lsq.fit_curve(lesson.moments, lesson.angle, "A*sin(w*x)", {"w": 2.2, "A": 1})
    assert 3.5 < (3 - fit.coefficients[0]) / fit.standard_errors[0] < 4
    assert_quoted("15", "nearly four standard errors")


def test_numbers_in_worked_solutions():
    best = minimize_scalar(lambda k: (2 - np.exp(k)) ** 2 + (5 - np.exp(2 * k)) ** 2)
    assert (round(best.x, 1), round(np.exp(3.6), 1)) == (0.8, 36.6)
    t = np.arange(100) / 2
    assert np.cos((4 * np.pi - 1) * t) == pytest.approx(np.cos(t))

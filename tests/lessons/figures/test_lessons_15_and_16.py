"""The live figures of lessons 15 and 16 do what the text says, and agree with SciPy and NumPy."""

import numpy as np
import pytest
from scipy.optimize import curve_fit

import lsq_helpers as lsq
from lsq_helpers import figures
from tests.figures.interaction import read_numbers

TIMES = np.arange(0, 601, 20.0)
COUNTS = np.random.RandomState(0).poisson(400 * 2 ** (-TIMES / 153) + 25) - 25


def take_steps(figure, count):
    for _ in range(count):
        figure.buttons["Step"].click()
    return figure.history[-1]


def test_steps_converge_to_scipy_minimum():
    expected, _ = curve_fit(lambda t, A, k: A * np.exp(-k * t), TIMES, COUNTS, (400, 0.005))
    figure = figures.gauss_newton(TIMES, COUNTS, start=(300, 0.002))
    assert take_steps(figure, 6) == pytest.approx(expected, rel=1e-6)
    assert figure.best == pytest.approx(expected, rel=1e-6)


def test_damping_rescues_start_that_overshoots():
    figure = figures.gauss_newton(TIMES, COUNTS, start=(300, 0.015))
    assert "overshoots" in figure.scene().note
    figure.damping.value = 2
    assert figure.scene().note == ""
    assert take_steps(figure, 60) == pytest.approx(figure.best, rel=1e-3)


def test_contours_have_constant_error():
    figure = figures.gauss_newton(TIMES, COUNTS)
    assert len(figure.contours) == 9
    for contour in figure.contours:
        points = zip(contour.y, contour.x, strict=True)
        errors = [np.sum((COUNTS - A * np.exp(-k * TIMES)) ** 2) for A, k in points]
        assert errors == pytest.approx([errors[0]] * len(errors))


def test_noise_flattens_least_squares_line_but_not_york_line():
    figure = figures.attenuation(*lsq.spring())
    figure.noise.value, figure.york.value = 1, True
    slopes = []
    for _ in range(40):
        figure.buttons["New noise"].click()
        slopes.append(
            read_numbers(figure, "with noisy x #; the formula predicts #; York (dashed) #")
        )
    assert np.mean(slopes, axis=0) == pytest.approx([2.5, 2.5, 5], rel=0.05)


def test_line_steepens_from_y_on_x_to_x_on_y():
    x, y = np.random.RandomState(0).multivariate_normal([0, 0], [[1, 2], [2, 7]], 15).T
    figure, slopes = figures.error_directions(x, y), []
    for share in np.linspace(0, 1, 5):
        figure.share.value = share
        slopes += read_numbers(figure, "slope #")
    assert slopes == sorted(set(slopes))
    limits = [np.polyfit(x, y, 1)[0], 1 / np.polyfit(y, x, 1)[0]]
    assert [slopes[0], slopes[-1]] == pytest.approx(limits, abs=0.006)

"""Patterns in the residuals are named when they are there, and seldom otherwise."""

import numpy as np
import pytest
from statsmodels.regression.linear_model import OLS

import lsq_helpers as lsq
from lsq_helpers.lab_report import MODELS
from lsq_helpers.lab_report.diagnostics import describe_residual_pattern

X = np.linspace(0, 10, 80)
NOISE = np.random.RandomState(0).normal(size=80)


def describe_line(x, y, sigma=None):
    return "".join(describe_residual_pattern(MODELS["line"], lsq.fit_line(x, y, sigma)))


@pytest.mark.parametrize(
    ("x", "y", "expected"),
    [
        (X, 0.2 * X**2 + NOISE, "curve"),
        (X[::10], X[::10] ** 2 + NOISE[:8] / 2, "curve"),
        (X, X + 2 * np.sin(3 * X) + NOISE, "waves"),
        (X, X + X * NOISE, "large x"),
        (X, X + (10 - X) * NOISE, "small x"),
    ],
)
def test_pattern_is_named_in_any_row_order(x, y, expected):
    order = np.random.RandomState(1).permutation(len(x))
    assert expected in describe_line(x[order], y[order])


@pytest.mark.parametrize(("start_index", "is_significant"), [(0, True), (1, False)])
def test_curve_is_named_where_f_test_is_below_half_a_percent(start_index, is_significant):
    # A pendulum's period against its length. Without the shortest, p is 0.7%.
    length = np.array([0.101, 0.204, 0.349, 0.503, 0.646, 0.802, 0.953, 1.096])[start_index:]
    period = np.array([0.64, 0.90, 1.20, 1.41, 1.62, 1.79, 1.95, 2.11])[start_index:]
    p_value = OLS(period, np.vander(length, 3)).fit().pvalues[0]
    assert (p_value < 0.005) == is_significant
    assert ("curve" in describe_line(length, period)) == is_significant


def test_error_bars_that_explain_the_spread_leave_no_pattern():
    assert describe_line(X, X + (X + 0.1) * NOISE, X + 0.1) == ""


@pytest.mark.slow
@pytest.mark.parametrize("point_count", [6, 15, 100])
def test_false_alarm_rate_is_low(point_count):
    x, generator = np.linspace(0, 1, point_count), np.random.RandomState(2)
    alarms = [describe_line(x, generator.normal(x, 0.1)) for _ in range(1000)]
    assert np.count_nonzero(alarms) <= 20

"""Each kind of 95% interval contains the truth in 95% of simulated experiments."""

import numpy as np
import pytest
from scipy import stats

import lsq_helpers as lsq

pytestmark = pytest.mark.slow

X = np.linspace(0, 10, 20)
DECAY = {"A": 5, "tau": 2.2, "c": 1}


def compute_decay(x):
    return DECAY["A"] * np.exp(-x / DECAY["tau"]) + DECAY["c"]


def check_intervals(fit, truth):
    low, high = fit.intervals().T
    return (low < truth) & (truth < high)


def check_estimate(estimate, truth, degrees_of_freedom):
    value, error = estimate
    return abs(value - truth) < stats.t.ppf(0.975, degrees_of_freedom) * error


def run_decay_experiment(random):
    fit = lsq.fit_curve(X, random.normal(compute_decay(X), 0.1), "A*exp(-x/tau) + c", DECAY)
    reading = random.normal(compute_decay(2), 0.1)
    confidence_band, prediction_band = fit.band(2), fit.band(2, prediction=True)
    return [
        *check_intervals(fit, [*DECAY.values()]),
        confidence_band[0] < compute_decay(2) < confidence_band[1],
        prediction_band[0] < reading < prediction_band[1],
        check_estimate(fit.propagate_error("A*tau"), 11, fit.degrees_of_freedom),
        check_estimate(fit.predict_x(reading), 2, fit.degrees_of_freedom),
    ]


def run_york_experiment(random):
    sigma, sigma_x = 0.2 + 0.03 * X, 0.5 - 0.03 * X
    fit = lsq.fit_line(random.normal(X, sigma_x), random.normal(2 * X + 1, sigma), sigma, sigma_x)
    return [
        *check_intervals(fit, [2, 1]),
        fit.error < stats.chi2.ppf(0.95, fit.degrees_of_freedom),
        check_estimate(fit.propagate_error("-b/a"), -0.5, np.inf),
        check_estimate(fit.predict_x(random.normal(7, 0.3), sigma=0.3), 3, np.inf),
    ]


def run_line_with_exact_y(random):
    fit = lsq.fit_line(random.normal(X, 0.5), 2 * X + 1, sigma_x=0.5)
    return [*check_intervals(fit, [2, 1]), fit.error < stats.chi2.ppf(0.95, fit.degrees_of_freedom)]


def run_decay_with_x_errors(random):
    x, y = random.normal(X, 0.1), random.normal(compute_decay(X), 0.05)
    fit = lsq.fit_curve(x, y, "A*exp(-x/tau) + c", DECAY, sigma=0.05, sigma_x=0.1)
    return check_intervals(fit, [*DECAY.values()])


def run_calibration_experiment(random):
    fit = lsq.fit_line(X[::4], random.normal(2 * X[::4] + 1, 0.3))
    return [check_estimate(fit.predict_x(random.normal(17, 0.3)), 8, fit.degrees_of_freedom)]


@pytest.mark.parametrize(
    ("run_experiment", "repeats"),
    [
        (run_decay_experiment, 600),
        (run_york_experiment, 600),
        (run_line_with_exact_y, 300),
        (run_decay_with_x_errors, 300),
        (run_calibration_experiment, 2000),
    ],
)
def test_coverage_is_95_percent(run_experiment, repeats):
    random = np.random.RandomState(0)
    coverage = np.mean([run_experiment(random) for _ in range(repeats)], axis=0)
    assert coverage == pytest.approx(0.95, abs=3 * np.sqrt(0.95 * 0.05 / repeats))

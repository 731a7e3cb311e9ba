"""Lesson 6's formulas, and the numbers in its prose that no output shows."""

from itertools import product

import numpy as np
import pytest
import statsmodels.api as sm
import sympy as sp
from scipy import stats

import lsq_helpers as lsq
from lsq_helpers import sums
from lsq_helpers.sums import N, n
from tests.lessons.prose import assert_quoted

X, NOISE = sp.IndexedBase("x"), sp.IndexedBase("e")
X_BAR = sums.mean(X[n])
X_VARIANCE = sums.mean((X[n] - X_BAR) ** 2)
WEIGHT = (X[n] - X_BAR) / (N * X_VARIANCE)


def test_slope_weight_sums_hold_for_every_n():
    totals = [sums.total(term) for term in (WEIGHT, WEIGHT * X[n], WEIGHT**2)]
    assert sums.equal(totals, [0, 1, 1 / (N * X_VARIANCE)])


def test_errors_are_weighted_sums_of_the_noise_for_every_n():
    a0, b0, position = sp.symbols("a0 b0 place")
    y = a0 * X[n] + b0 + NOISE[n]
    slope = sums.mean((X[n] - X_BAR) * (y - sums.mean(y))) / X_VARIANCE
    height = slope * position + sums.mean(y) - slope * X_BAR
    assert sums.equal(slope, sums.total(WEIGHT * y))
    assert sums.equal(slope - a0, sums.total(WEIGHT * NOISE[n]))
    assert sums.equal(
        height - (a0 * position + b0), sums.total((1 / N + (position - X_BAR) * WEIGHT) * NOISE[n])
    )


def test_height_variance_holds_for_every_n():
    offset = sp.Symbol("gap")  # x − x̄
    squared_weights = sums.total((1 / N + offset * WEIGHT) ** 2)
    assert sums.equal(squared_weights, (1 + offset**2 / X_VARIANCE) / N)
    assert not sums.equal(squared_weights, (1 + offset**2 / X_VARIANCE) / (N - 2))


def test_error_reduction_formula_holds_for_every_n():
    slope_error, height_error, center = sp.symbols("tilt lift centre")
    residual = NOISE[n] - height_error - slope_error * (X[n] - center)
    error_reduction = sums.split(sums.total(NOISE[n] ** 2 - residual**2))
    best = {
        slope_error: sums.total(WEIGHT * NOISE[n]),
        height_error: sums.mean(NOISE[n]),
        center: X_BAR,
    }
    assert sums.equal(
        error_reduction.xreplace(best),
        N * X_VARIANCE * best[slope_error] ** 2 + N * best[height_error] ** 2,
    )


@pytest.mark.parametrize("xs", [[0, 1, 5], [2, 2, 3, 7], [-4, 1, 2, 6, 11]])
def test_expectations_match_enumeration_of_binary_noise(xs):
    """Noise of ±3 meets assumptions 1 to 3, and has few enough outcomes to average exactly."""
    size, variance = len(xs), 9
    A = sp.Matrix([[value, 1] for value in xs])
    pseudoinverse = (A.T * A).inv() * A.T
    outcomes = [sp.Matrix(signs) for signs in product((-3, 3), repeat=size)]

    def compute_expectation(quantity):
        values = [quantity(noise) for noise in outcomes]
        return sum(values[1:], values[0]) / len(values)

    x_bar = sp.Rational(sum(xs), size)
    sum_of_squares = sum((value - x_bar) ** 2 for value in xs)
    covariance = compute_expectation(
        lambda noise: pseudoinverse * noise * (pseudoinverse * noise).T
    )
    assert compute_expectation(lambda noise: pseudoinverse * noise).is_zero_matrix
    assert covariance[0, 0] == variance / sum_of_squares
    assert covariance[1, 1] == variance * (1 + size * x_bar**2 / sum_of_squares) / size
    assert covariance[0, 1] == -variance * x_bar / sum_of_squares
    assert covariance == variance * (A.T * A).inv()
    assert (
        compute_expectation(lambda noise: (noise - A * pseudoinverse * noise).norm() ** 2)
        == (size - 2) * variance
    )
    centering_matrix = sp.eye(size) - sp.ones(size) / size
    assert (
        compute_expectation(lambda noise: (centering_matrix * noise).norm() ** 2)
        == (size - 1) * variance
    )


@pytest.mark.parametrize(("kind", "miss_rate"), [("normal", 0.01), ("exponential", 0.029)])
def test_prediction_band_needs_normal_noise(kind, miss_rate):
    x, _ = lsq.spring()
    noise = getattr(np.random.RandomState(0), kind)(size=(20_000, 101))
    (a, b), errors, *_ = np.polyfit(x, noise[:, :100].T, 1, full=True)
    half_width = stats.t.ppf(0.995, 98) * np.sqrt(errors / 98 * (1 + 1 / 100))
    outside = abs(noise[:, 100] - (a * x.mean() + b)) > half_width
    assert outside.mean() == pytest.approx(miss_rate, abs=0.004)


def test_quoted_spring_standard_errors_match_covariance():
    x, y = lsq.spring()
    slope, intercept = 4 * np.sqrt(np.diag(np.linalg.inv(np.vander(x, 2).T @ np.vander(x, 2))))
    a, b = np.polyfit(x, y, 1)
    narrow = 2 * stats.norm.cdf([0.03 / slope, 0.70 / intercept]) - 1
    assert_quoted(
        "06",
        f"the exact {slope:.3f} and {intercept:.2f}",
        f"0.48 / 1.12 = {b / intercept:.2f}",
        f"at {(5 - a) / slope:.2f} standard errors",
        f"the arm by {x.mean() * slope:.2f} N",
        f"narrow ones are {narrow[0]:.0%} and {narrow[1]:.0%}",
    )
    assert 2 * stats.norm.sf(b / intercept) == pytest.approx(2 / 3, abs=0.01)
    intervals = sm.OLS(y, np.vander(x, 2)).fit().conf_int(0.01)
    assert list(np.round(np.ptp(intervals, axis=1) / 2 / [0.03, 0.70])) == [6, 4]


@pytest.mark.parametrize("level", [0.95, 0.99])
def test_quoted_critical_values_match_scipy(level):
    row = stats.t.ppf((1 + level) / 2, np.array([3, 5, 10, 30, 100, np.inf]) - 2)
    assert_quoted("06", f"for {level:.0%} | " + " | ".join(f"{t:.2f}" for t in row))


def test_band_formulas_match_statsmodels():
    speed, distance = lsq.load("cars").to_numpy(dtype=float).T
    reference = sm.OLS(distance, np.vander(speed, 2)).fit()
    prediction = reference.get_prediction(np.vander(speed, 2))
    variance_factor = (1 + (speed - speed.mean()) ** 2 / speed.var()) / 50
    coverages = []
    for extra in (0, 1):
        half_width = stats.t.ppf(0.975, 48) * np.sqrt(reference.scale * (extra + variance_factor))
        low, high = prediction.conf_int(obs=bool(extra)).T
        assert high - low == pytest.approx(2 * half_width)
        coverages.append(np.mean((low < distance) & (distance < high)))
    assert coverages[0] < 0.5 and coverages[1] > 0.9 and low.min() < 0
    assert reference.resid[speed > 15].std() > 1.3 * reference.resid[speed < 15].std()


def test_bootstrap_coverage_matches_independent_resamples(lesson):
    """The lesson gives every experiment the same resamples, which must not bias the coverage."""
    random = np.random.RandomState(1)
    coverages = []
    for errors in lesson.kinds.values():
        covered = []
        for row in errors:
            indices = random.randint(100, size=(100, 100))
            dx = lesson.x[indices] - lesson.x[indices].mean(axis=1, keepdims=True)
            slopes = (dx * row[indices]).sum(axis=1) / (dx**2).sum(axis=1)
            covered.append(abs(lesson.c @ row) < 1.98 * slopes.std())
        coverages.append(np.mean(covered))
    assert coverages == pytest.approx([0.96, 0.95, 0.95, 0.59], abs=0.02)


def test_duplicated_data_factor_matches_scipy():
    x, y = [1, 2, 4, 7, 8], [3, 2, 8, 9, 7]
    factor = stats.linregress(x * 4, y * 4).stderr / stats.linregress(x, y).stderr
    assert factor == pytest.approx(np.sqrt((5 - 2) / (4 * 5 - 2)))


def test_two_group_slope_error_matches_simulation():
    x, _ = lsq.spring()
    ys = lsq.simulate(x, 5, 0, 4, 20_000)
    slopes = (ys[:, 50:].mean(axis=1) - ys[:, :50].mean(axis=1)) / (x[50:].mean() - x[:50].mean())
    assert (slopes.mean(), slopes.std()) == pytest.approx((5, 0.080), abs=0.002)

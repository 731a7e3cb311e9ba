"""The absolute-errors line against a linear program."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.optimize import linprog

import lsq_helpers as lsq


def compute_min_absolute_error(x, y):
    """The minimum of (3.21), from its dual linear program."""
    return -linprog(-y, A_eq=np.vander(x, 2).T, b_eq=[0, 0], bounds=(-1, 1)).fun


def make_degenerate_points(seed):
    random = np.random.RandomState(seed)
    point_count = random.choice([3, 5, 8, 20, 150])
    x, y = random.randint(0, random.choice([3, 6, 30]), (2, point_count)).astype(float)
    x[:2] = 0, 1
    if seed % 5 == 1:  # mostly collinear
        y = np.where(random.uniform(size=point_count) < 0.6, 3 * x + 1, y)
    if seed % 5 == 2:
        x, y = random.standard_t(2, (2, point_count))
    if seed % 5 >= 3:  # collinear on paper, but only nearly so in floating point
        x, y = 0.1 * x + random.choice([0, 7.3]), 0.3 * (y + x) + random.choice([0, 1000.1])
    return x, y


@pytest.mark.parametrize("first_seed", range(0, 600, 100))
def test_error_matches_linear_program(first_seed):
    for seed in range(first_seed, first_seed + 100):
        x, y = make_degenerate_points(seed)
        fit = lsq.fit_line_absolute(x, y)
        assert fit.error == pytest.approx(compute_min_absolute_error(x, y), rel=1e-9, abs=1e-8), (
            seed
        )
        assert_allclose(fit.residuals, y - (fit.a * x + fit.b), atol=1e-10)


def test_outlier_does_not_change_exact_line():
    for outlier in (40, 1e30):
        fit = lsq.fit_line_absolute([0, 1, 2, 3, 4], [1, 3, 5, 7, outlier])
        assert (fit.a, fit.b, fit(10)) == (2, 1, 21)


def test_timestamps_and_extreme_units():
    x, y = np.arange(5), np.array([1, 3, 5, 7, 40])
    assert lsq.fit_line_absolute(1700000000 + x, y).coefficients.tolist() == [2, -3399999999]
    assert_allclose(lsq.fit_line_absolute(x * 1e-200, y * 1e50).coefficients, [2e250, 1e50])


def test_engel_line_matches_published_values():
    engel = lsq.load("engel")
    fit = lsq.fit_line_absolute(engel["income_francs"], engel["food_francs"])
    assert_allclose(fit.coefficients, [0.560181, 81.4822], rtol=1e-6)

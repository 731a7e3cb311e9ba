"""The statistics against the standard library, which computes them exactly."""

import statistics
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lsq_helpers as lsq


@pytest.mark.parametrize("offset", [0, 1.7e9, 1e15])
def test_statistics_match_exact_arithmetic(offset):
    x = offset + np.random.RandomState(0).normal(1, 3, 101)
    exact = [Fraction(value) for value in x]
    mean = statistics.mean(exact)
    assert lsq.mean(x) == pytest.approx(float(mean), rel=1e-15)
    assert lsq.variance(x) == pytest.approx(float(statistics.pvariance(exact)), rel=1e-14)
    assert lsq.standard_deviation(x) == pytest.approx(statistics.pstdev(exact), rel=1e-14)
    distance = statistics.mean(abs(value - mean) for value in exact)
    assert lsq.mean_absolute_deviation(x) == pytest.approx(float(distance), rel=1e-14)
    assert list(x) == exact


def test_variance_of_equal_values_is_zero():
    assert (lsq.mean([0.1] * 3), lsq.variance([0.1] * 3)) == (0.1, 0)


@pytest.mark.parametrize("unit", [1e-200, 1e200])
def test_standard_deviation_in_extreme_units(unit):
    assert lsq.standard_deviation([unit, 3 * unit]) / unit == pytest.approx(1)


def test_error_functions_broadcast_over_lines():
    x, y = [0, 1, 2], [1, 0, 5]
    assert (lsq.squared_error(1, 1, x, y), lsq.absolute_error(1, 1, x, y)) == (8, 4)
    assert lsq.squared_error([0, 1], [[0], [1]], x, y).tolist() == [[26, 11], [17, 8]]


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize(("statistic", "size"), [(lsq.mean, 1e308), (lsq.variance, 1e200)])
def test_statistics_reject_overflow(statistic, size):
    with pytest.raises(ValueError, match="Change the units"):
        statistic([size, size, -size])


@settings(derandomize=True, deadline=None, max_examples=100)
@given(st.lists(st.integers(-9, 9).map(lambda k: k / 10), min_size=1, max_size=9))
def test_mean_is_correctly_rounded(values):
    assert lsq.mean(values) == float(sum(map(Fraction, values)) / len(values))


@pytest.mark.parametrize("values", [[1e16, -1e16, 1], [1e9, -1e9, 1e-3]])
def test_mean_survives_cancellation(values):
    assert lsq.mean(values) == values[-1] / 3

"""Rank detection: differences that are only rounding are rejected, and real ones are not."""

import numpy as np
import pytest

import lsq_helpers as lsq


@pytest.mark.parametrize("start", [0, 2000])
@pytest.mark.parametrize("hour", range(24))
def test_periodic_function_sampled_at_its_period_is_rejected(start, hour):
    t = start + np.arange(30) + hour / 24
    with pytest.raises(ValueError, match="dependent"):
        lsq.fit_basis(t, np.arange(30) % 4, [lambda t: 1, lambda t: np.cos(2 * np.pi * t)])


@pytest.mark.parametrize(
    "function",
    [
        lambda x: x == 3,
        lambda x: np.sign(x - 3),
        lambda x: np.floor(x) ** 2,
        lambda x: np.sqrt(x - 1),
        lambda x: np.arcsin(x / 6),
        lambda x: np.array([{3.0: 5, 4.0: 1, 1.0: 0, 2.0: 0, 5.0: 2, 6.0: 2}[v] for v in x]),
    ],
)
def test_discontinuities_and_domain_edges_are_accepted(function):
    x = np.arange(1.0, 7)
    functions = [lambda x: 1e-9 * function(x), lambda x: x, lambda x: 1]  # tiny, so it is probed
    fit = lsq.fit_basis(x, 2 * function(x) + 3 * x + 4, functions)
    assert fit.coefficients == pytest.approx([2e9, 3, 4])


@pytest.mark.parametrize(
    "fit_line", [lsq.fit_line, lsq.fit_line_absolute, lambda x, y: lsq.fit_polynomial(x, y, 1)]
)
def test_x_differing_only_by_rounding_is_rejected(fit_line):
    with pytest.raises(ValueError, match=r"all x are equal \(to 0.3\)"):
        fit_line(np.array([1.3, 2.3, 3.3]) - [1, 2, 3], [1, 2, 4])
    assert fit_line(1e15 + np.arange(3), [1, 3, 5]).coefficients[0] == pytest.approx(2, rel=1e-14)


def fit_squared_timestamps(step):
    x, y = 1.7e9 + step * np.arange(6), np.arange(1, 7) ** 2
    return lsq.fit_basis(x, y, [np.square, lambda x: x, lambda x: 1])


@pytest.mark.parametrize("step", [1, 30, 50, 200])
def test_squared_timestamps_dominated_by_rounding_are_rejected(step):
    with pytest.raises(ValueError, match="dependent"):
        fit_squared_timestamps(step)


@pytest.mark.parametrize("step", [1000, 10_000])
def test_squared_timestamps_above_rounding_are_fitted(step):
    assert fit_squared_timestamps(step).coefficients[0] == pytest.approx(step**-2, rel=1e-4, abs=0)
